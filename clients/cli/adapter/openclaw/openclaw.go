// Package openclaw is the adapter for OpenClaw. A plugin in its gateway pipes runs and exec approvals to the hook.
package openclaw

import (
	"cmp"
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

const kind = "openclaw"

// Adapter translates what the plugin sends.
type Adapter struct {
	Installer
	adapter.Blind
}

type payload struct {
	Type     string          `json:"type"`
	Session  string          `json:"session"`
	Dir      string          `json:"cwd"`
	PID      int             `json:"pid"`
	ID       string          `json:"id"`
	Request  json.RawMessage `json:"request"`
	Seconds  int             `json:"seconds"`
	Decision string          `json:"decision"`
}

func (Adapter) Parse(input []byte, _ []string, _ func(string) string) (adapter.Event, error) {
	var p payload
	if adapter.Decode(input, &p) != nil || p.Session == "" {
		return adapter.Event{}, errors.New("the input is not what Beckon's plugin for OpenClaw sends")
	}
	shed := adapter.Shed(&p.Request)
	e := adapter.Event{
		// A session's key can hold a phone number.
		Session: beckon.DeriveID(p.Session), Dir: p.Dir, PID: p.PID, Abilities: []beckon.Ability{beckon.CanAsk, beckon.CanModeAnswer},
		// An approval outlives the turn that raised it, as a helper's prompt does.
		Helper: p.ID, Calls: []adapter.ToolCall{{Key: func() string { return p.ID }}},
	}
	switch p.Type {
	case "session_start":
		e.Type = adapter.Started
	case "session_end":
		e.Type = adapter.Ended
	case "run_start":
		e.Type = adapter.Woken
	case "run_end":
		e.Type = adapter.Finished
	case "run_error":
		e.Type = adapter.Failed
	case "approval":
		e.Type, e.Request, e.WaitSeconds = adapter.Asking, approval(p.Request), p.Seconds
		e.Use = approval(p.Request).use
	case "resolved":
		if e.Type = adapter.Settled; strings.HasPrefix(p.Decision, "allow") {
			e.Type = adapter.Called
		}
	}
	return e.UnreadIf(shed), nil
}

// approval is an exec approval, which OpenClaw's own apps and chats are asked too.
type approval json.RawMessage

func (approval) Kind() beckon.RequestKind { return beckon.Permission }
func (approval) HidesPrompt() bool        { return false }

func (a approval) Describe(place project.Place) protocol.Call {
	call, _ := a.read(place)
	return call
}

// read returns the call, and the folder that it runs in.
func (a approval) read(place project.Place) (call protocol.Call, dir string) {
	fields := adapter.FieldsOf(json.RawMessage(a))
	text := func(name string) string { return adapter.Take[string](fields, name) }
	c := adapter.Card{Call: protocol.Call{Kind: beckon.Permission, Tool: "exec", Action: protocol.Run, Summary: text("command")}, Place: place}
	dir = cmp.Or(text("cwd"), ".")
	if node := text("nodeId"); node != "" {
		c.Note("Runs on the node " + node + ", in " + dir)
	} else {
		c.RunsIn(c.Locate(dir))
	}
	if warning := text("warningText"); warning != "" {
		c.Note("OpenClaw warns: " + warning)
	}
	// OpenClaw sends the names of the variables that a command sets but not their values, and masks what looks like a secret.
	masked := strings.Contains(c.Summary, "***") || strings.Contains(c.Summary, "…")
	c.GapIf(len(adapter.Take[[]string](fields, "envKeys")) > 0 || c.Summary == "" || masked, protocol.GapNotShown)
	fields.Skip(
		"commandPreview", "commandArgv", "commandAnalysis", "commandSpans", "resolvedPath", "systemRunBinding", "systemRunPlan",
		"host", "security", "ask", "scope", "allowedDecisions", "unavailableDecisions", "cronExecutionSource", "cronOperationBinding",
		"agentId", "sessionKey", "sessionId", "runId", "toolCallId", "turnSourceChannel", "turnSourceTo", "turnSourceAccountId", "turnSourceThreadId",
	)
	c.Done(fields)
	return c.Call, dir
}

// use counts a command as plain only if it runs on this computer, in the workspace, as it is written.
func (a approval) use(place project.Place) adapter.Use {
	call, dir := a.read(place)
	place.Dir = place.Locate(dir).Real
	return adapter.Running(place, call.Summary, call.Complete() && len(call.Notes) == 0 && filepath.Separator == '/')
}

func (approval) Reply(_ project.Place, answer protocol.Answer) (adapter.Output, string) {
	if answer.Decision == beckon.Allow {
		return adapter.Output{Stdout: []byte(`{"decision":"allow-once"}`)}, ""
	}
	return adapter.Output{Stdout: []byte(`{"decision":"deny"}`)}, ""
}
