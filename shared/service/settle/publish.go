package settle

import (
	"context"
	"slices"
	"sync"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// Publish tells of a committed change. It returns only when done, since a function is frozen once its handler returns.
func (c *Change) Publish(ctx context.Context) {
	s := c.settler
	var group sync.WaitGroup
	if c.ring {
		group.Go(func() { s.RingLater(ctx, c.ID, c.Target.Agent.ID)() })
	}
	for _, id := range c.concluded {
		group.Go(func() { s.lost(ctx, s.Notify(ctx, beckon.Job{WorkspaceID: c.ID, RequestID: id})) })
	}
	if c.turnOver && c.Target.Workspace.Notifies && c.Target.Runner != nil {
		group.Go(func() { s.lost(ctx, c.tellOfTurn(ctx)) })
	}
	if c.shown || c.todos || len(c.requests) > 0 || len(c.entries) > 0 {
		s.pushToTabs(ctx, c.Scene, c.topics(), c.concerns, c.framesFor)
	}
	group.Wait()
	for range c.expired {
		s.Metrics.Expired(ctx)
	}
	s.settleRequests(ctx, c.ID, c.orphans)
	if c.narrowed {
		s.Rights(ctx, c.ID)
	}
}

// watching reports whether the tab has this agent's chat open.
func (c *Change) watching(tab *beckon.Socket) bool {
	return tab.Watch == nil || tab.Watch.Agent == c.Target.Agent.ID
}

// listing reports whether the tab shows this agent's state.
func (c *Change) listing(tab *beckon.Socket) bool {
	agent := c.Target.Agent
	return c.watching(tab) || tab.MemberID == agent.RunnerID || tab.Watch.Everyone || slices.Contains(tab.Watch.Projects, agent.ProjectID)
}

// topics are where the tabs are that the change may concern.
func (c *Change) topics() []beckon.Topic {
	agent := c.Target.Agent
	topics := []beckon.Topic{beckon.RunnerTopic(agent.RunnerID), beckon.EveryAgent}
	if c.shown {
		topics = append(topics, beckon.ProjectTopic(agent.ProjectID))
	}
	if c.asksTeam() {
		topics = append(topics, beckon.TeamRequests)
		for _, id := range agent.Collaborators {
			topics = append(topics, beckon.RunnerTopic(id))
		}
	}
	return topics
}

func (c *Change) asksTeam() bool {
	return slices.ContainsFunc(c.requests, func(r *beckon.Request) bool { return c.about(r).Remote() == beckon.RemoteTeam })
}

// concerns picks the tabs whose rights are worth reading.
func (c *Change) concerns(tab *beckon.Socket) bool {
	mayRead := tab.MemberID == c.Target.Agent.RunnerID || c.Target.Remote() == beckon.RemoteTeam || c.asksTeam()
	return (c.shown && c.listing(tab)) || (mayRead && (len(c.requests) > 0 || c.watching(tab)))
}

func (c *Change) framesFor(ctx context.Context, tab *beckon.Socket, actor beckon.Actor) ([]protocol.Frame, error) {
	var frames []protocol.Frame
	for _, r := range c.requests {
		if t := c.about(r); !r.IsTombstone() && c.Reads(actor, t) {
			view, err := c.RequestView(ctx, actor, t)
			if err != nil {
				return nil, err
			}
			frames = append(frames, protocol.Frame{Type: protocol.FrameRequest, Request: &view})
		}
	}
	if c.shown && (c.listing(tab) || len(frames) > 0) {
		view := c.AgentView(actor, c.Target)
		frames = append(frames, protocol.Frame{Type: protocol.FrameAgent, Agent: &view})
	}
	if !c.watching(tab) || !c.Reads(actor, c.Target) {
		return frames, nil
	}
	for _, e := range c.entries {
		view, err := c.EntryView(ctx, actor, c.Target, c.Chat(), e)
		if err != nil {
			return nil, err
		}
		if view != nil {
			frames = append(frames, protocol.Frame{Type: protocol.FrameEntry, Entry: view})
		}
	}
	if c.todos {
		view, err := c.TodosView(ctx, actor, c.Target)
		return append(frames, protocol.Frame{Type: protocol.FrameTodos, Todos: &view}), err
	}
	return frames, nil
}
