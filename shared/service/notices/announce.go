package notices

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/channel"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// A destination that fails is tried this many times for one request, this far apart.
const (
	maxTries   = 3
	retryPause = 30 * time.Second
)

// Request does what is due for a request: announces it while it is open, and afterwards says how it ended.
func (s Service) Request(ctx context.Context, ws, id string) error {
	var letters []*letter
	err := store.Try(ctx, func() error {
		scene, t, err := s.load(ctx, ws, id)
		switch r := t.Request; {
		case err != nil:
			return err
		case r == nil:
			store.Announcement(ws, id).Delete(scene.Unit)
			return scene.Commit(ctx)
		case r.State != beckon.Open:
			return s.conclude(ctx, scene, t)
		case r.AttendAt.IsZero() || r.AttendAt.After(scene.Now.Add(time.Second)):
			return nil
		}
		// Moving the request's time on claims this round, which the timer and the sweep may both have asked for.
		planned, err := s.plan(ctx, scene, t)
		if err != nil {
			return err
		}
		store.Request(ws, id).Put(scene.Unit, t.Request)
		if err = scene.Commit(ctx); err == nil {
			letters = planned
		}
		return err
	})
	if len(letters) == 0 {
		return err
	}
	return s.post(ctx, ws, id, letters)
}

// post sends the letters side by side, and writes them down as they arrive: one that isn't written down can't be
// given its outcome, and that mustn't wait for a slower service.
func (s Service) post(ctx context.Context, ws, id string, letters []*letter) error {
	arrived := make(chan *letter, len(letters))
	for _, l := range letters {
		go func() {
			s.send(ctx, &l.parcel)
			arrived <- l
		}()
	}
	var group errgroup.Group
	for left := len(letters); left > 0; {
		batch := []*letter{<-arrived}
		for len(arrived) > 0 {
			batch = append(batch, <-arrived)
		}
		left -= len(batch)
		open, err := s.record(ctx, ws, id, batch)
		group.Go(func() error {
			if open || err != nil {
				return err
			}
			// It closed while these were on their way.
			return s.Request(ctx, ws, id)
		})
	}
	return group.Wait()
}

// load returns a target with no request if there is none.
func (s Service) load(ctx context.Context, ws, id string) (*access.Scene, beckon.Target, error) {
	scene := s.Scene(ws)
	if err := scene.Load(ctx, store.Workspace(ws), store.Request(ws, id), store.Announcement(ws, id)); err != nil {
		return nil, beckon.Target{}, err
	}
	targets, err := scene.LoadRequests(ctx, []string{id})
	if len(targets) == 0 {
		return scene, beckon.Target{}, err
	}
	return scene, targets[0], nil
}

// letter is an announcement on its way.
type letter struct {
	parcel
	ref  string
	late bool
}

// plan returns what to send now, and sets the time of the request's next look.
func (s Service) plan(ctx context.Context, scene *access.Scene, t beckon.Target) (letters []*letter, err error) {
	r, now := t.Request, scene.Now
	r.AttendAt = time.Time{}
	if state, _ := r.StateAt(t, now); state != beckon.Open {
		return nil, nil
	}
	audience, err := audience(ctx, scene, t)
	if err != nil {
		return nil, err
	}
	sent, reminder := store.Announcement(scene.ID, r.ID).In(scene.Unit), r.ReminderAt()
	for _, reach := range audience {
		m := store.Member(scene.ID, reach.MemberID).In(scene.Unit)
		if m == nil || actor(m).May(beckon.Answering(r.Kind), t, now) != nil {
			continue
		}
		view, err := scene.RequestView(ctx, actor(m), t)
		if err != nil {
			return nil, err
		}
		free := later(reach.Awake(now), store.Presence(scene.ID, m.ID).In(scene.Unit).Until())
		for _, d := range reach.Destinations {
			before, at := sent.Delivery(m.ID, d.ID), firstTold(reach, t)
			if before.Late || before.Failures >= maxTries {
				continue
			}
			if len(before.Refs) > 0 {
				at = reminder
			}
			if at = later(at, later(free, d.NotBefore)); at.After(now) {
				r.AttendAt = sooner(r.AttendAt, at)
				continue
			}
			card := channel.Card{Request: view, URL: s.cardURL(scene.ID, r), Left: r.Deadline.Sub(now), Reminder: len(before.Refs) > 0}
			l := &letter{parcel: parcel{to: address(scene.ID, m, d)}, late: reminder.Before(now.Add(time.Minute))}
			l.send = func(ctx context.Context, sender channel.Sender) (err error) {
				l.ref, err = sender.Announce(ctx, l.to, card)
				return err
			}
			if letters, r.Announced = append(letters, l), true; !l.late {
				r.AttendAt = sooner(r.AttendAt, reminder)
			}
		}
	}
	return letters, nil
}

