package notices

import (
	"context"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/channel"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// TurnOver tells a runner who is elsewhere that their agent has finished or failed. It says no more than the agent's state does.
func (s Service) TurnOver(ctx context.Context, ws, agentID string) error {
	scene := s.Scene(ws)
	if err := scene.Load(ctx, access.AgentKeys(ws, agentID)...); err != nil || scene.Agent(agentID) == nil {
		return err
	}
	agent := scene.Agent(agentID)
	memberKey, reachKey, projectKey := store.Member(ws, agent.RunnerID), store.Reach(ws, agent.RunnerID), store.Project(ws, agent.ProjectID)
	if err := scene.Load(ctx, memberKey, reachKey, projectKey); err != nil {
		return err
	}
	m, reach, project := memberKey.In(scene.Unit), reachKey.In(scene.Unit), projectKey.In(scene.Unit)
	what, over := map[beckon.AgentState]string{beckon.Idle: " has finished", beckon.Failed: " stopped with an error"}[agent.State]
	if over && m != nil && reach != nil && project != nil && !reach.Awake(scene.Now).After(scene.Now) {
		s.tell(ctx, ws, m, channel.Notice{Title: agent.Name + what, Text: project.Name, URL: s.link(ws, "/agents/"+agent.ID)}, reach.Destinations...)
	}
	return nil
}
