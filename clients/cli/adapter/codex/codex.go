// Package codex is the adapter for Codex.
//
// Hooks report its states and chat. A hook that waits hides Codex's own prompt, so where the session
// runs in Codex's daemon, requests go by the daemon's control socket, which races the terminal.
package codex

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"strings"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/process"
	"github.com/beckon/beckon/shared/beckon"
)

const (
	kind = "codex"

	shellTool    = "Bash"
	patchTool    = "apply_patch"
	questionTool = "request_user_input"
	todoTool     = "update_plan"
)

// Adapter translates Codex's hook events, and follows its daemon.
type Adapter struct {
	Installer
	adapter.Blind
}

// payload is what Beckon reads of a hook's input.
type payload struct {
	Event      string     `json:"hook_event_name"`
	Session    string     `json:"session_id"`
	Dir        string     `json:"cwd"`
	Transcript transcript `json:"transcript_path"`
	Mode       string     `json:"permission_mode"`
	AgentID    string     `json:"agent_id"`
	AgentType  string     `json:"agent_type"`

	Tool     string          `json:"tool_name"`
	CallID   string          `json:"tool_use_id"`
	Input    json.RawMessage `json:"tool_input"`
	Response json.RawMessage `json:"tool_response"`

	Source      string `json:"source"`
	Prompt      string `json:"prompt"`
	LastMessage string `json:"last_assistant_message"`
}

func (Adapter) Parse(input []byte, _ []string, getenv func(string) string) (adapter.Event, error) {
	var p payload
	switch err := adapter.Decode(input, &p); {
	case err != nil:
		return adapter.Event{}, errors.New("the input is not the JSON of a Codex hook")
	case !adapter.UsableSession(p.Session):
		return adapter.Event{}, errors.New("the input has no usable session_id")
	case p.Event == "PermissionRequest" && p.Tool == "":
		return adapter.Event{}, errors.New("the permission request names no tool")
	}
	if p.Dir == "" {
		p.Dir, _ = os.Getwd() // A hook starts in the agent's folder.
	}
	e := adapter.Event{Session: p.Session, Dir: p.Dir, Helper: p.AgentID}
	// A session that `codex exec` began may have been resumed in a terminal, where it can ask.
	if e.Scripted = p.Mode == "bypassPermissions" && p.Transcript.beganByExec(); !e.Scripted {
		e.Abilities = []beckon.Ability{beckon.CanAsk, beckon.CanMessage, beckon.CanModeAnswer}
	}
	if e.Scripted && adapter.Unattended(getenv) {
		e.Abilities = []beckon.Ability{beckon.CanAsk, beckon.CanMode}
	}
	if e.Helper != "" {
		e.HelperName = cmp.Or(p.AgentType, "subagent")
	}
	shed := adapter.Shed(&p.Input)
	p.translate(&e, getenv)
	// Messages and the todo list are the main agent's.
	if e.Helper != "" {
		e.Say, e.Todos = nil, nil
	}
	if e.Scripted {
		e.Say, e.Follow = nil, false
	}
	return e.UnreadIf(shed), nil
}

func (p payload) translate(e *adapter.Event, getenv func(string) string) {
	e.Calls = []adapter.ToolCall{p.identify()}
	switch p.Event {
	case "SessionStart":
		// Compaction happens in the middle of a session, and of a turn.
		if p.Source != "compact" {
			e.Type, e.Follow = adapter.Started, true
		}
	case "SessionEnd":
		e.Type = adapter.Ended
	case "UserPromptSubmit":
		switch e.Follow = true; {
		case e.Helper != "":
		case strings.HasPrefix(p.Prompt, messageStart), strings.HasPrefix(p.Prompt, feedbackStart):
			e.Type = adapter.Woken
		default:
			e.Type, e.Text = adapter.Instructed, p.Prompt
		}
	case "PreToolUse":
		call := gated{newHeld(p, e.HelperName)}
		e.Type, e.Follow, e.Request, e.Refuse, e.Use = adapter.Calling, p.Tool == questionTool, call, refuse, call.glance
		// Only here can an allow list answer for a run that never asks, and that takes the whole call.
		if e.Scripted && adapter.Unattended(getenv) && p.Tool == shellTool {
			e.Use = useOf(call)
		}
		if p.Tool == questionTool && !p.served(getenv) {
			// No hook can answer a question, so this only says that there is one.
			e.Type, e.Request = adapter.Asking, question{}
		}
	case "PermissionRequest":
		if (p.Tool == shellTool || p.Tool == patchTool) && p.served(getenv) {
			e.Type, e.Calls, e.Follow = adapter.Calling, nil, true
			break
		}
		e.Type, e.Request, e.PID = adapter.Asking, newHeld(p, e.HelperName), process.Caller().PID
		e.Use = useOf(e.Request)
	case "PostToolUse":
		e.Type, e.Say, e.Todos = adapter.Called, sayAfterTool, p.todos()
	case "Stop":
		e.Type, e.Text, e.Say, e.Follow = adapter.Finished, p.LastMessage, sayAtStop, true
	case "Interrupt":
		if e.Type = adapter.Resting; e.Helper != "" {
			e.Type = adapter.HelperFinished
		}
	case "SubagentStart", "SubagentStop":
		if e.Helper != "" {
			e.Type = map[string]adapter.Type{"SubagentStart": adapter.HelperStarted, "SubagentStop": adapter.HelperFinished}[p.Event]
		}
	}
}

// served reports whether the session runs in the daemon.
func (p payload) served(getenv func(string) string) bool {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	_, err := join(ctx, p.Session, getenv, hookPatience)
	return err == nil
}

// identify goes by tool and input where it must, since a permission request carries no id.
func (p payload) identify() adapter.ToolCall {
	if p.Tool == questionTool {
		var text string
		var got answers
		if json.Unmarshal(p.Response, &text) == nil && json.Unmarshal([]byte(text), &got) == nil {
			return item(p.CallID, got.digest())
		}
		return item(p.CallID, "")
	}
	return adapter.ToolCall{Key: func() string {
		var input map[string]any
		_ = json.Unmarshal(p.Input, &input) // What is no object is told by its tool alone.
		if p.Tool == shellTool {
			delete(input, "description") // Only the permission request has it.
		}
		return p.Tool + " " + beckon.DeriveID(string(encode(input)))
	}}
}

// item is a call that has an id.
func item(id, result string) adapter.ToolCall {
	return adapter.ToolCall{Key: func() string { return "item " + id }, Result: result}
}

func (p payload) todos() func([]adapter.Todo) []adapter.Todo {
	var input struct {
		Plan []struct{ Step, Status string }
	}
	if p.Tool != todoTool || json.Unmarshal(p.Input, &input) != nil {
		return nil
	}
	return func([]adapter.Todo) (list []adapter.Todo) {
		for _, step := range input.Plan {
			list = append(list, adapter.NewTodo("", step.Step, step.Status))
		}
		return list
	}
}
