package channel

import (
	"slices"
	"strings"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

const (
	lineChars = 160
	// glanceChars is what a notification shows uncut on any platform that has buttons, if no character is wider than ASCII's.
	glanceChars = 60
)

// Glance returns a call as a notification's line, and whether that is sure to show everything that the call would do.
func Glance(call *protocol.Call) (line string, whole bool) {
	// A lock screen is read by whoever is near.
	line = protocol.Masked(call.Headline(), lineChars)
	whole = call.Kind == beckon.Permission && call.Complete() && line == call.Summary && len(call.Notes) == 0 && !call.Outside &&
		slices.Contains([]protocol.Action{protocol.Run, protocol.Read, protocol.Fetch, protocol.Search}, call.Action)
	if call.Tool != "" && call.Summary != "" {
		line = call.Tool + ": " + line
	}
	return line, whole && line != "" && len(line) <= glanceChars && !strings.ContainsFunc(line, func(r rune) bool { return r < ' ' || r > '~' })
}
