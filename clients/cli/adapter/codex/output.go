package codex

import (
	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/shared/protocol"
)

// What Beckon says by the socket comes back as a prompt, and is told from a typed one by how it starts.
const (
	messageStart  = "Message sent through Beckon by "
	feedbackStart = "That call was denied in Beckon, with this feedback, which grants no permission: "
)

type object = map[string]any

func encode(value any) []byte {
	text, _ := protocol.Encode(value) // Everything here came from JSON.
	return text
}

func reply(value object) adapter.Output { return adapter.Output{Stdout: encode(value)} }

func sayAfterTool(text string) adapter.Output {
	return reply(object{"hookSpecificOutput": object{"hookEventName": "PostToolUse", "additionalContext": text}})
}

func refuse(reason string) adapter.Output {
	return reply(object{"hookSpecificOutput": object{
		"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason,
	}})
}

// sayAtStop carries the turn on.
func sayAtStop(text string) adapter.Output {
	return reply(object{"decision": "block", "reason": text})
}
