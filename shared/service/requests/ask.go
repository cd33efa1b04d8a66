// Package requests is the use cases about requests: raising, reading, answering, collecting and expiring them.
package requests

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/service/settle"
	"github.com/beckon/beckon/shared/store"
)

// Service runs the use cases.
type Service struct{ *settle.Settler }

// StartTimer starts the state machine for a request. Only the function that raises requests links one.
type StartTimer func(ctx context.Context, workspaceID string, r *beckon.Request) error

// Ask raises a request. Under an id that is known it raises nothing, and finishes whatever the first try left undone.
func (s Service) Ask(ctx context.Context, caller access.Caller, ask protocol.Ask, startTimer StartTimer) (protocol.Progress, error) {
	ws, key := caller.WorkspaceID, store.Request(caller.WorkspaceID, ask.ID)
	return store.Retry(ctx, func() (progress protocol.Progress, err error) {
		c, err := s.Arrive(ctx, caller, ask.Agent, key, store.Presence(ws, caller.Credential.MemberID))
		if err != nil {
			return progress, err
		}
		var refusal error
		switch r := key.In(c.Unit); {
		case r != nil && r.AgentID != c.Target.Agent.ID:
			return progress, beckon.Errorf(beckon.Conflict, "id_taken", "Another agent's request has this id.")
		case r != nil:
			if err := c.Load(ctx, c.AroundRequest(r)...); err != nil {
				return progress, err
			}
			c.Tell(r)
		case !c.Lives(ask.Agent.Life):
			return progress, beckon.ErrAgentEnded
		default:
			if automatic, err := s.answerByRule(ctx, c, ask); automatic != nil || err != nil {
				return *cmp.Or(automatic, &progress), err
			}
			// Refused or not, the agent is waiting for someone, and that much is shown.
			c.Move(ask.Seq, beckon.NeedsYou, ask.Call.Kind)
			if refusal = raise(ctx, c, ask); refusal != nil && beckon.AsError(refusal) == nil {
				return progress, refusal
			}
		}
		if err := c.Commit(ctx); err != nil {
			return progress, err
		}
		r := key.In(c.Unit)
		var group sync.WaitGroup
		if r != nil && r.State == beckon.Open && r.NeedsTimer() {
			group.Go(func() {
				if err := startTimer(ctx, ws, r); err != nil {
					s.Log.WarnContext(ctx, "the sweep will expire a request that has no timer", "request", r.ID, "error", err)
				}
			})
		}
		c.Publish(ctx)
		group.Wait()
		if refusal != nil {
			return progress, refusal
		}
		return s.progress(ctx, s.Change(c.Scene, c.Target), r, ask.Agent)
	})
}

// raise stages a new request. It refuses one before staging anything of it.
func raise(ctx context.Context, c *settle.Change, ask protocol.Ask) error {
	t, agent := c.Target, c.Target.Agent
	if err := t.Accepts(); err != nil {
		return err
	}
	call := ask.Call.Within(t.Workspace.MaxDetail)
	if err := call.Check(); err != nil {
		return err
	}
	if err := makeRoom(ctx, c); err != nil {
		return err
	}
	wait := call.Kind.LongestWait()
	if agent.Unattended {
		wait = beckon.MaxUnattendedWait
	}
	if ask.WaitSeconds > 0 {
		wait = min(wait, time.Duration(ask.WaitSeconds)*time.Second)
	}
	r := &beckon.Request{
		ID: ask.ID, AgentID: agent.ID, Life: agent.Life, RunnerID: agent.RunnerID, ProjectID: agent.ProjectID, ComputerID: agent.ComputerID,
		Remote: t.Remote(), Kind: call.Kind, Complete: call.Complete(), Began: t.Epochs(), Lingers: ask.Lingers,
		// Step Functions waits to a whole second.
		State: beckon.Open, CreatedAt: c.Now, Deadline: c.Now.Add(wait).Truncate(time.Second),
	}
	var err error
	if r.Kept, err = c.Seal(ctx, access.KeptLabel(c.ID, r), call.Kept(nil)); err != nil {
		return err
	}
	if ask.HidesPrompt && !ask.TerminalIdle && !agent.Unattended && !c.RunnerElsewhere() {
		r.Finish(beckon.MovedOn, beckon.WhyHandedOver)
	} else {
		key, content := store.Content(c.ID, r), &beckon.Content{RequestID: r.ID, Deadline: r.Deadline}
		if content.Sealed, err = c.Seal(ctx, key.String(), call); err != nil {
			return err
		}
		key.Put(c.Unit, content)
		if t.Workspace.Notifies {
			r.PlanNotice(c.Presence())
		}
		store.AddToInbox(c.Unit, c.ID, r)
		agent.Asked = append(agent.Asked, r.ID)
	}
	c.SaveRequest(r, "")
	return c.Append(ctx, &beckon.Entry{Kind: beckon.EntryRequest, RequestID: r.ID}, "")
}

// makeRoom reads the agent's requests only when it may be at its limit.
func makeRoom(ctx context.Context, c *settle.Change) error {
	agent := c.Target.Agent
	if len(agent.Asked) < beckon.MaxOpenRequests {
		return nil
	}
	if err := c.Load(ctx, access.RequestKeys(c.ID, agent.Asked)...); err != nil {
		return err
	}
	if agent.Asked = c.StillOpen(); len(agent.Asked) >= beckon.MaxOpenRequests {
		return beckon.Errorf(beckon.OverLimit, "too_many_requests", "This agent has its limit of %d open requests.", beckon.MaxOpenRequests)
	}
	return nil
}
