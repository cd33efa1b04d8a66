package requests

import (
	"context"
	"slices"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// Get returns one request. Its runner can always see what became of it, though not always what it said.
func (s Service) Get(ctx context.Context, caller access.Caller, id string) (protocol.Request, error) {
	v, t, err := s.EnterRequest(ctx, caller, id, access.PeopleAndScripts)
	if err != nil {
		return protocol.Request{}, err
	}
	if err := v.May(beckon.Read, t); err != nil && (v.Actor.ID != t.Request.RunnerID || t.Remote().AllowsAnswers()) {
		return protocol.Request{}, err
	}
	return v.RequestView(ctx, v.Actor, t)
}

// Open returns a page of the open requests that the caller may read: one agent's, or all if agentID is empty.
func (s Service) Open(ctx context.Context, caller access.Caller, agentID string, p store.Paging) (protocol.List[protocol.Request], error) {
	return s.list(ctx, caller, p, func(v *access.Visit, p store.Paging) (ids []string, next string, err error) {
		page, err := store.Contents(v.ID, agentID).Page(ctx, v.Unit, p)
		for _, content := range page.Items {
			ids = append(ids, content.RequestID)
		}
		return ids, page.Next, err
	}, func(r protocol.Request) bool { return r.State == beckon.Open })
}

// Recent returns a page of the last day's requests that needed the caller, newest first.
func (s Service) Recent(ctx context.Context, caller access.Caller, agentID string, p store.Paging) (protocol.List[protocol.Request], error) {
	list, err := s.list(ctx, caller, p, func(v *access.Visit, p store.Paging) (ids []string, next string, err error) {
		page, err := store.Inbox(ctx, v.Unit, v.ID, v.Actor.ID, p)
		for _, row := range page.Items {
			if !v.Now.Before(row.Expires()) {
				return ids, "", err
			}
			ids = append(ids, row.RequestID)
		}
		return ids, page.Next, err
	}, func(r protocol.Request) bool { return agentID == "" || r.AgentID == agentID })
	for i := range list.Items {
		// The Inbox's closed rows hold no content, not even what the chat keeps.
		if list.Items[i].State != beckon.Open {
			list.Items[i].Kept = nil
		}
	}
	return list, err
}

// maxEmptyPages bounds how far one call reads past requests that the caller may not see.
const maxEmptyPages = 10

type pager func(*access.Visit, store.Paging) (ids []string, next string, err error)

func (s Service) list(ctx context.Context, caller access.Caller, p store.Paging, page pager, keep func(protocol.Request) bool) (list protocol.List[protocol.Request], err error) {
	v, err := s.Enter(ctx, caller, access.PeopleAndScripts)
	if err != nil {
		return list, err
	}
	for range maxEmptyPages {
		ids, next, err := page(v, p)
		if err != nil {
			return list, err
		}
		targets, err := v.LoadRequests(ctx, ids)
		if err != nil {
			return list, err
		}
		views, err := v.RequestViews(ctx, v.Actor, targets)
		if err != nil {
			return list, err
		}
		list = access.List(slices.DeleteFunc(views, func(r protocol.Request) bool { return !keep(r) }), next)
		if p.Cursor = next; next == "" || len(list.Items) > 0 {
			break
		}
	}
	return list, nil
}
