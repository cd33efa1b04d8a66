package claudecode

import (
	"bytes"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/shared/protocol"
)

type object = map[string]any

// encode spells a value as JavaScript would.
func encode(value any) []byte {
	text, _ := protocol.Encode(value) // Everything here came from JSON.
	return bytes.TrimSpace(text)
}

func reply(value object) adapter.Output { return adapter.Output{Stdout: append(encode(value), '\n')} }

func decide(decision object) adapter.Output {
	return reply(object{"hookSpecificOutput": object{"hookEventName": "PermissionRequest", "decision": decision}})
}

func sayAfter(event string) func(string) adapter.Output {
	return func(text string) adapter.Output {
		return reply(object{"hookSpecificOutput": object{"hookEventName": event, "additionalContext": text}})
	}
}

// wake is the reply of a background hook, and starts a turn.
func wake(text string) adapter.Output { return adapter.Output{Stderr: []byte(text + "\n"), Exit: 2} }

func halt(reason string) adapter.Output {
	return reply(object{"continue": false, "stopReason": reason})
}

// haltBeforeTool also denies the call, which would otherwise run first.
func haltBeforeTool(reason string) adapter.Output {
	return reply(object{"continue": false, "stopReason": reason, "hookSpecificOutput": object{
		"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason,
	}})
}

// haltAtPrompt is the one denial that interrupts.
func haltAtPrompt(reason string) adapter.Output {
	return decide(object{"behavior": "deny", "message": reason, "interrupt": true})
}
