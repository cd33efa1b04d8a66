package beckon

import "time"

// RequestKind is what an agent has stopped for.
type RequestKind string

// The kinds of request.
const (
	Permission RequestKind = "permission"
	Question   RequestKind = "question"
	Plan       RequestKind = "plan"
	Guardrail  RequestKind = "guardrail"
	Port       RequestKind = "port"
	Secret     RequestKind = "secret"
)

// LongestWait is how long a request of this kind may stay open.
func (k RequestKind) LongestWait() time.Duration {
	if k == Question {
		return MaxQuestionWait
	}
	return MaxWait
}

// RequestState is how far a request has come.
type RequestState string

// The states of a request.
const (
	Open      RequestState = "open"
	Answered  RequestState = "answered"
	Delivered RequestState = "delivered"
	MovedOn   RequestState = "moved_on"
	Expired   RequestState = "expired"
	Closed    RequestState = "closed"
)

// Pending reports whether the agent is still waiting on Beckon.
func (s RequestState) Pending() bool { return s == Open || s == Answered }

// Why says how a request came to be moved on from or closed.
type Why string

// Why an agent moved on.
const (
	// WhyTerminal is an answer in the terminal, when it isn't known which.
	WhyTerminal Why = "terminal"
	// WhyTerminalAllowed and WhyTerminalDenied say what really happened, and so may correct a delivered answer.
	WhyTerminalAllowed Why = "terminal_allowed"
	WhyTerminalDenied  Why = "terminal_denied"
	WhyTurnEnded       Why = "turn_ended"
	WhyAgentGone       Why = "agent_gone"
	// WhyHandedOver is a prompt that the agent hides while Beckon waits, given back to the person at the terminal.
	WhyHandedOver Why = "handed_over"
	// WhySpawner is a worker's question that the agent which started the worker answered, on the computer.
	WhySpawner Why = "spawner"
	// WhyWithdrawn is a script that stopped waiting.
	WhyWithdrawn Why = "withdrawn"
)

// Why a request was closed.
const (
	WhyChatsOff    Why = "chats_off"
	WhyComputerOff Why = "computer_off"
	// WhyNotEntitled is an answer whose giver lost the right to it before the agent collected it.
	WhyNotEntitled Why = "not_entitled"
	// WhyHookRefused is an answer that the computer's own checks turned down.
	WhyHookRefused Why = "hook_refused"
)

// Decision is the kind of answer.
type Decision string

// The decisions.
const (
	Allow Decision = "allow"
	Deny  Decision = "deny"
	Reply Decision = "answer"
)

// Scope is how long an Allow lasts.
type Scope string

// The scopes.
const (
	Once       Scope = "once"
	ForSession Scope = "session"
	ForProject Scope = "project"
)

// Request is something that an agent has stopped for. Its content is stored apart, and only while it is open.
type Request struct {
	Record
	ID         string `json:"id"`
	AgentID    string `json:"agent"`
	Life       string `json:"life"`
	RunnerID   string `json:"runner"`
	ProjectID  string `json:"project"`
	ComputerID string `json:"computer,omitempty"`
	// Remote is the setting it was raised under, which for an API agent is the only one there is.
	Remote Remote `json:"remote"`
	// Kind is empty in a tombstone: the record of a close that overtook its request.
	Kind     RequestKind `json:"kind,omitempty"`
	Complete bool        `json:"complete,omitempty"`
	Began    Epochs      `json:"began"`

	State     RequestState `json:"state"`
	Why       Why          `json:"why,omitempty"`
	CreatedAt time.Time    `json:"created_at"`
	Deadline  time.Time    `json:"deadline"`
	Answer    *Answer      `json:"answer,omitempty"`
	// Kept is the sealed remnant that the chat shows once the content is gone.
	Kept []byte `json:"kept,omitempty"`

	// Lingers says that the hook can still answer after the deadline, and Again that someone wants it to.
	Lingers bool `json:"lingers,omitempty"`
	Again   bool `json:"again,omitempty"`

	// AttendAt is when someone may next need telling of it, and Announced says that someone has been told.
	AttendAt  time.Time `json:"attend_at,omitzero"`
	Announced bool      `json:"announced,omitempty"`
}

