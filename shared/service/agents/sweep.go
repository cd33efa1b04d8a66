package agents

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/store"
)

// One sweep takes this much, this many at a time. The next takes the rest.
const (
	sweepLimit  = 2000
	sweptAtOnce = 16
)

// Sweep does what has come due: agents gone silent, requests to announce or expire, members' errands, and what ended agents left behind.
func (s Service) Sweep(ctx context.Context) error {
	due, err := s.DB.Due(ctx, s.Now(), sweepLimit)
	var group errgroup.Group
	group.SetLimit(sweptAtOnce)
	for _, d := range due {
		group.Go(func() (err error) {
			switch d.Kind {
			case store.DueAgent:
				err = s.Agent(ctx, d.WorkspaceID, d.ID)
			case store.DueRequest:
				_, err = s.Attend(ctx, d.WorkspaceID, d.ID)
			case store.DueOutcome:
				err = s.Notify(ctx, beckon.Job{WorkspaceID: d.WorkspaceID, RequestID: d.ID})
			case store.DueErrand:
				err = s.Notify(ctx, beckon.Job{WorkspaceID: d.WorkspaceID, MemberID: d.ID})
			case store.DueRemains:
				err = store.Try(ctx, func() error { return s.purge(ctx, d.WorkspaceID, d.ID) })
			}
			return err
		})
	}
	return errors.Join(err, group.Wait())
}

// purge deletes a life's chat, its requests and its Work details, and last the note that it had any.
func (s Service) purge(ctx context.Context, ws, id string) error {
	u := s.DB.Begin()
	remains, err := store.Remains(ws, id).Get(ctx, u)
	if remains == nil {
		return err
	}
	for _, log := range []store.Log{store.Chat(ws, remains.AgentID, remains.Life), store.Work(ws, remains.AgentID, remains.Life)} {
		for more := true; more; {
			page, err := log.Entries().Page(ctx, u, store.Paging{Limit: store.MaxWrites / 2})
			if err != nil {
				return err
			}
			page.Delete(u)
			for _, entry := range page.Items {
				if entry.Kind == beckon.EntryRequest {
					store.Request(ws, entry.RequestID).Delete(u)
				}
			}
			if err := u.Commit(ctx); err != nil {
				return err
			}
			more = page.Next != ""
		}
	}
	store.Todos(ws, remains.AgentID, remains.Life).Delete(u)
	store.Remains(ws, id).Delete(u)
	return u.Commit(ctx)
}
