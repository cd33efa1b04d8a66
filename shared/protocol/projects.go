package protocol

import (
	"encoding/json"
	"time"

	"github.com/beckon/beckon/shared/beckon"
)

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

// Approvers is a list of member ids in a change, where null (all) differs from being left out (no change).
type Approvers struct {
	Set bool
	IDs []string
}

// IsZero reports whether the field is left out.
func (a Approvers) IsZero() bool { return !a.Set }

// MarshalJSON writes the ids, or null.
func (a Approvers) MarshalJSON() ([]byte, error) { return json.Marshal(a.IDs) }

// UnmarshalJSON is called for null too, which is how the two are told apart.
func (a *Approvers) UnmarshalJSON(data []byte) error {
	a.Set = true
	return json.Unmarshal(data, &a.IDs)
}
