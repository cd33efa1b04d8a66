package beckon

import (
	"cmp"
	"time"
)

// Mode is how much an agent may do without asking.
type Mode string

// The modes.
const (
	// ModeAgent leaves it to the agent's own settings: Beckon neither answers nor adds a prompt.
	ModeAgent  Mode = "agent"
	ModePlan   Mode = "plan"
	ModeAsk    Mode = "ask"
	ModeEdits  Mode = "edits"
	ModeBypass Mode = "bypass"
)

// looseness ranks the modes. The agent's own settings count as asking, since Beckon then allows nothing.
func (m Mode) looseness() int {
	return map[Mode]int{ModePlan: -1, ModeEdits: 1, ModeBypass: 2}[m]
}

// Capped returns the mode that a workspace's cap leaves. An empty cap is no cap.
func (m Mode) Capped(limit Mode) Mode {
	if limit != "" && m.looseness() > limit.looseness() {
		return limit
	}
	return cmp.Or(m, ModeAgent)
}

// Loosens reports whether going to this mode from another could let something run that would have asked.
// Going back to the agent's own settings always could, as they may allow anything.
func (m Mode) Loosens(from Mode) bool {
	return m != from && (m == ModeAgent || m.looseness() > from.looseness())
}

// Setter is who set a mode or an allow list, and so in whose name it answers.
type Setter struct {
	MemberID string `json:"member"`
	Name     string `json:"name"`
	// Epoch is the member's at the time. A rule dies with a demotion, and a promotion doesn't revive it.
	Epoch int `json:"epoch,omitempty"`
}

// Setter returns the member as the setter of a rule, now.
func (m *Member) Setter() Setter { return Setter{m.ID, m.Called(), m.Epoch} }

// Stands reports whether the setter is still the member that they were. The member is nil if they are gone.
func (s Setter) Stands(m *Member) bool { return m != nil && m.Epoch == s.Epoch }

// Actor returns the setter as the giver of an automatic answer. It passes the gates that a person's does, but needs no recent sign-in.
func (s Setter) Actor(m *Member, now time.Time) Actor {
	return Actor{Member: m, Via: ViaRule, Since: now}
}

// Mode returns the mode that the agent is in, under the workspace's cap.
func (t Target) Mode() Mode { return t.Agent.Mode.Capped(t.Workspace.MaxMode) }

// Allows reports why the workspace's cap rules a mode out, or nil if it doesn't.
func (w *Workspace) Allows(mode Mode) error {
	if mode.Capped(w.MaxMode) == mode {
		return nil
	}
	return Errorf(Refused, "mode_capped", "This workspace doesn't allow a mode looser than %s. An owner can change that.", w.MaxMode)
}

// MaySetMode reports why the actor can't put the agent in this mode: anyone who may answer tightens it, and only its runner loosens it.
func (a Actor) MaySetMode(to Mode, t Target, now time.Time) error {
	if err := cmp.Or(a.May(Act, t, now), t.Workspace.Allows(to)); err != nil || !to.Loosens(t.Mode()) {
		return err
	}
	return a.MayLoosen(t)
}

// MayLoosen reports why the actor can't let the agent do more than this one call, or nil if they can.
func (a Actor) MayLoosen(t Target) error {
	if a.ID == t.Agent.RunnerID {
		return nil
	}
	return Errorf(Refused, "only_runner", "Only %s, who runs this agent, can let it do more without asking.", t.RunnerName())
}
