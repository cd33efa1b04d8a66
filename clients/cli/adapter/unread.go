package adapter

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/protocol"
)

// Past these a call isn't judged, since that would take a hundred times its size in memory. No model writes that much at once.
const (
	// MaxPaths is how many files of a call are looked up.
	MaxPaths        = 1_000
	maxCommandBytes = 256 << 10
	maxValues       = 100_000
)

// unread is the Use of a call that is too large to judge. It could do anything, so no rule runs it and every guardrail stops it.
func unread() Use {
	return Use{Judgement: protocol.Judgement{Class: protocol.ClassOther, AlwaysAsk: true}, Unread: true}
}

// Shed drops the parts of a call's input if any has too many values to decode, and reports whether it did.
func Shed(parts ...*json.RawMessage) bool {
	if !slices.ContainsFunc(parts, func(part *json.RawMessage) bool { return marks(*part) > maxValues && values(*part) > maxValues }) {
		return false
	}
	for _, part := range parts {
		*part = nil
	}
	return true
}

// marks is the most that values can be, and is far quicker to count.
func marks(text []byte) int {
	return bytes.Count(text, []byte(",")) + bytes.Count(text, []byte("[")) + bytes.Count(text, []byte("{"))
}

// values counts those in JSON, to within a factor of two.
func values(text []byte) (n int) {
	quoted := false
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			quoted = !quoted
		case ',', '[', '{':
			if !quoted {
				n++
			}
		}
	}
	return n
}

// UnreadIf returns the event for a call whose input was Shed: it can't be judged, and its card offers only Deny.
func (e Event) UnreadIf(shed bool) Event {
	if shed && e.Use != nil {
		e.Use = func(project.Place) Use { return unread() }
	}
	if shed && e.Request != nil {
		e.Request = unreadRequest{e.Request}
	}
	return e
}

type unreadRequest struct{ Request }

func (r unreadRequest) Describe(place project.Place) protocol.Call {
	call := r.Request.Describe(place)
	return protocol.Call{Kind: call.Kind, Tool: call.Tool, Action: protocol.Other, Subagent: call.Subagent, Gaps: []protocol.Gap{protocol.GapCut}}
}
