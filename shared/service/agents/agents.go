package agents

import (
	"context"
	"slices"
	"strings"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/service/settle"
	"github.com/beckon/beckon/shared/store"
)

// List returns a page of the open agents.
func (s Service) List(ctx context.Context, caller access.Caller, p store.Paging) (list protocol.List[protocol.Agent], err error) {
	v, err := s.Enter(ctx, caller, access.PeopleAndScripts)
	if err != nil {
		return list, err
	}
	page, err := store.OpenAgents(v.ID).Page(ctx, v.Unit, p)
	if err != nil {
		return list, err
	}
	var around []store.Addr
	for _, agent := range page.Items {
		around = append(around, v.AroundAgent(agent)...)
	}
	if err := v.Load(ctx, around...); err != nil {
		return list, err
	}
	var views []protocol.Agent
	for _, agent := range page.Items {
		if agent.StateAt(v.Now) != beckon.Ended {
			views = append(views, v.AgentView(v.Actor, v.Target(agent)))
		}
	}
	return access.List(views, page.Next), nil
}

// Get returns one agent, open or ended.
func (s Service) Get(ctx context.Context, caller access.Caller, id string) (protocol.Agent, error) {
	v, t, err := s.EnterAgent(ctx, caller, id, access.PeopleAndScripts)
	if err != nil {
		return protocol.Agent{}, err
	}
	return v.AgentView(v.Actor, t), nil
}

// Update renames an agent, or changes its mode, its allow list or whom it is shared with.
func (s Service) Update(ctx context.Context, caller access.Caller, id string, change protocol.AgentChange) (protocol.Agent, error) {
	return store.Retry(ctx, func() (view protocol.Agent, err error) {
		v, t, err := s.EnterAgent(ctx, caller, id, access.People)
		if err != nil {
			return view, err
		}
		if err := v.Actor.MayLabel(t, v.Now); err != nil {
			return view, err
		}
		if t.Agent.State == beckon.Ended {
			return view, beckon.ErrAgentEnded
		}
		c := s.Change(v.Scene, t)
		if change.Name != nil {
			if err := rename(ctx, v, c, *change.Name); err != nil {
				return view, err
			}
		}
		if change.Mode != nil {
			if err := c.SetMode(v, *change.Mode); err != nil {
				return view, err
			}
		}
		if change.Allow != nil {
			if err := setAllowList(v, c, *change.Allow); err != nil {
				return view, err
			}
		}
		if change.Collaborators != nil {
			if err := share(ctx, v, c, *change.Collaborators); err != nil {
				return view, err
			}
		}
		if err := c.Apply(ctx); err != nil {
			return view, err
		}
		if change.Collaborators != nil {
			s.Refresh(ctx, v.ID)
		}
		return v.AgentView(v.Actor, t), nil
	})
}

func rename(ctx context.Context, v *access.Visit, c *settle.Change, name string) error {
	switch name = protocol.Line(name, beckon.MaxLabelChars); name {
	case "":
		return beckon.BadField("name", "has nothing to show")
	case c.Target.Agent.Name:
		return nil
	}
	v.Audit("agent.rename").About(c.Target).Detail = name
	return c.Rename(ctx, name)
}

var errShare = beckon.Errorf(beckon.Refused, "only_runner", "Only an agent's runner can share it.")

var errShareOwn = beckon.Errorf(beckon.Refused, "not_team", "An agent can be shared only if its computer lets teammates in.").
	Then(beckon.NextStep{Action: "run_command", Command: "beckon remote team"})

func share(ctx context.Context, v *access.Visit, c *settle.Change, ids []string) error {
	agent := c.Target.Agent
	if v.Actor.ID != agent.RunnerID {
		return errShare
	}
	ids = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(ids))), func(id string) bool { return id == agent.RunnerID })
	keys := make([]store.Addr, len(ids))
	for i, id := range ids {
		keys[i] = store.Member(v.ID, id)
	}
	if err := v.Load(ctx, keys...); err != nil {
		return err
	}
	var kept, names []string
	for _, id := range ids {
		member := store.Member(v.ID, id).In(v.Unit)
		// Taking people off needs no open gate; adding them does.
		if !slices.Contains(agent.Collaborators, id) {
			if err := v.May(beckon.Act, c.Target); err != nil {
				return err
			}
			if c.Target.Remote() != beckon.RemoteTeam {
				return errShareOwn
			}
			if member == nil {
				return beckon.BadField("collaborators", "one of them isn't a member of this workspace")
			}
		}
		if member != nil {
			kept, names = append(kept, id), append(names, member.Email)
		}
	}
	agent.Share(kept)
	v.Audit("agent.share").About(c.Target).Detail = strings.Join(names, ", ")
	c.Show()
	return nil
}
