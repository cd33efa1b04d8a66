// Package cursor is the adapter for Cursor, whose hooks tell of states but not of prompts.
package cursor

import (
	"cmp"
	"errors"
	"os"

	"github.com/beckon/beckon/clients/cli/adapter"
)

const kind = "cursor"

// Adapter translates Cursor's hook events. It never replies to one.
type Adapter struct {
	Installer
	adapter.Blind
}

type payload struct {
	Event   string   `json:"hook_event_name"`
	Session string   `json:"conversation_id"`
	Roots   []string `json:"workspace_roots"`
	Status  string   `json:"status"`
}

func (Adapter) Parse(input []byte, _ []string, getenv func(string) string) (adapter.Event, error) {
	var p payload
	if adapter.Decode(input, &p) != nil {
		return adapter.Event{}, errors.New("the input is not the JSON of a Cursor hook")
	}
	e := adapter.Event{Session: p.Session}
	switch p.Event {
	case "sessionStart":
		e.Type = adapter.Started
	case "beforeSubmitPrompt":
		e.Type = adapter.Woken
	case "postToolUse":
		e.Type = adapter.Called
	case "stop":
		if e.Type = adapter.Finished; p.Status == "error" {
			e.Type = adapter.Failed
		}
	case "sessionEnd":
		e.Type = adapter.Ended
	default:
		return adapter.Event{}, nil
	}
	if !adapter.UsableSession(p.Session) {
		return adapter.Event{}, errors.New("the input has no usable conversation_id")
	}
	// A hook starts in Cursor's own folder, and a window need not have one open.
	home, _ := os.UserHomeDir()
	e.Dir = cmp.Or(append(p.Roots, getenv("CURSOR_PROJECT_DIR"), home)...)
	// On Windows a root is spelled as in a URL: /c:/app.
	if len(e.Dir) > 2 && e.Dir[0] == '/' && e.Dir[2] == ':' {
		e.Dir = e.Dir[1:]
	}
	return e, nil
}
