// Package chatapp is what Beckon needs of a chat app. Each app is a package below it, which knows
// that service's API and nothing of requests, members or gates.
package chatapp

import (
	"context"
	"crypto/subtle"
	"net/http"
	"time"

	"github.com/beckon/beckon/shared/beckon"
)

// App is one workspace's bot in a chat app.
type App interface {
	// Connect checks the settings with the service and, where it can be told, has it call the webhook.
	Connect(ctx context.Context, webhook string) (Bot, error)
	// Room is how many bytes of this body a message can show.
	Room(body string) int
	// Send returns the message's id within its chat.
	Send(ctx context.Context, chat string, m Message) (id string, err error)
	Edit(ctx context.Context, chat, id string, m Message) error
	// Receive authenticates a call to the webhook. The event is nil if it is nothing to act on.
	Receive(header http.Header, body []byte, now time.Time) (*Event, error)
	// Reply tells whoever caused the event what came of it. With no text it only acknowledges.
	Reply(ctx context.Context, e *Event, text string) error
}

// Settings are a connection's secrets. They are stored sealed.
type Settings struct {
	// Token authenticates Beckon's calls, and Secret the service's.
	Token  string `json:"token"`
	Secret string `json:"secret"`
	// Address and Number are those of a Signal bridge.
	Address string `json:"address,omitempty"`
	Number  string `json:"number,omitempty"`
}

// Bot is who Beckon is in a chat app.
type Bot struct {
	// ID stays the same when a token is replaced.
	ID, Name string
	// Webhook is set when someone has to give it to the service by hand. It holds the secret.
	Webhook string
}

// Message is text alone: no part of it may be taken for markup, a mention or a link to preview.
type Message struct {
	// Body is the agent's text, between a title and a note of Beckon's.
	Title, Body, Note string
	// Link opens the request in the app.
	Link    string
	Buttons []Button
	// Prompt says what to type in reply, where the buttons aren't enough or the app has none.
	Prompt string
}

// Button stands for typing its word in reply.
type Button struct{ Label, Word string }

// Event is something that a person did: sending a link code, or saying words, which answer only if said to one of Beckon's messages.
type Event struct {
	// ID is the same if the event is delivered again.
	ID string
	// Group is the chat's name, if it is a group.
	Chat, Group string
	// User is empty for someone who hides behind the group's name.
	User, UserName string

	Links            bool
	Code             string
	MessageID, Words string
	// Press is the app's handle on a button that waits to be acknowledged.
	Press string
}

// ErrForged refuses a webhook's call that its service didn't make.
var ErrForged = beckon.Errorf(beckon.Unauthenticated, "bad_signature", "This call doesn't come from a connected chat app.")

// SameSecret compares in constant time. An empty secret matches nothing.
func SameSecret(shown, secret string) bool {
	return secret != "" && subtle.ConstantTimeCompare([]byte(shown), []byte(secret)) == 1
}
