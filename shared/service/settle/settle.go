// Package settle changes an agent's records and tells those who must know.
//
// It holds the steps that several use cases share: an agent arriving or ending,
// a request closing, a line joining a chat. A Change stages them in one
// transaction and pushes them once it has committed. Pushes are best effort: the
// table is the truth, and clients catch up by reading.
package settle

import (
	"context"
	"log/slog"
	"slices"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/fanout"
	"github.com/beckon/beckon/shared/metrics"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// Settler is what every use case is built on.
type Settler struct {
	*access.Gates
	Connections *fanout.Connections
	Metrics     metrics.Metrics
	Log         *slog.Logger
	// SocketURL is where clients open a WebSocket.
	SocketURL string
	// Notify queues a job for the notify function.
	Notify func(context.Context, beckon.Job) error
}

// Change is what one transaction does to one agent.
type Change struct {
	*access.Scene
	Target  beckon.Target
	settler *Settler

	// saved says that the agent's record is written; shown, that people see a difference.
	saved, shown bool
	requests     []*beckon.Request
	entries      []*beckon.Entry
	todos        bool
	ring         bool
	expired      int
	// orphans are requests of a life that has ended, too many for this transaction.
	orphans []string
	// narrowed says that the computer's setting shut someone out, which concerns its other agents too.
	narrowed bool
	// concluded are requests whose announcements are no longer true, and turnOver says that the agent has just stopped.
	concluded []string
	turnOver  bool
	// TerminalIdle says that the computer has seen nobody typing.
	TerminalIdle bool
}

// Change starts a change to the target's agent.
func (s *Settler) Change(scene *access.Scene, t beckon.Target) *Change {
	return &Change{Scene: scene, Target: t, settler: s}
}

// Save has the agent's record written.
func (c *Change) Save() { c.saved = true }

// Show has the agent's record written and pushed.
func (c *Change) Show() { c.saved, c.shown = true, true }

// Move sets the agent's state, unless a later event has, and reports whether it changed.
func (c *Change) Move(seq int64, state beckon.AgentState, reason beckon.RequestKind) bool {
	agent := c.Target.Agent
	c.saved = c.saved || seq > agent.StateSeq
	busy := agent.State == beckon.Working || agent.State == beckon.NeedsYou
	moved := agent.Move(seq, state, reason, c.Now)
	c.turnOver = c.turnOver || (moved && (state == beckon.Failed || (busy && state == beckon.Idle)))
	c.shown = c.shown || moved
	return moved
}

// Ring has the agent's doorbell rung.
func (c *Change) Ring() { c.ring = true }

// Commit writes the change, or fails with store.ErrConflict. Publish must follow.
func (c *Change) Commit(ctx context.Context) error {
	if c.saved {
		here, there := store.OpenAgent(c.ID, c.Target.Agent.ID), store.EndedAgent(c.ID, c.Target.Agent.ID)
		if c.Target.Agent.State == beckon.Ended {
			here, there = there, here
		}
		// A batch isn't a snapshot: an agent that moved during the read may have been seen in neither place.
		if here.In(c.Unit) == nil || there.In(c.Unit) != nil {
			there.Delete(c.Unit)
		}
		here.Put(c.Unit, c.Target.Agent)
	}
	return c.Unit.Commit(ctx)
}

// Apply commits the change and publishes it.
func (c *Change) Apply(ctx context.Context) error {
	if err := c.Commit(ctx); err != nil {
		return err
	}
	c.Publish(ctx)
	return nil
}

// Standing returns what the agent is told.
func (c *Change) Standing(who protocol.Identity) protocol.Standing {
	agent, w := c.Target.Agent, c.Target.Workspace
	standing := protocol.Standing{
		AgentID: agent.ID, Name: agent.Name, Now: c.Now, SocketURL: c.settler.SocketURL, Ended: !c.Lives(who.Life),
		Chats: w.AgentChats, MaxDetail: w.MaxDetail, WorkDetails: c.Target.Project.WorkDetails, Queued: len(agent.Queue),
	}
	c.tellRules(&standing, who.Rules)
	return standing
}

// Lives reports whether this is the agent's life, and isn't over.
func (c *Change) Lives(life string) bool {
	return c.Target.Agent.Life == life && c.Target.Agent.State != beckon.Ended
}

// Sender returns who gave a grant, as the agent is told.
func (c *Change) Sender(g beckon.Grant) protocol.Sender {
	return protocol.Sender{MemberID: g.MemberID, Name: g.Name, Own: g.MemberID == c.Target.Agent.RunnerID}
}

func appendOnce[T comparable](list []T, value T) []T {
	if slices.Contains(list, value) {
		return list
	}
	return append(list, value)
}
