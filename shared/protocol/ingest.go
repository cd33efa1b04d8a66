package protocol

import (
	"time"

	"github.com/beckon/beckon/shared/beckon"
)

// Identity says which agent is speaking, and goes with every call under /v1/ingest/.
// The key's member, the computer, the kind and the session together name the agent.
type Identity struct {
	Kind    string `json:"kind" pattern:"^[a-z0-9][a-z0-9._-]{0,39}$" example:"claude-code"`
	Session string `json:"session" minLength:"1" maxLength:"200"`
	Life    string `json:"life" pattern:"^[A-Za-z0-9_-]{8,64}$" doc:"A random id for this run of the session. Events are numbered within it."`
	// Follows keeps an earlier life that is heard of late, as when a request overtakes the outbox, from passing for a newer one.
	Follows []string `json:"follows,omitempty" maxItems:"8" maxLength:"64" doc:"Earlier lives of the session, which are over."`

	Project   ProjectRef       `json:"project"`
	Branch    string           `json:"branch,omitempty" maxLength:"1000"`
	Computer  *ComputerRef     `json:"computer,omitempty" doc:"Left out by an API agent."`
	Remote    beckon.Remote    `json:"remote,omitempty" enum:"off,own,team" doc:"Who may answer, as the computer's setting is now. Own if left out."`
	Abilities []beckon.Ability `json:"abilities,omitempty" maxItems:"20" maxLength:"32" doc:"Any of requests, messages, stop, modes, modes_on_restart and mode_answers."`

	// OwnMode lets the app say so when the agent's own settings are looser than its mode in Beckon.
	OwnMode string `json:"own_mode,omitempty" enum:"ask,plan,edits,auto,bypass,deny" doc:"What the agent's own settings come to."`
	// Unattended and Profile count when a life begins.
	Unattended bool   `json:"unattended,omitempty" doc:"Nobody is at a terminal: its requests wait 10 minutes at most."`
	Profile    string `json:"profile,omitempty" maxLength:"40"`
	Rules      string `json:"rules,omitempty" maxLength:"32" doc:"The version of the guardrails that the computer has."`
}

// MaxFollows is the most earlier lives that an Identity names.
const MaxFollows = 8

// ProjectRef names a code base.
type ProjectRef struct {
	Key  string `json:"key" minLength:"1" maxLength:"200" doc:"The same for every clone of a repository, and different for any other."`
	Name string `json:"name" minLength:"1" maxLength:"1000" doc:"What to call it when it is first seen."`
}

// ComputerRef names a computer without giving its host name.
type ComputerRef struct {
	ID     string        `json:"id" minLength:"1" maxLength:"200"`
	OS     string        `json:"os" pattern:"^[a-z0-9]{1,20}$" example:"darwin"`
	Detail beckon.Detail `json:"detail,omitempty" enum:"summary,full"`
}

// MaxEvents is the most that one Report holds.
const MaxEvents = 20

// Report is a batch of one life's events, in order. With none it is a heartbeat. Sending it again is harmless.
type Report struct {
	Agent  Identity `json:"agent"`
	Events []Event  `json:"events,omitempty" maxItems:"20"`
}

// EventType says which of an Event's fields count.
type EventType string

// The types of event. The server skips one that it doesn't know.
const (
	// EventState has State and, with needs_you, Reason.
	EventState EventType = "state"
	// EventEnd ends the life.
	EventEnd EventType = "end"
	// EventOutcome has Request, Outcome and Why.
	EventOutcome EventType = "outcome"
	// EventReply has Text: the final message of a turn.
	EventReply EventType = "reply"
	// EventNote has Note, and Text where that adds something: an error's words, a helper's name.
	EventNote EventType = "note"
	// EventTodos has Todos, the whole list.
	EventTodos EventType = "todos"
	// EventWork has Text: the start of a typed instruction, with secrets masked.
	EventWork EventType = "work"
	// EventReceipt has Message and Receipt.
	EventReceipt EventType = "receipt"
)

// Event is one thing that happened on the computer.
type Event struct {
	Seq  int64     `json:"seq" minimum:"1" doc:"Rises within a life. It need not be consecutive."`
	Type EventType `json:"type" maxLength:"32" doc:"One of state, end, outcome, reply, note, todos, work and receipt."`

	State  beckon.AgentState  `json:"state,omitempty" enum:"working,needs_you,idle,error"`
	Reason beckon.RequestKind `json:"reason,omitempty" enum:"permission,question,plan,guardrail,port,secret"`

	TerminalIdle bool `json:"terminal_idle,omitempty" doc:"With the state that ends a turn: nobody has typed in the terminal for a minute, so the runner is notified."`

	Request string              `json:"request,omitempty" pattern:"^[A-Za-z0-9_-]{8,64}$"`
	Outcome beckon.RequestState `json:"outcome,omitempty" enum:"delivered,moved_on,closed"`
	Why     beckon.Why          `json:"why,omitempty" enum:"terminal,terminal_allowed,terminal_denied,turn_ended,agent_gone,handed_over,spawner,withdrawn,hook_refused,computer_off"`

	Note  beckon.Note `json:"note,omitempty" enum:"turn_finished,error,helper_started,helper_finished,instruction,question_left,guardrail"`
	Text  string      `json:"text,omitempty"`
	Todos []Todo      `json:"todos,omitempty" maxItems:"100"`

	Message string              `json:"message,omitempty" maxLength:"100"`
	Receipt beckon.MessageState `json:"receipt,omitempty" enum:"delivered,unconfirmed,cancelled"`
}

