// Package registry lists the kinds of destination.
package registry

import (
	"github.com/beckon/beckon/shared/channel"
	"github.com/beckon/beckon/shared/deployment"
	"github.com/beckon/beckon/shared/service/access"
)

// Senders returns the sender of each kind. Making one does no I/O.
func Senders(env deployment.Env, gates *access.Gates) map[string]channel.Sender {
	return map[string]channel.Sender{}
}
