package beckon

import "time"

// chatBackstop is when the table drops a chat that nothing deleted.
const chatBackstop = 365 * 24 * time.Hour

// EntryKind is what a chat entry shows.
type EntryKind string

// The kinds of entry.
const (
	// EntryReply is the agent's final message of a turn.
	EntryReply   EntryKind = "reply"
	EntryRequest EntryKind = "request"
	EntryMessage EntryKind = "message"
	// EntryStop is a person's Stop, which travels as a message does.
	EntryStop EntryKind = "stop"
	EntryNote EntryKind = "note"
)

// Note is a one-line event in a chat.
type Note string

// The notes.
const (
	NoteTurnFinished   Note = "turn_finished"
	NoteError          Note = "error"
	NoteHelperStarted  Note = "helper_started"
	NoteHelperFinished Note = "helper_finished"
	// NoteInstruction says that something was typed in the terminal, and never what.
	NoteInstruction Note = "instruction"
	NoteGuardrail   Note = "guardrail"
	// NoteAutomatic counts calls that a mode or an allow list answered.
	NoteAutomatic Note = "automatic"
	// NoteEmailRefused is a call refused for carrying the account's address while nobody was being asked.
	NoteEmailRefused Note = "email_refused"
	// NoteQuestionLeft says that a question couldn't be shown and was left to the terminal.
	NoteQuestionLeft Note = "question_left"
)

// MessageState is how far a message has come.
type MessageState string

// The states of a message. Only a waiting one can be taken back.
const (
	Waiting     MessageState = "waiting"
	Claimed     MessageState = "claimed"
	Handed      MessageState = "delivered"
	Unconfirmed MessageState = "unconfirmed"
	TakenBack   MessageState = "taken_back"
	Cancelled   MessageState = "cancelled"
)

// Entry is one line of a chat, or of an agent's Work details.
type Entry struct {
	Record
	// N numbers the entry within the agent's life.
	N         int64     `json:"n"`
	Kind      EntryKind `json:"kind"`
	At        time.Time `json:"at"`
	Began     Epochs    `json:"began"`
	Note      Note      `json:"note,omitempty"`
	Count     int       `json:"count,omitempty"`
	RequestID string    `json:"request,omitempty"`
	Sealed    []byte    `json:"sealed,omitempty"`
	Message   *Message  `json:"message,omitempty"`
}

// Message is the delivery of a person's words, or of their Stop.
type Message struct {
	State     MessageState `json:"state"`
	Grant     Grant        `json:"grant"`
	ClaimedAt time.Time    `json:"claimed_at,omitzero"`
}

// MessageStateAt returns the true state of the entry's message.
func (e *Entry) MessageStateAt(t Target, now time.Time) MessageState {
	switch m := e.Message; {
	case m.State == Waiting && t.ShutSince(e.Began) != "":
		return Cancelled
	case m.State == Claimed && now.Sub(m.ClaimedAt) >= ConfirmWithin:
		return Unconfirmed
	default:
		return m.State
	}
}

// Expires is a backstop: an entry is deleted with its agent's remains.
func (e *Entry) Expires() time.Time { return e.At.Add(chatBackstop) }

// Sent remembers which entry a sender's own id made, so that sending again is harmless.
type Sent struct {
	Record
	Life string    `json:"life"`
	N    int64     `json:"n"`
	At   time.Time `json:"at"`
}

// Expires is long after any retry.
func (s *Sent) Expires() time.Time { return s.At.Add(24 * time.Hour) }

// TodoList is an agent's sealed todos.
type TodoList struct {
	Record
	Sealed []byte    `json:"sealed"`
	At     time.Time `json:"at"`
}

// Expires is a backstop: the list is deleted with its agent's remains.
func (l *TodoList) Expires() time.Time { return l.At.Add(chatBackstop) }
