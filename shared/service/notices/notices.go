// Package notices is the use cases about telling people who are away from the app: whom, when, and their settings.
package notices

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"
	_ "time/tzdata" // Lambda's image has no zone files.

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/channel"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// Service runs the use cases.
type Service struct {
	*access.Gates
	Senders   map[string]channel.Sender
	Log       *slog.Logger
	PublicURL string
	// EmailFrom is empty in a deployment that sends no email.
	EmailFrom string
}

const (
	// sendTime bounds one call to a service.
	sendTime = 8 * time.Second
	// shortWait is the longest that a function sits out a service's request to slow down.
	shortWait = 5 * time.Second
)

// parcel is one message on its way, and then how that went.
type parcel struct {
	to   channel.To
	send func(context.Context, channel.Sender) error
	err  error
}

func address(ws string, m *beckon.Member, d beckon.Destination) channel.To {
	return channel.To{WorkspaceID: ws, Member: m, Destination: d}
}

func (s Service) link(ws, path string) string { return s.PublicURL + "/w/" + ws + path }

func (s Service) cardURL(ws string, r *beckon.Request) string {
	return s.link(ws, "/requests/"+r.ID)
}

// dispatch sends all at once, so that a slow service delays no other.
func (s Service) dispatch(ctx context.Context, parcels []*parcel) {
	var group sync.WaitGroup
	for _, p := range parcels {
		group.Go(func() { s.send(ctx, p) })
	}
	group.Wait()
}

// send delivers a parcel, and writes down what it learns of the destination.
func (s Service) send(ctx context.Context, p *parcel) {
	p.err = s.deliver(ctx, p)
	if err := s.note(ctx, p); err != nil {
		s.Log.WarnContext(ctx, "a channel's state wasn't saved", "error", err)
	}
}

func (s Service) deliver(ctx context.Context, p *parcel) error {
	sender := s.Senders[p.to.Kind]
	if sender == nil {
		return channel.Failure("This version of Beckon doesn't know this kind of channel.")
	}
	err := error(channel.Wait(p.to.NotBefore.Sub(s.Now())))
	for range 2 {
		wait, waiting := errors.AsType[channel.Wait](err)
		if !waiting || time.Duration(wait) > shortWait {
			break
		}
		time.Sleep(time.Duration(wait))
		sendCtx, cancel := context.WithTimeout(ctx, sendTime)
		err = p.send(sendCtx, sender)
		cancel()
	}
	return err
}

// note drops a destination that is gone, and keeps the state that its row shows.
func (s Service) note(ctx context.Context, p *parcel) error {
	if p.err == nil && p.to.Failures == 0 {
		return nil
	}
	return store.Try(ctx, func() error {
		u, key := s.DB.Begin(), store.Reach(p.to.WorkspaceID, p.to.Member.ID)
		reach, err := key.Get(ctx, u)
		if reach == nil || reach.Destination(p.to.ID) == nil {
			return err
		}
		d := reach.Destination(p.to.ID)
		switch wait, waiting := errors.AsType[channel.Wait](p.err); {
		case p.err == nil:
			d.Failures, d.Problem = 0, ""
		case errors.Is(p.err, channel.ErrGone):
			reach.Drop(d.ID)
		case waiting:
			d.NotBefore = s.Now().Add(time.Duration(wait))
		default:
			d.Failures, d.Problem = d.Failures+1, s.problem(ctx, p.err)
		}
		key.Put(u, reach)
		return u.Commit(ctx)
	})
}

// problem words a failure for its person.
func (s Service) problem(ctx context.Context, err error) string {
	if failure, ok := errors.AsType[channel.Failure](err); ok {
		return string(failure)
	}
	s.Log.WarnContext(ctx, "a notification wasn't sent", "error", err)
	return "The last message couldn't be sent."
}

// tell sends a notice to each of these destinations.
func (s Service) tell(ctx context.Context, ws string, m *beckon.Member, notice channel.Notice, destinations ...beckon.Destination) []*parcel {
	parcels := make([]*parcel, len(destinations))
	for i, d := range destinations {
		to := address(ws, m, d)
		parcels[i] = &parcel{to: to, send: func(ctx context.Context, sender channel.Sender) error { return sender.Notify(ctx, to, notice) }}
	}
	s.dispatch(ctx, parcels)
	return parcels
}

// actor is a member as a notification finds them, relying on their latest sign-in.
func actor(m *beckon.Member) beckon.Actor { return beckon.Actor{Member: m, Since: m.SignedInAt} }

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// sooner treats zero as never.
func sooner(a, b time.Time) time.Time {
	if a.IsZero() || (!b.IsZero() && b.Before(a)) {
		return b
	}
	return a
}
