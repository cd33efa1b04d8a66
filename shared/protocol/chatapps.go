package protocol

import (
	"time"

	"github.com/beckon/beckon/shared/beckon"
)

// ChatApp is a chat app, connected or not. Its tokens are never shown.
type ChatApp struct {
	ID        beckon.Channel `json:"id" enum:"slack,telegram,signal"`
	Connected bool           `json:"connected"`
	Name      string         `json:"name,omitempty" doc:"The Slack workspace, the Telegram bot or the Signal number."`
	Content   bool           `json:"content" doc:"Requests' content goes there, and they can be answered there."`
	Links     []ChatLink     `json:"links,omitempty" doc:"The caller's own."`
	Manifest  string         `json:"manifest,omitempty" doc:"For owners: the Slack app to make."`
	Webhook   string         `json:"webhook,omitempty" doc:"Shown once, on connecting Signal: the bridge's RECEIVE_WEBHOOK_URL."`
}

// ChatLink is a linked account or group. Its id is that of a notification channel.
type ChatLink struct {
	ID      string          `json:"id"`
	Label   string          `json:"label"`
	Kind    beckon.LinkKind `json:"kind" enum:"account,group,open_group"`
	AddedAt time.Time       `json:"added_at"`
}

// ChatAppSettings connect a chat app.
type ChatAppSettings struct {
	Content       bool   `json:"content,omitempty"`
	Token         string `json:"token" minLength:"1" maxLength:"500" doc:"The bot's token or, for Signal, the bearer token that the bridge's proxy asks for."`
	SigningSecret string `json:"signing_secret,omitempty" maxLength:"500" doc:"For Slack."`
	Address       string `json:"address,omitempty" maxLength:"500" doc:"For Signal: the bridge's https address."`
	Number        string `json:"number,omitempty" maxLength:"32" doc:"For Signal: the number registered on the bridge."`
}

// ChatAppChange changes a connected app.
type ChatAppChange struct {
	Content bool `json:"content"`
}

// NewLinkCode asks for a code.
type NewLinkCode struct {
	Kind beckon.LinkKind `json:"kind" enum:"account,group,open_group" doc:"In an open group, anyone answers for you."`
}

// LinkCode links the chat that first sends it.
type LinkCode struct {
	Command   string    `json:"command" doc:"What to send to the bot."`
	ExpiresAt time.Time `json:"expires_at"`
}
