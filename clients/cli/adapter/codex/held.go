package codex

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"sync"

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
	pending func() (calls []modelCall, recorded bool)
}

func newHeld(p payload, subagent string) held {
	return held{tool: p.Tool, input: p.Input, subagent: subagent, pending: sync.OnceValues(p.Transcript.pending)}
}

func (held) Kind() beckon.RequestKind { return beckon.Permission }
func (held) HidesPrompt() bool        { return true }

func (h held) Describe(place project.Place) protocol.Call { return h.card(place).Call }

func (h held) card(place project.Place) *card {
	c, input := newCard(place, h.subagent, h.tool, protocol.Other), adapter.FieldsOf(h.input)
	switch h.tool {
	case shellTool:
		c.Action, c.Summary, c.Description = protocol.Run, adapter.Take[string](input, "command"), adapter.Take[string](input, "description")
		h.command(c)
		c.Done(input)
	case patchTool:
		c.Action = protocol.Edit
		patch := adapter.Take[string](input, "command")
		// A patch that came inside a shell command may have paths from another folder.
		pending, recorded := h.pending()
		direct := slices.ContainsFunc(pending, func(call modelCall) bool { return strings.TrimSpace(call.Input) == strings.TrimSpace(patch) })
		if !c.patch(patch) || (recorded && !direct) {
			c.Gap(protocol.GapNotShown)
			// Rules must still judge the files that the card left out.
			c.paths = patched(patch)
		}
		c.Done(input)
	default:
		// The card says nothing of these but their arguments, so no field is left out.
		if strings.HasPrefix(h.tool, "mcp__") {
			c.Action = protocol.MCP
		}
		c.Arguments = protocol.Arguments(h.input)
	}
	return c
}

// command adds what the model's own call says.
func (h held) command(c *card) {
	var matches []string
	pending, recorded := h.pending()
	for _, call := range pending {
		if adapter.Take[string](adapter.FieldsOf([]byte(call.Arguments)), "cmd") == c.Summary {
			matches = append(matches, call.Arguments)
		}
	}
	switch {
	case c.Summary == "", recorded && len(slices.Compact(matches)) != 1:
		c.Gap(protocol.GapNotShown)
	case !recorded:
		c.Note("May run in any folder, outside the sandbox")
		c.altered = true
	default:
		fields := adapter.FieldsOf([]byte(matches[0]))
		c.runsIn(cmp.Or(adapter.Take[string](fields, "workdir"), "."))
		if shell := adapter.Take[string](fields, "shell"); shell != "" {
			c.Note("Is run by " + shell)
			c.altered = true
		}
		c.granting(adapter.Take[json.RawMessage](fields, "additional_permissions"))
		fields.Skip("cmd", "sandbox_permissions", "justification", "prefix_rule", "login", "tty", "yield_time_ms", "max_output_tokens")
		c.Done(fields)
	}
}

func (held) Reply(_ project.Place, answer protocol.Answer) (adapter.Output, string) {
	decision := object{"behavior": "allow"}
	if answer.Decision != beckon.Allow {
		decision = object{"behavior": "deny", "message": adapter.Denial(answer)}
	}
	return reply(object{"hookSpecificOutput": object{"hookEventName": "PermissionRequest", "decision": decision}}), ""
}

// gated is a PreToolUse event that a guardrail has stopped. Codex can't be made to ask, so there is no prompt to hide.
type gated struct{ held }

func (gated) HidesPrompt() bool { return false }

func (gated) Reply(_ project.Place, answer protocol.Answer) (adapter.Output, string) {
	if answer.Decision == beckon.Allow {
		return adapter.Output{}, ""
	}
	return refuse(adapter.Denial(answer)), ""
}
