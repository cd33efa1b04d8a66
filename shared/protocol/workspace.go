package protocol

import (
	"time"

	"github.com/beckon/beckon/shared/beckon"
)

// Workspace is a workspace, and the caller's place in it.
type Workspace struct {
	ID         string    `json:"id"`
	Name       string    `json:"name"`
	CreatedAt  time.Time `json:"created_at"`
	AgentChats bool      `json:"agent_chats"`
	Lockdown   bool      `json:"lockdown"`
	KeeperID   string    `json:"keeper_id" doc:"The member who alone sets lockdown, and alone acts in it."`

	DefaultApprovers []string      `json:"default_approvers" doc:"Member ids, for projects that name none of their own. Null admits all."`
	MaxDetail        beckon.Detail `json:"max_detail" enum:"summary,full" doc:"The most that computers send."`
	Admission        []Admission   `json:"admission,omitempty" doc:"For owners."`

	MemberID string      `json:"member_id"`
	Role     beckon.Role `json:"role" enum:"owner,approver,developer,viewer"`
	Away     bool        `json:"away"`

	MaxMode     beckon.Mode       `json:"max_mode" enum:"ask,edits,bypass" doc:"The loosest mode allowed."`
	Guardrails  beckon.Guardrails `json:"guardrails" doc:"They hold in every project, beside its own."`
	DefaultMode beckon.Mode       `json:"default_mode" enum:"agent,ask,plan,edits,bypass" doc:"The mode that this person's new agents start in."`
}

// Admission lets people in without an invitation. It has a domain or a group.
type Admission struct {
	Domain string      `json:"domain,omitempty" maxLength:"255" example:"example.com"`
	Group  string      `json:"group,omitempty" maxLength:"255" doc:"As the issuer spells it in the groups claim."`
	Role   beckon.Role `json:"role" enum:"owner,approver,developer,viewer" doc:"A domain can't make owners."`
}

// NewWorkspace creates a workspace, with the caller as its owner.
type NewWorkspace struct {
	Name string `json:"name" minLength:"1" maxLength:"80"`
}

// WorkspaceChange is what owners may change. What is left out stays as it is.
type WorkspaceChange struct {
	Name             *string        `json:"name,omitempty" minLength:"1" maxLength:"80"`
	AgentChats       *bool          `json:"agent_chats,omitempty" doc:"Switching it off erases all chat content."`
	Lockdown         *bool          `json:"lockdown,omitempty"`
	DefaultApprovers Approvers      `json:"default_approvers,omitzero" required:"false" doc:"Member ids, or null for all."`
	MaxDetail        *beckon.Detail `json:"max_detail,omitempty" enum:"summary,full"`
	Admission        *[]Admission   `json:"admission,omitempty" maxItems:"50" doc:"Replaces all the rules."`

	MaxMode    *beckon.Mode       `json:"max_mode,omitempty" enum:"ask,edits,bypass"`
	Guardrails *beckon.Guardrails `json:"guardrails,omitempty" doc:"Replaces them all."`
}
