package requests

import (
	"context"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/service/settle"
	"github.com/beckon/beckon/shared/store"
)

// Collect tells an agent how its request stands, and gives it the answer if every gate has stayed open.
// It writes nothing for that, so a lost reply loses nothing: only the agent's confirmation makes it delivered.
func (s Service) Collect(ctx context.Context, caller access.Caller, id string, who protocol.Identity) (protocol.Progress, error) {
	ids, key := access.Locate(caller, who), store.Request(caller.WorkspaceID, id)
	needs := access.Reporting(caller, ids).Reading(key, store.Presence(caller.WorkspaceID, caller.Credential.MemberID))
	return store.Retry(ctx, func() (progress protocol.Progress, err error) {
		v, err := s.Enter(ctx, caller, needs)
		if err != nil {
			return progress, err
		}
		r, agent := key.In(v.Unit), v.Agent(ids.Agent)
		if r == nil || agent == nil || r.AgentID != agent.ID {
			return progress, beckon.Unknown("request")
		}
		return s.progress(ctx, s.Change(v.Scene, v.Target(agent)), r, who)
	})
}

func (s Service) progress(ctx context.Context, c *settle.Change, r *beckon.Request, who protocol.Identity) (protocol.Progress, error) {
	p := protocol.Progress{Standing: c.Standing(who), Deadline: r.Deadline, Again: r.Again, RunnerElsewhere: c.RunnerElsewhere()}
	if c.Target.Request = r; !c.CatchUp(r) && r.State == beckon.Answered {
		answer, err := entitledAnswer(ctx, c, r)
		if err != nil {
			return p, err
		}
		if answer == nil {
			c.Finish(r, beckon.Closed, beckon.WhyNotEntitled)
		} else {
			p.Answer, p.By = answer, new(c.Sender(r.Answer.Grant))
		}
	}
	p.State, p.Why = r.State, r.Why
	return p, c.Apply(ctx)
}

// entitledAnswer returns the request's answer, or nil if whoever gave it has at any time since lost the right to.
func entitledAnswer(ctx context.Context, c *settle.Change, r *beckon.Request) (*protocol.Answer, error) {
	given := r.Answer
	if err := c.Load(ctx, c.GrantKeys(given.Grant)...); err != nil || !c.Holds(given.Grant, beckon.Answering(r.Kind), c.Target) {
		return nil, err
	}
	// The whole answer was sealed, so nobody who can merely write to the table can make or alter one.
	return access.Unseal[protocol.Answer](ctx, c.Scene, c.Target.Agent, access.WordsLabel(c.ID, r), given.Words)
}
