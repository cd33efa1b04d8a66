package sockets

import (
	"context"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// Present records that the caller is using the app, or has gone from their terminals or come back.
func (s Service) Present(ctx context.Context, caller access.Caller, p protocol.Presence) error {
	return store.Try(ctx, func() error {
		v, err := s.Enter(ctx, caller, access.People)
		if err != nil {
			return err
		}
		key, member := store.Presence(v.ID, v.Actor.ID), v.Actor.Member
		if p.Away == nil {
			key.Overwrite(v.Unit, &beckon.Presence{At: v.Now})
			return v.Commit(ctx)
		}
		// Saying "I'm back" takes the app, and that mustn't count as being elsewhere.
		key.Delete(v.Unit)
		member.Away = *p.Away
		store.Member(v.ID, member.ID).Put(v.Unit, member)
		return v.Commit(ctx)
	})
}