// Answer is the one answer that counted.
type Answer struct {
	ID       string    `json:"id"`
	Decision Decision  `json:"decision"`
	Scope    Scope     `json:"scope,omitempty"`
	At       time.Time `json:"at"`
	Grant    Grant     `json:"grant"`
	// Words is the whole answer, sealed, with its feedback or picks. It is dropped once the agent no longer waits for it.
	Words []byte `json:"words,omitempty"`
}

// Content is an open request's sealed call.
type Content struct {
	Record
	RequestID string    `json:"request"`
	Sealed    []byte    `json:"sealed"`
	Deadline  time.Time `json:"deadline"`
}

// Expires is the backstop for content that nothing deleted.
func (c *Content) Expires() time.Time { return c.Deadline.Add(time.Hour) }

// InboxRow notes that a request was raised.
type InboxRow struct {
	Record
	RequestID string    `json:"request"`
	At        time.Time `json:"at"`
}

// Expires is when the row leaves the Inbox.
func (r *InboxRow) Expires() time.Time { return r.At.Add(InboxAge) }

// IsTombstone reports whether the request itself never arrived.
func (r *Request) IsTombstone() bool { return r.Kind == "" }

// StateAt returns the request's true state, which a late timer or a shut gate may not have written yet.
func (r *Request) StateAt(t Target, now time.Time) (RequestState, Why) {
	if !r.State.Pending() {
		return r.State, r.Why
	}
	switch why := t.ShutSince(r.Began); {
	case why != "":
		return Closed, why
	case t.Runner == nil || t.Agent.Life != r.Life || t.Agent.State == Ended:
		return MovedOn, WhyAgentGone
	case !now.Before(r.Deadline):
		return Expired, ""
	}
	return r.State, ""
}

// MayAskAgain reports whether the request has expired while its hook could still answer a fresh one.
func (r *Request) MayAskAgain(t Target, now time.Time) bool {
	state, _ := r.StateAt(t, now)
	return state == Expired && r.Lingers && !r.Again && t.Agent.Life == r.Life && t.Agent.State == NeedsYou
}

// Finish puts the request in a state in which nothing is waited for.
func (r *Request) Finish(state RequestState, why Why) {
	r.State, r.Why = state, why
	r.Lingers = r.Lingers && state == Expired
	if r.Answer != nil {
		r.Answer.Words = nil
	}
}

// Report takes the computer's word on how the request ended, and reports whether that changed anything.
// The computer alone knows what the agent really got, so its word corrects the server's guesses,
// but never an account of what happened in the terminal.
func (r *Request) Report(state RequestState, why Why) bool {
	switch {
	case r.State.Pending() && state != Delivered:
	case r.State == state && r.Why == why, r.Why == WhyTerminalAllowed, r.Why == WhyTerminalDenied:
		return false
	case state == Delivered:
		if r.Answer == nil || r.Why == WhyTerminal {
			return false
		}
	case r.State == Expired:
		// It did expire; all that changes is that it can't be asked again.
		lingered := r.Lingers
		r.Lingers = false
		return lingered
	case r.State == Closed:
		return false
	case why == WhyTerminalAllowed, why == WhyTerminalDenied:
	case why == WhyTerminal && r.State == Delivered:
	default:
		return false
	}
	r.Finish(state, why)
	return true
}

// Due is when the timer or the sweep next has something to do for the request.
func (r *Request) Due() time.Time {
	switch {
	case !r.State.Pending():
		return time.Time{}
	case r.State == Open && !r.AttendAt.IsZero() && r.AttendAt.Before(r.Deadline):
		return r.AttendAt
	}
	return r.Deadline
}

// Expires is a backstop: a request is deleted with its agent's remains.
func (r *Request) Expires() time.Time {
	if r.IsTombstone() {
		return r.CreatedAt.Add(InboxAge)
	}
	return r.CreatedAt.Add(chatBackstop)
}
