// Package adapter is the seam between one kind of agent and the rest of the hook.
// An adapter only translates: it keeps no state, and never talks to the server.
package adapter

import (
	"cmp"
	"strings"

	"github.com/beckon/beckon/clients/cli/install"
	"github.com/beckon/beckon/clients/cli/process"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// Adapter is one kind of agent.
type Adapter interface {
	install.Agent
	// Parse reads one hook's input and extra arguments. What it doesn't know is an Event with no Type.
	// An error is logged, so it must not quote the input.
	Parse(input []byte, args []string, getenv func(string) string) (Event, error)
	// Terminal says what the session's terminal is doing, as far as can be told with no event.
	Terminal(session string, agent process.ID, getenv func(string) string) Terminal
}

// Blind is embedded by an Adapter that can tell nothing of a terminal between events.
type Blind struct{}

func (Blind) Terminal(string, process.ID, func(string) string) Terminal { return Unknown }

// Type is what happened.
type Type int

// The types of event.
const (
	// Started is a new, resumed or cleared session.
	Started Type = iota + 1
	Ended
	// Instructed is a person's typed Text, and Woken a turn that began without one.
	Instructed
	Woken
	// Calling comes before Calls run, and Called after.
	Calling
	Called
	// Begun says that Calls have been allowed, and are starting.
	Begun
	// Settled says that Calls are over, so any that wasn't Called was refused.
	Settled
	// Asking has a Request for the one in Calls.
	Asking
	// Finished ends a turn with Text as its final message, and Failed with Text as its error.
	Finished
	Failed
	// Resting says that the agent has been waiting for an instruction for some time.
	Resting
	HelperStarted
	HelperFinished
	// Listening is a background hook that may stay until it has a message to wake the agent with.
	Listening
)

// Event is one hook's input, in words that fit every agent.
type Event struct {
	Type    Type
	Session string
	// Dir is the agent's current folder, and StartDir the one that the session began in, if known.
	Dir, StartDir string
	// Unprompted says that what has Woken the agent wasn't a message from Beckon.
	Unprompted bool
	// PID is the agent's process, if it says.
	PID int
	// Scripted is a run with nobody at a terminal, which never waits on Beckon.
	Scripted  bool
	Abilities []beckon.Ability

	// Helper is the id of the subagent that this is about, if any.
	Helper, HelperName string
	Text               string
	Calls              []ToolCall
	Request            Request
	// Todos, if set, returns the todo list as this event leaves it.
	Todos func([]Todo) []Todo

	// Say hands the agent a message, and Halt ends its turn. Each is nil where this hook's reply can't.
	Say, Halt func(text string) Output
	// Show, on a Listening event that has Halt, puts Beckon's state in the agent's status line.
	Show func(text string) Output

	// Use judges the one call of a Calling or an Asking event. Without it no mode, list or guardrail applies to the call.
	Use func(project.Place) Use
	// Force makes the agent ask about a call that is Calling, and Refuse denies it. Where Force is nil, a Calling
	// event that has a Request is held until Beckon answers that, and one that has none is refused.
	Force, Refuse func(reason string) Output
	// RepeatsHeld says that this Request asks nothing more than an identical call's did while it was held, so an allow of that counts.
	RepeatsHeld bool
	// OwnMode, if this event tells, is what the agent's own settings come to: ask, plan, edits, auto, bypass or deny.
	OwnMode string
	// CallFailed says that what was Called failed, and Planned that it was a plan, which has been approved.
	CallFailed, Planned bool

	// WaitSeconds, if set, is how soon the agent gives up on this Request.
	WaitSeconds int
	// Follow asks that a Follower be following the session from now on.
	Follow bool
	// Terminal, if set, tells of this Request's own prompt, in place of the Adapter's hint.
	Terminal func() Terminal
}

// ToolCall tells one call from another across events.
type ToolCall struct {
	// Key is the same in every event about the call, and for an identical call. It is worked out only when needed.
	Key func() string
	// Result, for a call that takes more than yes or no, is a digest of the answer that it got.
	Result string
}

// Todo is a step of the agent's list, with the agent's own id for it.
type Todo struct {
	ID string `json:"id,omitempty"`
	protocol.Todo
}

// NewTodo returns a step. Any status that Beckon has no word for is pending.
func NewTodo(id, text, status string) Todo {
	if status != "in_progress" && status != "completed" {
		status = "pending"
	}
	return Todo{ID: id, Todo: protocol.Todo{Text: text, Status: status}}
}

// Denial is what a model is told of a call that a person denied.
func Denial(answer protocol.Answer) string {
	return cmp.Or(strings.TrimSpace(answer.Feedback), "The user denied this in Beckon.")
}

// Request is something that the agent has stopped for.
type Request interface {
	Kind() beckon.RequestKind
	// HidesPrompt says that the terminal may show no prompt until the hook returns.
	HidesPrompt() bool
	// Describe returns the whole call, at full detail.
	Describe(project.Place) protocol.Call
	// Reply spells an answer that has been checked against the call, and gives the ToolCall.Result to expect.
	Reply(project.Place, protocol.Answer) (out Output, result string)
}

// Output is all that a hook tells its agent. The zero value leaves the agent as if Beckon weren't there.
type Output struct {
	Stdout, Stderr []byte
	Exit           int
	// Send tells the agent by another route. It must not wait for anything that runs a hook.
	Send func() error
}

// Terminal is a hint of what a terminal is doing.
type Terminal int

// The hints.
const (
	Unknown Terminal = iota
	Prompting
	Busy
	Idle
)
