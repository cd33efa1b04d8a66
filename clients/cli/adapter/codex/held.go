package codex

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// held is a PermissionRequest event, whose hook holds back the terminal's prompt.
type held struct {
	tool     string
	input    json.RawMessage
	subagent string
	// The event leaves out all of a command but its text, even its folder. So pending has the transcript's open calls.
	pending  []modelCall
	recorded bool
}

func newHeld(p payload, subagent string) held {
	h := held{tool: p.Tool, input: p.Input, subagent: subagent}
	h.pending, h.recorded = p.Transcript.pending()
	return h
}

func (held) Kind() beckon.RequestKind { return beckon.Permission }
func (held) HidesPrompt() bool        { return true }

func (h held) Describe(place project.Place) protocol.Call {
	c, input := newCard(place, h.subagent, h.tool, protocol.Other), adapter.FieldsOf(h.input)
	switch h.tool {
	case shellTool:
		c.Action, c.Summary, c.Description = protocol.Run, adapter.Take[string](input, "command"), adapter.Take[string](input, "description")
		h.command(c)
		c.done(input)
	case patchTool:
		c.Action = protocol.Edit
		patch := adapter.Take[string](input, "command")
		// A patch that came inside a shell command may have paths from another folder.
		direct := slices.ContainsFunc(h.pending, func(call modelCall) bool { return strings.TrimSpace(call.Input) == strings.TrimSpace(patch) })
		if !c.patch(patch) || (h.recorded && !direct) {
			c.gap(protocol.GapNotShown)
		}
		c.done(input)
	default:
		// The card says nothing of these but their arguments, so no field is left out.
		if strings.HasPrefix(h.tool, "mcp__") {
			c.Action = protocol.MCP
		}
		var arguments bytes.Buffer
		if json.Indent(&arguments, h.input, "", "  ") == nil {
			c.Arguments = arguments.String()
		}
	}
	return c.Call
}

// command adds what the model's own call says.
func (h held) command(c *card) {
	var matches []string
	for _, call := range h.pending {
		if adapter.Take[string](adapter.FieldsOf([]byte(call.Arguments)), "cmd") == c.Summary {
			matches = append(matches, call.Arguments)
		}
	}
	switch {
	case c.Summary == "", h.recorded && len(slices.Compact(matches)) != 1:
		c.gap(protocol.GapNotShown)
	case !h.recorded:
		c.note("May run in any folder, outside the sandbox")
	default:
		fields := adapter.FieldsOf([]byte(matches[0]))
		c.runsIn(cmp.Or(adapter.Take[string](fields, "workdir"), "."))
		if shell := adapter.Take[string](fields, "shell"); shell != "" {
			c.note("Is run by " + shell)
		}
		c.granting(adapter.Take[json.RawMessage](fields, "additional_permissions"))
		fields.Skip("cmd", "sandbox_permissions", "justification", "prefix_rule", "login", "tty", "yield_time_ms", "max_output_tokens")
		c.done(fields)
	}
}

func (held) Reply(_ project.Place, answer protocol.Answer) (adapter.Output, string) {
	decision := object{"behavior": "allow"}
	if answer.Decision != beckon.Allow {
		decision = object{"behavior": "deny", "message": cmp.Or(strings.TrimSpace(answer.Feedback), "The user denied this in Beckon.")}
	}
	return reply(object{"hookSpecificOutput": object{"hookEventName": "PermissionRequest", "decision": decision}}), ""
}
