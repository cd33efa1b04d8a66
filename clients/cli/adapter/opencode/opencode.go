// Package opencode is the adapter for OpenCode. A plugin inside it pipes events to the hook, and carries out the orders that it prints.
package opencode

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/beckon"
)

const kind = "opencode"

// Adapter translates what the plugin sends.
type Adapter struct {
	Installer
	adapter.Blind
}

type payload struct {
	Type    string   `json:"type"`
	Session string   `json:"session"`
	Dir     string   `json:"cwd"`
	PID     int      `json:"pid"`
	Argv    []string `json:"argv"`
	// Helper is the name of the subagent that this is about, if any.
	Helper string `json:"helper"`

	ID      string          `json:"id"`
	Request json.RawMessage `json:"request"`
	Tool    string          `json:"tool"`
	Args    json.RawMessage `json:"args"`
	Failed  bool            `json:"failed"`
	Reply   string          `json:"reply"`
	Answers [][]string      `json:"answers"`

	Todos   []struct{ Content, Status string } `json:"todos"`
	Texts   []string                           `json:"texts"`
	Message struct {
		Role, Finish string
		Summary      json.RawMessage
	} `json:"message"`
	Error struct {
		Name string
		Data struct{ Message string }
	} `json:"error"`
}

// order is a line of the hook's output, for the plugin to carry out.
type order struct {
	// Say adds a message to the turn that is going on, and Wake starts a turn with one.
	Say  string `json:"say,omitempty"`
	Wake string `json:"wake,omitempty"`
	Stop bool   `json:"stop,omitempty"`
	// Refuse fails a call before it runs.
	Refuse string `json:"refuse,omitempty"`
	// Post is a path of OpenCode's API.
	Post string         `json:"post,omitempty"`
	Body map[string]any `json:"body,omitempty"`
}

func (o order) output() adapter.Output {
	line, _ := json.Marshal(o) // It holds only text.
	return adapter.Output{Stdout: append(line, '\n')}
}

func say(text string) adapter.Output   { return order{Say: text}.output() }
func wake(text string) adapter.Output  { return order{Wake: text}.output() }
func refuse(why string) adapter.Output { return order{Refuse: why}.output() }
func halt(string) adapter.Output       { return order{Stop: true}.output() }

func (Adapter) Parse(input []byte, _ []string, getenv func(string) string) (adapter.Event, error) {
	var p payload
	if adapter.Decode(input, &p) != nil || p.Session == "" {
		return adapter.Event{}, errors.New("the input is not what Beckon's plugin for OpenCode sends")
	}
	shed := adapter.Shed(&p.Args, &p.Request)
	e := adapter.Event{
		Session: p.Session, Dir: p.Dir, PID: p.PID, Helper: p.Helper, HelperName: p.Helper,
		// The terminal UI runs plugins in a worker, which has no arguments.
		Scripted: slices.Contains(p.Argv, "run"),
	}
	switch {
	case p.ID != "":
		// A scripted run rejects each prompt itself, at once.
		if !e.Scripted {
			p.aboutPrompt(&e)
		}
	case p.Type == "calling", p.Type == "called":
		p.aboutCall(&e)
	case p.Helper != "":
		e.Type = map[string]adapter.Type{"busy": adapter.HelperStarted, "idle": adapter.HelperFinished}[p.Type]
	default:
		p.aboutTurn(&e)
	}
	if !e.Scripted {
		e.Abilities = []beckon.Ability{beckon.CanAsk, beckon.CanMessage, beckon.CanStop, beckon.CanModeAnswer}
	} else if adapter.Unattended(getenv) {
		e.Abilities = []beckon.Ability{beckon.CanAsk, beckon.CanMode}
	}
	return e.UnreadIf(shed), nil
}

func (p payload) aboutCall(e *adapter.Event) {
	e.Calls = []adapter.ToolCall{{Key: func() string { return p.Tool + " " + beckon.DeriveID(string(p.Args)) }}}
	if p.Type == "calling" {
		e.Type, e.Request, e.Refuse = adapter.Calling, held{p}, refuse
		e.Use = func(place project.Place) adapter.Use { return p.use(place, true) }
		return
	}
	if e.Type, e.CallFailed = adapter.Called, p.Failed; p.Helper == "" && !e.Scripted {
		e.Say = say
	}
}

func (p payload) aboutPrompt(e *adapter.Event) {
	// The plugin says when each prompt is over, so nothing else may end one, as with a helper's.
	e.Helper, e.Calls = p.ID, []adapter.ToolCall{{Key: func() string { return p.ID }}}
	// It also ends the waiting hook then.
	e.Terminal = func() adapter.Terminal { return adapter.Prompting }
	switch p.Type {
	case "permission.asked":
		e.Type, e.Request, e.Use = adapter.Asking, permission{p}, permission{p}.use
	case "question.asked":
		e.Type, e.Request = adapter.Asking, question{p}
	case "question.replied":
		e.Type, e.Calls[0].Result = adapter.Called, digest(p.Answers)
	case "permission.replied":
		if e.Type = adapter.Called; p.Reply == "reject" {
			e.Type = adapter.Settled
		}
	case "question.rejected", "dropped":
		e.Type = adapter.Settled
	}
}

func (p payload) aboutTurn(e *adapter.Event) {
	switch p.Type {
	case "start":
		e.Type = adapter.Started
	case "end":
		e.Type = adapter.Ended
	case "prompt":
		e.Type, e.Text = adapter.Instructed, strings.Join(p.Texts, "\n")
	case "busy":
		e.Type = adapter.Woken
	case "todo.updated":
		e.Type, e.Todos = adapter.Called, p.todos
	case "listen":
		if !e.Scripted {
			e.Type, e.Say, e.Halt = adapter.Listening, wake, halt
		}
	case "idle":
		e.Type = adapter.Finished
		switch m := p.Message; {
		case p.Error.Name == "MessageAbortedError":
		case m.Role == "assistant" && m.Finish != "" && m.Finish != "tool-calls" && m.Finish != "error":
			// A compaction's summary is no reply.
			if string(m.Summary) != "true" {
				e.Text = strings.Join(p.Texts, "\n\n")
			}
		case p.Error.Name != "":
			e.Type, e.Text = adapter.Failed, cmp.Or(p.Error.Data.Message, p.Error.Name)
		}
	}
}

func (p payload) todos([]adapter.Todo) (todos []adapter.Todo) {
	for _, todo := range p.Todos {
		if todo.Status != "cancelled" {
			todos = append(todos, adapter.NewTodo("", todo.Content, todo.Status))
		}
	}
	return todos
}
