// Package chat is the use cases about an agent's chat: reading it, and sending it messages.
package chat

import (
	"context"
	"slices"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/service/settle"
	"github.com/beckon/beckon/shared/store"
)

// Service runs the use cases.
type Service struct{ *settle.Settler }

// Entries is a page of a chat.
type Entries = protocol.List[protocol.Entry]

// Read returns a page of the agent's chat, oldest first within the page whichever end it is read from.
func (s Service) Read(ctx context.Context, caller access.Caller, agentID string, p store.Paging) (Entries, error) {
	v, t, err := s.enterToRead(ctx, caller, agentID)
	if err != nil {
		return Entries{}, err
	}
	list, err := readLog(ctx, v, t, store.Chat(v.ID, agentID, t.Agent.Life), p)
	if err != nil {
		return list, err
	}
	var ids []string
	for _, entry := range list.Items {
		if entry.RequestID != "" {
			ids = append(ids, entry.RequestID)
		}
	}
	targets, err := v.LoadRequests(ctx, ids)
	if err != nil {
		return list, err
	}
	requests, err := v.RequestViews(ctx, v.Actor, targets)
	for i, entry := range list.Items {
		if at := slices.IndexFunc(requests, func(r protocol.Request) bool { return r.ID == entry.RequestID }); at >= 0 {
			list.Items[i].Request = &requests[at]
		}
	}
	return list, err
}

// Work returns a page of the agent's Work details: none while its project has them off.
func (s Service) Work(ctx context.Context, caller access.Caller, agentID string, p store.Paging) (Entries, error) {
	v, t, err := s.enterToRead(ctx, caller, agentID)
	if err != nil || !t.Project.WorkDetails {
		return access.List[protocol.Entry](nil, ""), err
	}
	return readLog(ctx, v, t, store.Work(v.ID, agentID, t.Agent.Life), p)
}

// Todos returns the agent's list.
func (s Service) Todos(ctx context.Context, caller access.Caller, agentID string) (protocol.Todos, error) {
	v, t, err := s.enterToRead(ctx, caller, agentID)
	if err != nil {
		return protocol.Todos{}, err
	}
	if err := v.Load(ctx, store.Todos(v.ID, agentID, t.Agent.Life)); err != nil {
		return protocol.Todos{}, err
	}
	return v.TodosView(ctx, v.Actor, t)
}

func (s Service) enterToRead(ctx context.Context, caller access.Caller, agentID string) (*access.Visit, beckon.Target, error) {
	v, t, err := s.EnterAgent(ctx, caller, agentID, access.PeopleAndScripts)
	if err != nil {
		return nil, t, err
	}
	return v, t, v.May(beckon.Read, t)
}

func readLog(ctx context.Context, v *access.Visit, t beckon.Target, log store.Log, p store.Paging) (Entries, error) {
	var views []protocol.Entry
	for more := t.Agent.State != beckon.Ended; more; more = len(views) == 0 && p.Cursor != "" {
		page, err := log.Entries().Page(ctx, v.Unit, p)
		if err != nil {
			return Entries{}, err
		}
		p.Cursor = page.Next
		for _, entry := range page.Items {
			view, err := v.EntryView(ctx, v.Actor, t, log, entry)
			switch {
			case err != nil:
				return Entries{}, err
			case view != nil:
				views = append(views, *view)
			case p.Descending:
				// This entry was erased, and so was all before it.
				p.Cursor = ""
			}
		}
	}
	if p.Descending {
		slices.Reverse(views)
	}
	if t.Agent.State == beckon.Ended {
		p.Cursor = ""
	}
	return access.List(views, p.Cursor), nil
}
