// Package relay words requests for the chat apps and sends them there, and reads the words that come back.
package relay

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/channel"
	"github.com/beckon/beckon/shared/chatapp"
	"github.com/beckon/beckon/shared/chatapp/signal"
	"github.com/beckon/beckon/shared/chatapp/slack"
	"github.com/beckon/beckon/shared/chatapp/telegram"
	"github.com/beckon/beckon/shared/seal"
	"github.com/beckon/beckon/shared/store"
)

// Kinds lists the chat apps.
func Kinds() []beckon.Channel {
	return []beckon.Channel{beckon.ViaSlack, beckon.ViaTelegram, beckon.ViaSignal}
}

// Name returns what a chat app is called.
func Name(kind beckon.Channel) string {
	return map[beckon.Channel]string{beckon.ViaSlack: "Slack", beckon.ViaTelegram: "Telegram", beckon.ViaSignal: "Signal"}[kind]
}

// Apps turns a workspace's connections into clients.
type Apps struct {
	HTTP    *http.Client
	Keyring *seal.Keyring
}

// Client returns the client of one of the Kinds.
func (a Apps) Client(kind beckon.Channel, settings chatapp.Settings) chatapp.App {
	switch kind {
	case beckon.ViaSlack:
		return slack.App{HTTP: a.HTTP, Settings: settings}
	case beckon.ViaTelegram:
		return telegram.App{HTTP: a.HTTP, Settings: settings}
	}
	return signal.App{HTTP: a.HTTP, Settings: settings}
}

// Keep seals the settings into the connection.
func (a Apps) Keep(ctx context.Context, workspaceID string, app *beckon.ChatApp, settings chatapp.Settings) (err error) {
	app.Salt = seal.NewSalt()
	app.Sealed, err = a.Keyring.Box([]byte(app.ID), app.Salt).Seal(ctx, store.ChatApp(workspaceID, app.Kind).String(), settings)
	return err
}

// ErrTokensLost is a connection sealed under a secret that has since been rotated twice.
const ErrTokensLost = channel.Failure("This app's tokens can no longer be read. An owner must enter them again.")

// Open returns a connection's client.
func (a Apps) Open(ctx context.Context, workspaceID string, app *beckon.ChatApp) (chatapp.App, error) {
	var settings chatapp.Settings
	opened, err := a.Keyring.Box([]byte(app.ID), app.Salt).Open(ctx, store.ChatApp(workspaceID, app.Kind).String(), app.Sealed, &settings)
	if err == nil && !opened {
		err = ErrTokensLost
	}
	return a.Client(app.Kind, settings), err
}

// Link is the address of a destination in a chat app.
type Link struct {
	Chat string `json:"chat"`
	// User is the account that linked it.
	User string          `json:"user"`
	Kind beckon.LinkKind `json:"kind"`
}

// Address spells the link for its destination.
func (l Link) Address() string {
	text, _ := json.Marshal(l) // Strings always encode.
	return string(text)
}

// LinkOf reads a destination's address.
func LinkOf(d beckon.Destination) (l Link) {
	_ = json.Unmarshal([]byte(d.Address), &l) // Address wrote it.
	return l
}

// Admits reports whether this account may answer through the link.
func (l Link) Admits(user string) bool { return l.Kind == beckon.LinkOpenGroup || user == l.User }
