package access

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/store"
)

// The views below are the only way that agents, requests and chats reach a person, by HTTP or by socket.
// Each asks the gates itself, so a use case that forgot to would still leak nothing.

// Reads reports whether the actor may see the target's content.
func (s *Scene) Reads(a beckon.Actor, t beckon.Target) bool {
	return a.May(beckon.Read, t, s.Now) == nil
}

func refusal(err error) *protocol.Refusal {
	if e := beckon.AsError(err); e != nil {
		return &protocol.Refusal{Code: e.Code, Detail: e.Message, Next: e.Next}
	}
	return nil
}

// AgentView returns the agent as the actor may see it.
func (s *Scene) AgentView(a beckon.Actor, t beckon.Target) protocol.Agent {
	agent := t.Agent
	view := protocol.Agent{
		ID: agent.ID, Version: agent.Version, Name: agent.Name, Kind: agent.Kind, State: agent.StateAt(s.Now),
		ProjectID: t.Project.ID, Project: t.Project.Name, RunnerID: agent.RunnerID, Runner: t.RunnerName(),
		MayRead: s.Reads(a, t), Refusal: refusal(a.May(beckon.Act, t, s.Now)),
	}
	if !view.MayRead && a.ID != agent.RunnerID {
		return view
	}
	view.Life, view.Branch, view.Remote, view.Abilities = agent.Life, agent.Branch, t.Remote(), agent.Abilities
	view.RepliedAt, view.Collaborators, view.WorkDetails = agent.RepliedAt, agent.Collaborators, t.Project.WorkDetails
	view.Mode, view.OwnMode, view.Unattended, view.Profile = t.Mode(), agent.OwnMode, agent.Unattended, agent.Profile
	view.Void = (view.Mode.Loosens(beckon.ModeAgent) && !agent.ModeBy.Stands(t.Runner)) || (!agent.Allow.IsEmpty() && !agent.AllowBy.Stands(t.Runner))
	if !agent.Allow.IsEmpty() {
		view.Allow = new(agent.Allow.Shown())
	}
	view.Reason, view.Since = agent.Reason, agent.Since
	if view.State != agent.State {
		view.Reason, view.Since = "", agent.SeenAt
	}
	if t.Computer != nil {
		view.ComputerID, view.Computer = t.Computer.ID, t.Computer.Label
	}
	return view
}

// RequestView returns the target's request as the actor may see it: with no content unless they may read it.
func (s *Scene) RequestView(ctx context.Context, a beckon.Actor, t beckon.Target) (protocol.Request, error) {
	r := t.Request
	view := protocol.Request{
		ID: r.ID, Version: r.Version, AgentID: r.AgentID, Agent: t.Agent.Name, ProjectID: t.Project.ID, Project: t.Project.Name,
		Kind: r.Kind, Complete: r.Complete, CreatedAt: r.CreatedAt, Deadline: r.Deadline,
		Own: a.ID == r.RunnerID, Refusal: refusal(a.May(beckon.Answering(r.Kind), t, s.Now)),
	}
	view.State, view.Why = r.StateAt(t, s.Now)
	view.MayAskAgain = view.Refusal == nil && r.MayAskAgain(t, s.Now)
	if given := r.Answer; given != nil {
		view.Answer = &protocol.Given{
			Decision: given.Decision, Scope: given.Scope, At: given.At,
			ByID: given.Grant.MemberID, By: given.Grant.Name, Via: given.Grant.Via,
		}
	}
	if !s.Reads(a, t) {
		return view, nil
	}
	view.Branch = t.Agent.Branch
	var err error
	if view.Kept, err = Unseal[protocol.Kept](ctx, s, t.Agent, KeptLabel(s.ID, r), r.Kept); err != nil || view.State != beckon.Open {
		return view, err
	}
	if view.Call, err = s.Call(ctx, t); view.Call != nil {
		view.Summary = view.Call.Headline()
	}
	return view, err
}

// maxViewBytes keeps a list of requests, with a page of chat round it, within the 6 MB that a function
// may return, although quoting the reply as that function's response can double it.
const maxViewBytes = 3 << 19

// RequestViews returns those of the requests that the actor may read. Past maxViewBytes of content the rest come without theirs.
func (s *Scene) RequestViews(ctx context.Context, a beckon.Actor, targets []beckon.Target) ([]protocol.Request, error) {
	views, size := []protocol.Request{}, 0
	for _, t := range targets {
		if !s.Reads(a, t) {
			continue
		}
		view, err := s.RequestView(ctx, a, t)
		if err != nil {
			return nil, err
		}
		if view.Call != nil {
			if size += len(store.Content(s.ID, t.Request).In(s.Unit).Sealed); size > maxViewBytes {
				view.Call = nil
			}
		}
		views = append(views, view)
	}
	return views, nil
}

// EntryID names an entry for good: numbers start again with each life.
func EntryID(a *beckon.Agent, n int64) string { return fmt.Sprintf("%d-%s", n, a.Life) }

// ParseEntryID returns the number and the life in an entry's id. The number is 0 if it is no such id.
func ParseEntryID(id string) (n int64, life string) {
	number, life, _ := strings.Cut(id, "-")
	n, _ = strconv.ParseInt(number, 10, 64)
	return n, life
}

// EntryView returns an entry of this log, or nil if the actor may not read it or it has been erased.
func (s *Scene) EntryView(ctx context.Context, a beckon.Actor, t beckon.Target, log store.Log, e *beckon.Entry) (*protocol.Entry, error) {
	if !s.Reads(a, t) || e.Began.Workspace != t.Workspace.Epoch || t.Agent.State == beckon.Ended {
		return nil, nil
	}
	view := &protocol.Entry{
		ID: EntryID(t.Agent, e.N), Version: e.Version, AgentID: t.Agent.ID, Life: t.Agent.Life,
		N: e.N, Kind: e.Kind, At: e.At, Note: e.Note, Count: e.Count, RequestID: e.RequestID,
	}
	if m := e.Message; m != nil {
		view.State, view.ByID, view.By = e.MessageStateAt(t, s.Now), m.Grant.MemberID, m.Grant.Name
	}
	_, err := s.Box(t.Agent).Open(ctx, log.Entry(e.N).String(), e.Sealed, &view.Text)
	return view, err
}

// TodosView returns the agent's todos, which must be loaded: none if the actor may not read them.
func (s *Scene) TodosView(ctx context.Context, a beckon.Actor, t beckon.Target) (protocol.Todos, error) {
	view := protocol.Todos{AgentID: t.Agent.ID, Life: t.Agent.Life, Items: []protocol.Todo{}}
	key := store.Todos(s.ID, t.Agent.ID, t.Agent.Life)
	list := key.In(s.Unit)
	if list == nil || !s.Reads(a, t) {
		return view, nil
	}
	view.Version = list.Version
	_, err := s.Box(t.Agent).Open(ctx, key.String(), list.Sealed, &view.Items)
	return view, err
}

// List returns a page as the API spells it.
func List[T any](items []T, next string) protocol.List[T] {
	list := protocol.List[T]{Items: items}
	if items == nil {
		list.Items = []T{}
	}
	if next != "" {
		list.Next = &next
	}
	return list
}
