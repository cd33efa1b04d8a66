package beckon

import (
	"cmp"
	"fmt"
	"slices"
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

// AllowList names tools and command prefixes that run without a card.
type AllowList struct {
	Tools    []string `json:"tools" required:"false" nullable:"false" maxItems:"100" maxLength:"200"`
	Commands []string `json:"commands" required:"false" nullable:"false" maxItems:"100" maxLength:"200" doc:"Whole words that a command starts with."`
}

// IsEmpty reports whether the list allows nothing.
func (l AllowList) IsEmpty() bool { return len(l.Tools)+len(l.Commands) == 0 }

// Adds reports whether the list has anything that an earlier one hadn't.
func (l AllowList) Adds(to AllowList) bool {
	lacks := func(list []string) func(string) bool {
		return func(rule string) bool { return !slices.Contains(list, rule) }
	}
	return slices.ContainsFunc(l.Tools, lacks(to.Tools)) || slices.ContainsFunc(l.Commands, lacks(to.Commands))
}

// Size spells the list for the audit log, which holds no command.
func (l AllowList) Size() string {
	return fmt.Sprintf("tools: %d, commands: %d", len(l.Tools), len(l.Commands))
}

// Shown returns the list with no null in it.
func (l AllowList) Shown() AllowList {
	return AllowList{append([]string{}, l.Tools...), append([]string{}, l.Commands...)}
}

// Guardrails are what must always stop for a person.
type Guardrails struct {
	Commands    []string `json:"commands" required:"false" nullable:"false" maxItems:"300" maxLength:"200" doc:"Glob patterns."`
	Paths       []string `json:"paths" required:"false" nullable:"false" maxItems:"300" maxLength:"200" doc:"Glob patterns."`
	MaxCalls    int      `json:"max_calls,omitempty" minimum:"0" maximum:"100000" doc:"Tool calls in one turn. 0 is no cap."`
	MaxFailures int      `json:"max_failures,omitempty" minimum:"0" maximum:"1000" doc:"Times that the same call may fail in a row. 0 is no cap."`
}

// With returns both sets together: every pattern, and the lower of each cap.
func (g Guardrails) With(other Guardrails) Guardrails {
	lower := func(a, b int) int { return cmp.Or(min(a, b), a, b) }
	return Guardrails{
		append(append([]string{}, g.Commands...), other.Commands...), append(append([]string{}, g.Paths...), other.Paths...),
		lower(g.MaxCalls, other.MaxCalls), lower(g.MaxFailures, other.MaxFailures),
	}
}

// Size spells the guardrails for the audit log, which holds no command.
func (g Guardrails) Size() string {
	return fmt.Sprintf("commands: %d, paths: %d, calls in a turn: %d, failures: %d", len(g.Commands), len(g.Paths), g.MaxCalls, g.MaxFailures)
}

// Shown returns the guardrails with no null in them.
func (g Guardrails) Shown() Guardrails { return g.With(Guardrails{}) }

// Profile is a mode and an allow list that a member has saved for their unattended runs.
type Profile struct {
	Record
	Name  string    `json:"name"`
	Mode  Mode      `json:"mode"`
	Allow AllowList `json:"allow"`
	By    Setter    `json:"by"`
}

// Mode returns the mode that the agent is in, under the workspace's cap.
func (t Target) Mode() Mode { return t.Agent.Mode.Capped(t.Workspace.MaxMode) }

// Guardrails returns those of the agent's project, with the workspace's.
func (t Target) Guardrails() Guardrails { return t.Workspace.Guardrails.With(t.Project.Guardrails) }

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
