// Package registry lists the kinds of destination.
package registry

import (
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/channel"
	"github.com/beckon/beckon/shared/channel/push"
	"github.com/beckon/beckon/shared/deployment"
	"github.com/beckon/beckon/shared/relay"
	"github.com/beckon/beckon/shared/service/access"
)

// Senders returns the sender of each kind. Making one does no I/O.
func Senders(env deployment.Env, gates *access.Gates) map[string]channel.Sender {
	chats := relay.Sender{Apps: relay.Apps{HTTP: env.HTTP, Keyring: gates.Keyring}, DB: gates.DB}
	return map[string]channel.Sender{
		string(beckon.ViaSlack): chats, string(beckon.ViaTelegram): chats, string(beckon.ViaSignal): chats,
		push.Kind: push.Sender{DB: gates.DB, HTTP: env.HTTP, Now: env.Now, Contact: env.Getenv(deployment.PublicURL)},
	}
}
