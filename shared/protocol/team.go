package protocol

import (
	"time"

	"github.com/beckon/beckon/shared/beckon"
)

// Me is the person who is signed in.
type Me struct {
	ID         string    `json:"id"`
	Email      string    `json:"email"`
	Name       string    `json:"name" doc:"What to call the person: their name, or else their address."`
	SignedInAt time.Time `json:"signed_in_at"`
	// RecentUntil lets the app warn a day ahead.
	RecentUntil time.Time   `json:"recent_until" doc:"After this the person can still read, but must sign in again to act."`
	MayCreate   bool        `json:"may_create_workspace"`
	OwnIssuer   bool        `json:"own_issuer" doc:"Sign-in is the team's own, so owners may admit people by domain or group."`
	Workspaces  []Workspace `json:"workspaces" nullable:"false"`
}

// SignOut ends a browser's session.
type SignOut struct {
	Everywhere bool `json:"everywhere,omitempty" doc:"End the person's sessions in every browser. Keys stay."`
}

// SignedOut says where the browser goes next, which may be the issuer's own sign-out page.
type SignedOut struct {
	URL string `json:"url"`
}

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

// Project is a code base.
type Project struct {
	ID           string    `json:"id"`
	Name         string    `json:"name"`
	CreatedAt    time.Time `json:"created_at"`
	Approvers    []string  `json:"approvers" doc:"The member ids that it is limited to, beside owners. Null admits all."`
	OwnApprovers bool      `json:"own_approvers" doc:"False while it follows the workspace's default approvers."`
	WorkDetails  bool      `json:"work_details"`

	EscalateMinutes int `json:"escalate_minutes,omitempty" doc:"How long a request on a team computer is open before the other approvers are notified. Never if left out."`

	Allow      beckon.AllowList  `json:"allow"`
	AllowBy    string            `json:"allow_by,omitempty" doc:"Who last saved the list. It answers only where they could."`
	AllowVoid  bool              `json:"allow_void,omitempty" doc:"They have since been removed or demoted, so it answers nothing until saved again."`
	Guardrails beckon.Guardrails `json:"guardrails" doc:"Its own, without the workspace's."`
}

// ProjectChange is what owners may change. What is left out stays as it is.
type ProjectChange struct {
	Name          *string   `json:"name,omitempty" minLength:"1" maxLength:"80"`
	Approvers     Approvers `json:"approvers,omitzero" required:"false" doc:"Member ids, or null for all. The project then stops following the default."`
	FollowDefault bool      `json:"follow_default,omitempty" doc:"Go back to the workspace's default approvers."`
	WorkDetails   *bool     `json:"work_details,omitempty"`

	EscalateMinutes *int `json:"escalate_minutes,omitempty" minimum:"0" maximum:"55" doc:"0 is never."`

	Allow      *beckon.AllowList  `json:"allow,omitempty" doc:"Replaces the list."`
	Guardrails *beckon.Guardrails `json:"guardrails,omitempty" doc:"Replaces them all."`
}
