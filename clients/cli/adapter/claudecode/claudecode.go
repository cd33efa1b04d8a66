// Package claudecode is the adapter for Claude Code.
package claudecode

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/process"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/beckon"
)

const kind = "claude-code"

// Adapter translates Claude Code's hook events.
type Adapter struct{ Installer }

// payload is what Beckon reads of a hook's input.
type payload struct {
	Event     string `json:"hook_event_name"`
	Session   string `json:"session_id"`
	Dir       string `json:"cwd"`
	Mode      string `json:"permission_mode"`
	AgentID   string `json:"agent_id"`
	AgentType string `json:"agent_type"`

	toolCall
	CallID      string          `json:"tool_use_id"`
	Suggestions json.RawMessage `json:"permission_suggestions"`
	Batch       []toolCall      `json:"tool_calls"`

	Source       string `json:"source"`
	Prompt       string `json:"prompt"`
	Notification string `json:"notification_type"`
	LastMessage  string `json:"last_assistant_message"`
	Interrupted  bool   `json:"is_interrupt"`

	// Cursor runs Claude Code's hooks too, with inputs of its own.
	CursorVersion string `json:"cursor_version"`
}

func (Adapter) Parse(input []byte, args []string, getenv func(string) string) (adapter.Event, error) {
	var p payload
	switch err := adapter.Decode(input, &p); {
	case p.CursorVersion != "", slices.Contains(args, pluginFlag) && inSettings(getenv):
		return adapter.Event{}, nil
	case err != nil:
		return adapter.Event{}, errors.New("the input is not the JSON of a Claude Code hook")
	case !adapter.UsableSession(p.Session):
		return adapter.Event{}, errors.New("the input has no usable session_id")
	case p.Event == "PermissionRequest" && p.Tool == "":
		return adapter.Event{}, errors.New("the permission request names no tool")
	}
	if p.Dir == "" {
		p.Dir, _ = os.Getwd() // A hook starts in the agent's folder.
	}
	e := adapter.Event{
		Session: p.Session, Dir: p.Dir, StartDir: getenv("CLAUDE_PROJECT_DIR"),
		Scripted: getenv("CLAUDE_CODE_SESSION_ATTENDED") == "0",
		Helper:   p.AgentID, OwnMode: ownMode(p.Mode),
	}
	e.PID, _ = strconv.Atoi(getenv("CLAUDE_PID"))
	if !e.Scripted {
		e.Abilities = []beckon.Ability{beckon.CanAsk, beckon.CanMessage, beckon.CanStop, beckon.CanMode}
	} else if adapter.Unattended(getenv) {
		e.Abilities = []beckon.Ability{beckon.CanAsk, beckon.CanMode}
	}
	if e.Helper != "" {
		e.HelperName = cmp.Or(p.AgentType, "subagent")
	}
	if slices.Contains(args, wakeFlag) {
		// A background hook would keep a scripted run from exiting.
		if !e.Scripted {
			e.Type, e.Say = adapter.Listening, wake
		}
		return e, nil
	}
	shed := adapter.Shed(&p.Input)
	p.translate(&e, input)
	e.Use = func(place project.Place) adapter.Use { return p.use(place, getenv("CLAUDE_CONFIG_DIR")) }
	// Messages, Stops and the todo list are the main agent's. The model sees nothing of a call that a plugin made.
	if e.Helper != "" || e.Scripted || strings.HasPrefix(p.CallID, "toolu_plugin_") {
		e.Say, e.Halt = nil, nil
	}
	if e.Helper != "" {
		e.Todos = nil
	}
	return e.UnreadIf(shed), nil
}

func (p payload) translate(e *adapter.Event, input []byte) {
	calls := []adapter.ToolCall{p.identify()}
	switch p.Event {
	case "SessionStart":
		// Compaction happens in the middle of a session, and of a turn.
		if p.Source != "compact" {
			e.Type = adapter.Started
		}
	case "SessionEnd":
		e.Type = adapter.Ended
	case "UserPromptSubmit":
		e.Type, e.Text = adapter.Instructed, p.Prompt
		if strings.HasPrefix(p.Prompt, "<task-notification>") || strings.HasPrefix(p.Prompt, "<channel ") {
			e.Type, e.Text = adapter.Woken, ""
			e.Unprompted = !strings.HasPrefix(p.Prompt, "<channel ") || !strings.Contains(p.Prompt, "beckon")
		}
	case "PreToolUse":
		e.Type, e.Calls, e.Halt = adapter.Calling, calls, haltBeforeTool
		p.gates(e)
	case "PermissionRequest":
		e.Type, e.Calls, e.Halt = adapter.Asking, calls, haltAtPrompt
		e.Request, e.RepeatsHeld = newRequest(p, e.HelperName), e.Scripted
	case "PostToolUse":
		e.Type, e.Calls, e.Say, e.Halt = adapter.Called, calls, sayAfter(p.Event), halt
		e.Todos, e.Planned = p.todos(input), p.Tool == planTool
	case "PostToolUseFailure":
		e.Type, e.Calls, e.CallFailed = adapter.Called, calls, !p.Interrupted
		// After an interruption the model has no next step at which to read a message.
		if !p.Interrupted {
			e.Say = sayAfter(p.Event)
		}
	case "PostToolBatch":
		e.Type = adapter.Settled
		for _, call := range p.Batch {
			adapter.Shed(&call.Input)
			e.Calls = append(e.Calls, call.identify())
		}
	case "Stop":
		e.Type, e.Text, e.Say = adapter.Finished, p.LastMessage, sayAfter(p.Event)
	case "ModRun":
		e.Type, e.Calls = adapter.Begun, calls
	case "ModAttend":
		if !e.Scripted {
			e.Type, e.Halt, e.Show = adapter.Listening, halt, show
		}
	case "StopFailure":
		e.Type, e.Text = adapter.Failed, p.LastMessage
	case "Notification":
		if p.Notification == "idle_prompt" {
			e.Type = adapter.Resting
		}
	case "SubagentStart", "SubagentStop":
		// Claude Code's own side jobs, such as suggesting a prompt, have no type.
		if e.Helper != "" && p.AgentType != "" {
			e.Type = map[string]adapter.Type{"SubagentStart": adapter.HelperStarted, "SubagentStop": adapter.HelperFinished}[p.Event]
		}
	}
}

// Terminal reads the file in which Claude Code keeps each session's status. It is undocumented, so it is only a hint.
func (Adapter) Terminal(session string, agent process.ID, getenv func(string) string) adapter.Terminal {
	home, _ := os.UserHomeDir()
	dir := cmp.Or(getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude"))
	text, _ := os.ReadFile(filepath.Join(dir, "sessions", strconv.Itoa(agent.PID)+".json"))
	var file struct{ SessionID, Status string }
	if json.Unmarshal(text, &file) != nil || (file.SessionID != "" && file.SessionID != session) {
		return adapter.Unknown
	}
	return map[string]adapter.Terminal{"waiting": adapter.Prompting, "busy": adapter.Busy, "idle": adapter.Idle}[file.Status]
}