// audience returns the settings of those who want to hear of the request, with their members and presence loaded.
func audience(ctx context.Context, scene *access.Scene, t beckon.Target) (reaches []*beckon.Reach, err error) {
	if t.Remote() == beckon.RemoteTeam {
		reaches, err = store.Reaches(scene.ID).All(ctx, scene.Unit)
	} else {
		reaches = make([]*beckon.Reach, 1)
		reaches[0], err = store.Reach(scene.ID, t.Agent.RunnerID).Get(ctx, scene.Unit)
	}
	if err != nil {
		return nil, err
	}
	reaches = slices.DeleteFunc(reaches, func(r *beckon.Reach) bool { return r == nil || len(r.Destinations) == 0 || firstTold(r, t).IsZero() })
	var keys []store.Addr
	for _, reach := range reaches {
		keys = append(keys, store.Member(scene.ID, reach.MemberID), store.Presence(scene.ID, reach.MemberID))
	}
	return reaches, scene.Load(ctx, keys...)
}

// firstTold returns when the request becomes this member's business, or zero for never.
func firstTold(reach *beckon.Reach, t beckon.Target) time.Time {
	switch {
	case reach.All || reach.MemberID == t.Agent.RunnerID:
		return t.Request.CreatedAt
	case t.Project.EscalateMinutes > 0:
		return t.Request.CreatedAt.Add(time.Duration(t.Project.EscalateMinutes) * time.Minute)
	}
	return time.Time{}
}

// record writes down what was sent, has what wasn't tried again, and reports whether the request is still open.
func (s Service) record(ctx context.Context, ws, id string, letters []*letter) (bool, error) {
	return store.Retry(ctx, func() (bool, error) {
		u, key, requestKey := s.DB.Begin(), store.Announcement(ws, id), store.Request(ws, id)
		if err := u.Load(ctx, key, requestKey); err != nil || requestKey.In(u) == nil {
			return false, err
		}
		r, sent := requestKey.In(u), key.In(u)
		if sent == nil {
			sent = &beckon.Announcement{Deadline: r.Deadline}
		}
		var again time.Time
		for _, l := range letters {
			d := sent.Delivery(l.to.Member.ID, l.to.ID)
			switch wait, waiting := errors.AsType[channel.Wait](l.err); {
			case l.err == nil:
				if d.Late, d.Failures, d.Told = l.late, 0, ""; !slices.Contains(d.Refs, l.ref) {
					d.Refs = append(d.Refs, l.ref)
				}
			case waiting:
				again = sooner(again, s.Now().Add(time.Duration(wait)))
			case !errors.Is(l.err, channel.ErrGone):
				d.Failures++
				again = sooner(again, s.Now().Add(retryPause))
			}
			sent.Set(d)
		}
		if r.State == beckon.Open && !again.IsZero() {
			r.AttendAt = sooner(r.AttendAt, again)
			requestKey.Put(u, r)
		}
		key.Put(u, sent)
		if err := u.Commit(ctx); err != nil {
			return false, err
		}
		// Only a read after the write is sure to see a close whose own job found nothing to update.
		r, err := requestKey.Get(ctx, s.DB.Begin())
		return r != nil && r.State == beckon.Open, err
	})
}
