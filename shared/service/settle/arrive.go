package settle

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/seal"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// How stale "last seen" may get before it alone is worth a write.
const (
	agentSeenStep    = time.Minute
	computerSeenStep = beckon.Heartbeat
)

// Arrive checks an agent's key and starts a change that records its being there: its computer
// and project if they are new, and a new life if it has begun one. A life that is over changes nothing.
func (s *Settler) Arrive(ctx context.Context, caller access.Caller, who protocol.Identity, more ...store.Addr) (*Change, error) {
	ids := access.Locate(caller, who)
	v, err := s.Enter(ctx, caller, access.Reporting(caller, ids).Reading(more...))
	if err != nil {
		return nil, err
	}
	agent := v.Agent(ids.Agent)
	if agent != nil && agent.HasLived(who.Life) {
		return s.Change(v.Scene, v.Target(agent)), nil
	}
	if agent == nil {
		agent = &beckon.Agent{ID: ids.Agent, Kind: who.Kind, RunnerID: v.Actor.ID, ComputerID: ids.Computer, State: beckon.Ended}
	}
	c := s.Change(v.Scene, beckon.Target{Agent: agent})
	remote := cmp.Or(who.Remote, beckon.RemoteOwn)
	if who.Computer != nil {
		if _, c.narrowed, err = SeeComputer(ctx, v, *who.Computer, remote); err != nil {
			return nil, err
		}
	}
	if agent.Life != who.Life {
		agent.ProjectID = ids.Project
		agent.Outlive(who.Follows...)
		if err := c.begin(ctx, who.Life); err != nil {
			return nil, err
		}
		if err := c.startRules(ctx, v.Actor.Member, who); err != nil {
			return nil, err
		}
	}
	if key := store.Project(v.ID, ids.Project); agent.ProjectID == ids.Project && key.In(v.Unit) == nil {
		name := cmp.Or(protocol.Line(who.Project.Name, beckon.MaxLabelChars), "Unnamed")
		key.Put(v.Unit, &beckon.Project{ID: ids.Project, Name: name, CreatedAt: v.Now})
	}
	c.Target = v.Target(agent)
	c.see(who, remote)
	return c, nil
}

// SeeComputer stages what a computer says of itself, and makes its record if it is new. Its key must be loaded.
// If that narrowed who may answer, Rights must follow the commit.
func SeeComputer(ctx context.Context, v *access.Visit, ref protocol.ComputerRef, remote beckon.Remote) (computer *beckon.Computer, narrowed bool, err error) {
	id := access.ComputerID(v.Actor.ID, ref.ID)
	key := store.Computer(v.ID, id)
	if computer = key.In(v.Unit); computer == nil {
		n, err := count(ctx, v.Unit, store.ComputerTally(v.ID, ref.OS), 1)
		if err != nil {
			return nil, false, err
		}
		system := cmp.Or(map[string]string{"darwin": "Mac", "linux": "Linux", "windows": "Windows"}[ref.OS], "Computer")
		computer = &beckon.Computer{ID: id, MemberID: v.Actor.ID, OS: ref.OS, Label: fmt.Sprintf("%s %d", system, n)}
	}
	if computer.Remote != remote || computer.Detail != ref.Detail || v.Now.Sub(computer.SeenAt) >= computerSeenStep {
		computer.Detail, computer.SeenAt = ref.Detail, v.Now
		narrowed = computer.SetRemote(remote)
		key.Put(v.Unit, computer)
	}
	return computer, narrowed, nil
}

// count stages a change to a tally, and returns its new value.
func count(ctx context.Context, u *store.Unit, key store.Key[beckon.Tally], by int) (int, error) {
	tally, err := key.Get(ctx, u)
	if err != nil {
		return 0, err
	}
	tally = cmp.Or(tally, &beckon.Tally{})
	tally.N = max(0, tally.N+by)
	key.Put(u, tally)
	return tally.N, nil
}

func (c *Change) see(who protocol.Identity, remote beckon.Remote) {
	agent, branch := c.Target.Agent, protocol.Line(who.Branch, beckon.MaxLabelChars)
	if agent.StateAt(c.Now) != agent.State || agent.Branch != branch || agent.Remote != remote || !slices.Equal(agent.Abilities, who.Abilities) {
		agent.Branch, agent.Abilities = branch, who.Abilities
		agent.SetRemote(remote)
		c.Show()
	}
	if who.OwnMode != "" && who.OwnMode != agent.OwnMode {
		agent.OwnMode = who.OwnMode
		c.Show()
	}
	if c.Now.Sub(agent.SeenAt) >= agentSeenStep {
		c.Save()
	}
	agent.SeenAt = c.Now
	// Moving CheckAt rewrites the sweep's index, so it moves only when the next heartbeat might come too late.
	if left := agent.CheckAt.Sub(c.Now); left < beckon.Heartbeat*3/2 || left > beckon.OfflineAfter {
		agent.CheckAt = c.Now.Add(beckon.OfflineAfter)
	}
}

func (c *Change) begin(ctx context.Context, life string) error {
	agent := c.Target.Agent
	if agent.State != beckon.Ended {
		// The session was resumed before its end was told.
		c.endLife()
	} else {
		open, err := count(ctx, c.Unit, store.AgentTally(c.ID), 1)
		if err != nil {
			return err
		}
		if open > beckon.MaxOpenAgents {
			return beckon.Errorf(beckon.OverLimit, "too_many_agents", "This workspace has its limit of %d open agents.", beckon.MaxOpenAgents)
		}
		if err := c.chooseName(ctx, open); err != nil {
			return err
		}
	}
	agent.Begin(life, seal.NewSalt(), c.Now)
	c.Show()
	return nil
}

// End ends the agent, which erases its content and frees its name.
func (c *Change) End(ctx context.Context) error {
	store.Name(c.ID, c.Target.Agent.Name).Delete(c.Unit)
	c.endLife()
	c.Show()
	_, err := count(ctx, c.Unit, store.AgentTally(c.ID), -1)
	return err
}

func (c *Change) endLife() {
	agent := c.Target.Agent
	c.orphans = append(c.orphans, agent.Asked...)
	store.Remains(c.ID, beckon.NewID()).Put(c.Unit, &beckon.Remains{AgentID: agent.ID, Life: agent.Life, At: c.Now})
	agent.End(c.Now)
}
