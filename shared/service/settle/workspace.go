package settle

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// settledAtOnce bounds the transactions that one call has under way.
const settledAtOnce = 8

// Rights follows a committed change to who may do what. It has tabs read everything again, ends the
// sockets of those who are out, closes the requests and messages that a switch has shut, and ends the
// agents of removed members. The epochs have made all that true already; this writes it down and tells.
func (s *Settler) Rights(ctx context.Context, workspaceID string) {
	s.Refresh(ctx, workspaceID)
	s.lost(ctx, s.settleAgents(ctx, workspaceID))
}

// Settings is Rights for a change that computers must hear of too, such as Agent chats or the cap on detail.
func (s *Settler) Settings(ctx context.Context, workspaceID string) {
	s.Rights(ctx, workspaceID)
	s.RingLater(ctx, workspaceID, "")()
}

// Refresh has every tab read everything again, and ends those whose credential no longer holds.
func (s *Settler) Refresh(ctx context.Context, workspaceID string) {
	s.pushToTabs(ctx, s.Scene(workspaceID), []beckon.Topic{beckon.Runners},
		func(*beckon.Socket) bool { return true },
		func(ctx context.Context, tab *beckon.Socket, actor beckon.Actor) ([]protocol.Frame, error) {
			return []protocol.Frame{{Type: protocol.FrameRefresh}}, s.followRole(ctx, tab, actor.Role)
		})
}

func (s *Settler) settleAgents(ctx context.Context, workspaceID string) error {
	scene := s.Scene(workspaceID)
	agents, err := store.OpenAgents(workspaceID).All(ctx, scene.Unit)
	if err != nil {
		return err
	}
	keys := []store.Addr{store.Workspace(workspaceID)}
	for _, agent := range agents {
		keys = append(append(keys, scene.AroundAgent(agent)...), access.RequestKeys(workspaceID, agent.Asked)...)
	}
	if err := scene.Load(ctx, keys...); err != nil {
		return err
	}
	var shut []string
	var group errgroup.Group
	group.SetLimit(settledAtOnce)
	for _, agent := range agents {
		t := scene.Target(agent)
		if t.Runner == nil || len(agent.Queue) > 0 {
			group.Go(func() error { return s.Agent(ctx, workspaceID, agent.ID) })
		}
		for _, id := range agent.Asked {
			if t.Request = store.Request(workspaceID, id).In(scene.Unit); t.Request != nil && t.Request.State.Pending() && t.ShutSince(t.Request.Began) != "" {
				shut = append(shut, id)
			}
		}
	}
	s.settleRequests(ctx, workspaceID, shut)
	return group.Wait()
}

func (s *Settler) settleRequests(ctx context.Context, workspaceID string, ids []string) {
	var group errgroup.Group
	group.SetLimit(settledAtOnce)
	for _, id := range ids {
		group.Go(func() error {
			_, err := s.Request(ctx, workspaceID, id)
			return err
		})
	}
	s.lost(ctx, group.Wait())
}

// Agent brings an open agent's record in line with the clock and the gates: its queue, its silence, and whether its runner is still a member.
func (s *Settler) Agent(ctx context.Context, workspaceID, id string) error {
	return store.Try(ctx, func() error {
		scene := s.Scene(workspaceID)
		if err := scene.Load(ctx, append(access.AgentKeys(workspaceID, id), store.Workspace(workspaceID))...); err != nil {
			return err
		}
		agent := store.OpenAgent(workspaceID, id).In(scene.Unit)
		if agent == nil {
			return nil
		}
		if err := scene.Load(ctx, append(scene.AroundAgent(agent), QueueKeys(scene, agent)...)...); err != nil {
			return err
		}
		c := s.Change(scene, scene.Target(agent))
		switch state := agent.StateAt(scene.Now); {
		case state == beckon.Ended || c.Target.Runner == nil:
			if err := c.End(ctx); err != nil {
				return err
			}
		case agent.CheckAt.After(scene.Now):
		case state == beckon.Offline:
			agent.CheckAt = agent.SeenAt.Add(beckon.EndedAfter)
			c.Show()
		default:
			agent.CheckAt = agent.SeenAt.Add(beckon.OfflineAfter)
			c.Save()
		}
		c.Queued()
		return c.Apply(ctx)
	})
}
