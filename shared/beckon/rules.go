package beckon

import (
	"cmp"
	"fmt"
	"slices"
)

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

// Guardrails returns those of the agent's project, with the workspace's.
func (t Target) Guardrails() Guardrails { return t.Workspace.Guardrails.With(t.Project.Guardrails) }
