// Package sockets is the use cases about being connected: tickets, subscriptions, and whether a person is in the app.
package sockets

import (
	"cmp"
	"context"
	"net/url"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/service/settle"
	"github.com/beckon/beckon/shared/store"
)

// Service runs the use cases.
type Service struct{ *access.Gates }

const ticketLife = time.Minute

var (
	errBadTicket = beckon.Errorf(beckon.Unauthenticated, "bad_ticket", "This socket address has been used or has expired.")
	errNoTab     = beckon.Errorf(beckon.Refused, "not_a_tab", "Only a socket opened with a ticket can subscribe.")
)

// Ticket returns an address under socketURL that admits the caller once.
func (s Service) Ticket(ctx context.Context, caller access.Caller, socketURL string) (protocol.Ticket, error) {
	v, err := s.Enter(ctx, caller, access.PeopleAndScripts)
	if err != nil {
		return protocol.Ticket{}, err
	}
	secret := beckon.NewSecret()
	store.Ticket(beckon.HashSecret(secret)).Put(v.Unit, &beckon.Ticket{
		WorkspaceID: v.ID, MemberID: v.Actor.ID, Credential: caller.Credential, EndsAt: v.Now.Add(ticketLife),
	})
	return protocol.Ticket{URL: socketURL + "?" + url.Values{"ticket": {secret}}.Encode()}, v.Commit(ctx)
}

// OpenTab spends a ticket on a connection. It gets nothing until it subscribes.
func (s Service) OpenTab(ctx context.Context, connectionID, secret string) error {
	return store.Try(ctx, func() error {
		u, key, now := s.DB.Begin(), store.Ticket(beckon.HashSecret(secret)), s.Now().UTC()
		ticket, err := key.Get(ctx, u)
		if err != nil {
			return err
		}
		if ticket == nil || !now.Before(ticket.EndsAt) {
			return errBadTicket
		}
		key.Delete(u)
		store.Socket(connectionID).Overwrite(u, &beckon.Socket{
			ID: connectionID, WorkspaceID: ticket.WorkspaceID, OpenedAt: now, MemberID: ticket.MemberID, Credential: ticket.Credential,
		})
		return u.Commit(ctx)
	})
}

// Subscribe starts a tab's pushes, or changes what it watches.
func (s Service) Subscribe(ctx context.Context, connectionID string, watch *protocol.Watch) error {
	return store.Try(ctx, func() error {
		tab, err := store.Socket(connectionID).Get(ctx, s.DB.Begin())
		if err != nil {
			return err
		}
		if tab == nil || tab.AgentID != "" {
			return errNoTab
		}
		shown := cmp.Or(watch, &protocol.Watch{}).Agent
		v, err := s.Enter(ctx, access.Caller{Credential: tab.Credential, WorkspaceID: tab.WorkspaceID},
			access.PeopleAndScripts.Reading(store.Subscription(tab)).Reading(access.AgentKeys(tab.WorkspaceID, shown)...))
		if err != nil {
			return err
		}
		tab.Follow((*beckon.Watch)(watch), v.Agent(shown), v.Actor.Role)
		store.Subscribe(v.Unit, tab)
		return v.Commit(ctx)
	})
}

// OpenListener connects an agent to its doorbell. The agent need not have reported yet.
func (s Service) OpenListener(ctx context.Context, connectionID string, caller access.Caller, who protocol.Identity) error {
	return store.Try(ctx, func() error {
		v, err := s.Enter(ctx, caller, access.Reporters)
		if err != nil {
			return err
		}
		listener := &beckon.Socket{ID: connectionID, WorkspaceID: v.ID, OpenedAt: v.Now, AgentID: access.Locate(caller, who).Agent, KeyID: v.Actor.Key.ID, MemberID: v.Actor.ID}
		store.Socket(connectionID).Overwrite(v.Unit, listener)
		store.Subscription(listener).Overwrite(v.Unit, listener)
		return v.Commit(ctx)
	})
}

// Close forgets a connection.
func (s Service) Close(ctx context.Context, connectionID string) error {
	socket, err := store.Socket(connectionID).Get(ctx, s.DB.Begin())
	if socket == nil {
		return err
	}
	return settle.DropSocket(ctx, s.DB, socket)
}
