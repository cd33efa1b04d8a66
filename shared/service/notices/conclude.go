package notices

import (
	"context"
	"errors"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/channel"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// conclude updates a closed request's announcements, once for each outcome.
func (s Service) conclude(ctx context.Context, scene *access.Scene, t beckon.Target) error {
	r, key := t.Request, store.Announcement(scene.ID, t.Request.ID)
	sent, state := key.In(scene.Unit), r.State
	if state == beckon.Delivered {
		state = beckon.Answered
	}
	if sent == nil {
		return nil
	}
	var keys []store.Addr
	for _, d := range sent.Deliveries {
		keys = append(keys, store.Member(scene.ID, d.MemberID), store.Reach(scene.ID, d.MemberID))
	}
	if err := scene.Load(ctx, keys...); err != nil {
		return err
	}
	var parcels []*parcel
	for i, d := range sent.Deliveries {
		sent.Deliveries[i].Told = state
		m, reach := store.Member(scene.ID, d.MemberID).In(scene.Unit), store.Reach(scene.ID, d.MemberID).In(scene.Unit)
		if d.Told == state || m == nil || reach == nil || reach.Destination(d.DestinationID) == nil {
			continue
		}
		view, err := scene.RequestView(ctx, actor(m), t)
		if err != nil {
			return err
		}
		to, card := address(scene.ID, m, *reach.Destination(d.DestinationID)), channel.Card{Request: view, URL: s.cardURL(scene.ID, r), Outcome: outcome(r)}
		if !scene.Reads(actor(m), t) {
			card.Answer, card.Outcome = nil, "No longer waiting."
		}
		for _, ref := range d.Refs {
			parcels = append(parcels, &parcel{to: to, send: func(ctx context.Context, sender channel.Sender) error { return sender.Update(ctx, to, ref, card) }})
		}
	}
	sent.RetryAt = time.Time{}
	key.Put(scene.Unit, sent)
	if err := scene.Commit(ctx); err != nil {
		return err
	}
	s.dispatch(ctx, parcels)
	return s.postpone(ctx, key, parcels)
}

// postpone leaves to the sweep the outcomes that a service asked to wait with, or failed to take.
func (s Service) postpone(ctx context.Context, key store.Key[beckon.Announcement], parcels []*parcel) error {
	return store.Try(ctx, func() error {
		u := s.DB.Begin()
		for _, p := range parcels {
			if p.err == nil || errors.Is(p.err, channel.ErrGone) {
				continue
			}
			sent, err := key.Get(ctx, u)
			if sent == nil {
				return err
			}
			d := sent.Delivery(p.to.Member.ID, p.to.ID)
			wait, waiting := errors.AsType[channel.Wait](p.err)
			if !waiting {
				d.Failures, wait = d.Failures+1, channel.Wait(retryPause)
			}
			if waiting || d.Failures < maxTries {
				d.Told, sent.RetryAt = "", sooner(sent.RetryAt, s.Now().Add(time.Duration(wait)))
			}
			sent.Set(d)
			key.Put(u, sent)
		}
		return u.Commit(ctx)
	})
}

func outcome(r *beckon.Request) string {
	switch {
	case r.State == beckon.Expired:
		return "Expired. The agent's own prompt has taken over."
	case r.State == beckon.Closed:
		return "Closed. It can be answered only in the terminal."
	case r.Why == beckon.WhyTerminalAllowed:
		return "Allowed in the terminal."
	case r.Why == beckon.WhyTerminalDenied:
		return "Denied in the terminal."
	case r.Why == beckon.WhyTerminal:
		return "Answered in the terminal."
	case r.State == beckon.MovedOn || r.Answer == nil:
		return "The agent has moved on."
	case r.Answer.Decision == beckon.Allow:
		return "Allowed by " + r.Answer.Grant.Name + "."
	case r.Answer.Decision == beckon.Deny:
		return "Denied by " + r.Answer.Grant.Name + "."
	}
	return "Answered by " + r.Answer.Grant.Name + "."
}
