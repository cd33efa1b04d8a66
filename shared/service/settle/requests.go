package settle

import (
	"context"
	"slices"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/store"
)

// about returns the change's target, for one of its agent's requests.
func (c *Change) about(r *beckon.Request) beckon.Target {
	t := c.Target
	t.Request = r
	return t
}

// SaveRequest has the request written and pushed. If it was open and no longer is, its content goes in the same transaction.
func (c *Change) SaveRequest(r *beckon.Request, was beckon.RequestState) {
	store.Request(c.ID, r.ID).Put(c.Unit, r)
	if was == beckon.Open && r.State != beckon.Open {
		store.Content(c.ID, r).Delete(c.Unit)
	}
	if was.Pending() && r.State == beckon.Expired {
		c.expired++
	}
	if r.Announced && r.State != was && (was != beckon.Answered || r.State != beckon.Delivered) {
		c.concluded = appendOnce(c.concluded, r.ID)
	}
	c.Tell(r)
}

// Tell has the request pushed as it is.
func (c *Change) Tell(r *beckon.Request) { c.requests = appendOnce(c.requests, r) }

// Finish ends the wait for a request.
func (c *Change) Finish(r *beckon.Request, state beckon.RequestState, why beckon.Why) {
	was := r.State
	r.Finish(state, why)
	c.SaveRequest(r, was)
}

// CatchUp writes down what the clock or a shut gate has done to the request, and reports whether there was anything.
func (c *Change) CatchUp(r *beckon.Request) bool {
	state, why := r.StateAt(c.about(r), c.Now)
	if state == r.State {
		return false
	}
	c.Finish(r, state, why)
	return true
}

// Forget drops a request from those that the agent may still have open.
func (c *Change) Forget(requestID string) {
	if agent := c.Target.Agent; slices.Contains(agent.Asked, requestID) {
		agent.Asked = slices.DeleteFunc(agent.Asked, func(id string) bool { return id == requestID })
		c.Save()
	}
}

// StillOpen returns the ids of the agent's requests that it is waiting on. They must be loaded.
func (c *Change) StillOpen() []string {
	return slices.DeleteFunc(slices.Clone(c.Target.Agent.Asked), func(id string) bool {
		r := store.Request(c.ID, id).In(c.Unit)
		if r == nil {
			return true
		}
		state, _ := r.StateAt(c.about(r), c.Now)
		return state != beckon.Open
	})
}

// Request brings one request's record in line with the clock and the gates, and returns it. It returns nil if there is none.
func (s *Settler) Request(ctx context.Context, workspaceID, id string) (*beckon.Request, error) {
	return s.request(ctx, workspaceID, id, false)
}

// Attend is Request for the timer and the sweep: one that is due an announcement goes to the notify function.
func (s *Settler) Attend(ctx context.Context, workspaceID, id string) (*beckon.Request, error) {
	return s.request(ctx, workspaceID, id, true)
}

func (s *Settler) request(ctx context.Context, workspaceID, id string, announce bool) (*beckon.Request, error) {
	return store.Retry(ctx, func() (*beckon.Request, error) {
		scene, key := s.Scene(workspaceID), store.Request(workspaceID, id)
		if err := scene.Load(ctx, key, store.Workspace(workspaceID)); err != nil {
			return nil, err
		}
		r := key.In(scene.Unit)
		if r == nil || !r.State.Pending() {
			return r, nil
		}
		if announce && !scene.Now.Before(r.Due()) && scene.Now.Before(r.Deadline) {
			return r, s.Notify(ctx, beckon.Job{WorkspaceID: workspaceID, RequestID: id})
		}
		targets, err := scene.LoadRequests(ctx, []string{id})
		if err != nil {
			return nil, err
		}
		if len(targets) == 0 {
			key.Delete(scene.Unit)
			store.Content(workspaceID, r).Delete(scene.Unit)
			return nil, scene.Commit(ctx)
		}
		change := s.Change(scene, targets[0])
		if !change.CatchUp(r) {
			return r, nil
		}
		change.Ring()
		return r, change.Apply(ctx)
	})
}