// Todo is one step of an agent's list.
type Todo struct {
	Text   string `json:"text"`
	Status string `json:"status" enum:"pending,in_progress,completed"`
}

// Standing is what the server tells an agent with every reply.
type Standing struct {
	AgentID string    `json:"agent_id"`
	Name    string    `json:"name"`
	Now     time.Time `json:"now"`
	// SocketURL takes the report key as a bearer header, and the query that Listen gives. Every frame on it is a doorbell.
	SocketURL string `json:"socket_url"`
	// Ended says that this life is over on the server, so an agent that still runs must begin another.
	Ended bool `json:"ended,omitempty"`
	// Chats says that Agent chats is on. While it isn't, content is dropped, and need not be sent.
	Chats       bool          `json:"chats,omitempty"`
	MaxDetail   beckon.Detail `json:"max_detail,omitempty" enum:"summary,full"`
	WorkDetails bool          `json:"work_details,omitempty"`
	Mode        beckon.Mode   `json:"mode,omitempty" enum:"agent,ask,plan,edits,bypass"`
	// Rules is the version of the guardrails, which are sent only to an agent that doesn't have that version.
	Rules      string             `json:"rules,omitempty"`
	Guardrails *beckon.Guardrails `json:"guardrails,omitempty"`
	// Queued counts the messages and Stops that wait to be claimed or confirmed.
	Queued int `json:"queued,omitempty"`
}

// Ask raises a request, and marks the agent as needing someone. Sending it again is harmless.
type Ask struct {
	Agent     Identity   `json:"agent"`
	ID        string     `json:"id" pattern:"^[A-Za-z0-9_-]{8,64}$" doc:"A random id of the caller's making."`
	Seq       int64      `json:"seq,omitempty" minimum:"0" doc:"The number of the needs_you event that goes with it."`
	Call      Call       `json:"call"`
	Judgement *Judgement `json:"judgement,omitempty"`

	WaitSeconds int `json:"wait_seconds,omitempty" minimum:"0" maximum:"86400" doc:"The longest that the caller can wait. The server allows 60 minutes at most."`
	// HidesPrompt says that the terminal shows no prompt while the hook waits. The request then opens only if
	// the runner is elsewhere, or TerminalIdle says so; otherwise it is recorded as handed over.
	HidesPrompt  bool `json:"hides_prompt,omitempty"`
	TerminalIdle bool `json:"terminal_idle,omitempty"`
	// Lingers says that the hook can outwait the deadline, so that a person may ask again.
	Lingers bool `json:"lingers,omitempty"`
}

// Collect asks how a request stands, and for its answer if it has one. It can be repeated.
type Collect struct {
	Agent Identity `json:"agent"`
}

// Progress is how a request stands, as its agent sees it.
type Progress struct {
	Standing Standing            `json:"standing"`
	State    beckon.RequestState `json:"state" enum:"open,answered,delivered,moved_on,expired,closed"`
	Why      beckon.Why          `json:"why,omitempty"`
	Deadline time.Time           `json:"deadline"`
	// Answer and By are set in the state answered, when every gate has stayed open since.
	Answer *Answer `json:"answer,omitempty"`
	By     *Sender `json:"by,omitempty"`
	// Automatic says that a mode or an allow list answered. There is then no request, and no outcome to report.
	Automatic bool `json:"automatic,omitempty"`
	// RunnerElsewhere says that the runner is marked Away or is using the app.
	RunnerElsewhere bool `json:"runner_elsewhere,omitempty"`
	// Again says that someone pressed Ask again on the expired request.
	Again bool `json:"again,omitempty"`
}

// Sender is who gave an answer or sent a message.
type Sender struct {
	// MemberID lets the computer check for itself, against the id in its key, whether this is the runner.
	MemberID string `json:"member_id"`
	Name     string `json:"name"`
	Own      bool   `json:"own" doc:"This is the runner."`
}

// Claim takes the agent's waiting messages, which then can't be taken back. It can be
// repeated: it returns what was claimed before, too, until a receipt has come for it.
// While a request is open it takes only Stops.
type Claim struct {
	Agent Identity `json:"agent"`
	Only  string   `json:"only,omitempty" enum:"message,stop" doc:"Leave the other kind waiting."`
	// MaxBytes is for an agent that takes only so much text at a step.
	MaxBytes int `json:"max_bytes,omitempty" minimum:"0" doc:"Leave waiting the messages whose blocks would come to more than this. The first is always taken."`
}

// Claimed is the reply to a Claim, oldest first.
type Claimed struct {
	Standing Standing   `json:"standing"`
	Items    []Delivery `json:"items"`
}

// Delivery is a message or a Stop on its way to the agent.
type Delivery struct {
	ID   string           `json:"id"`
	Kind beckon.EntryKind `json:"kind" enum:"message,stop"`
	Text string           `json:"text,omitempty"`
	By   Sender           `json:"by"`
}
