package beckon

import (
	"strings"
	"time"
)

// The chat apps. Each is a channel for answers, and the kind of the destinations linked in it.
const (
	ViaSlack    Channel = "slack"
	ViaTelegram Channel = "telegram"
	ViaSignal   Channel = "signal"
)

// ChatApp is a chat app that an owner has connected to a workspace.
type ChatApp struct {
	Record
	// ID is new for each bot that is connected. The ids of its links start with it.
	ID    string  `json:"id"`
	Kind  Channel `json:"kind"`
	BotID string  `json:"bot"`
	Name  string  `json:"name"`
	// Content allows a request's content there, and so answers. Otherwise the app gets a link.
	Content bool `json:"content,omitempty"`
	// Epoch rises when content is switched off.
	Epoch int `json:"epoch,omitempty"`
	// Sealed is its tokens, under Salt.
	Sealed []byte `json:"sealed"`
	Salt   []byte `json:"salt"`
}

// SetContent says whether content may go to the app.
func (a *ChatApp) SetContent(on bool) {
	if a.Content && !on {
		a.Epoch++
	}
	a.Content = on
}

// Serves reports whether a link was made through this very connection, which may be nil.
func (a *ChatApp) Serves(linkID string) bool { return a != nil && strings.HasPrefix(linkID, a.ID) }

// ChatSpeaker is someone who answers for a member from a linked chat.
type ChatSpeaker struct {
	Via              Channel
	MemberID, LinkID string
	// Epoch is the app's.
	Epoch int
	// Account names them in the chat app. In a group they need not be the member.
	Account string
	// SawAll says that the message they answer showed the whole request.
	SawAll bool
}

// ErrUnlinked refuses a chat account that stands for no member.
var ErrUnlinked = Errorf(Refused, "unlinked", "This account isn't linked to answer here. Link it in Beckon, under Settings, Chat apps.")

// LinkKind is what a link code links.
type LinkKind string

// The kinds of link.
const (
	LinkAccount LinkKind = "account"
	// LinkGroup announces in a group, where only whoever linked it answers. In a LinkOpenGroup anyone answers for them.
	LinkGroup     LinkKind = "group"
	LinkOpenGroup LinkKind = "open_group"
)

// LinkCode links the chat that first sends it. It is stored under its hash.
type LinkCode struct {
	Record
	MemberID  string    `json:"member"`
	Kind      LinkKind  `json:"kind"`
	CreatedAt time.Time `json:"created_at"`
}

// Expires is when the code stops working.
func (c *LinkCode) Expires() time.Time { return c.CreatedAt.Add(PairingLifetime) }

// ChatPost is what one of Beckon's messages in a chat app stands for. An answer names the message, and never a request.
type ChatPost struct {
	Record
	RequestID string `json:"request"`
	MemberID  string `json:"member"`
	LinkID    string `json:"link"`
	// Whole says that nothing in it was masked or cut.
	Whole bool `json:"whole,omitempty"`
	// Options counts those of each question.
	Options  []int     `json:"options,omitempty"`
	Deadline time.Time `json:"deadline"`
}

// Expires leaves time to tell a late answer that it is late.
func (p *ChatPost) Expires() time.Time { return p.Deadline.Add(InboxAge) }

// ChatEvent notes that a webhook's event was heard, so that one that was refused can't be replayed once a gate has opened.
type ChatEvent struct {
	Record
	At time.Time `json:"at"`
}

// Expires is after any request that the event could answer.
func (e *ChatEvent) Expires() time.Time { return e.At.Add(2 * MaxWait) }
