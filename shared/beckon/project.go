package beckon

import (
	"time"
)

// Project is a code base.
type Project struct {
	Record
	ID        string    `json:"id"`
	Name      string    `json:"name"`
	CreatedAt time.Time `json:"created_at"`

	// OwnApprovers says that Approvers counts, and not the workspace's default.
	OwnApprovers bool `json:"own_approvers,omitempty"`
	// Approvers are member ids. Nil admits all.
	Approvers []string `json:"approvers"`
	// Epoch rises when the project comes to admit fewer people.
	Epoch       int  `json:"epoch,omitempty"`
	WorkDetails bool `json:"work_details,omitempty"`
	// EscalateMinutes is how long a request is open before its other approvers are told. Zero is never.
	EscalateMinutes int `json:"escalate_minutes,omitempty"`

	Allow      AllowList  `json:"allow,omitzero"`
	AllowBy    Setter     `json:"allow_by,omitzero"`
	Guardrails Guardrails `json:"guardrails,omitzero"`
}

// NamedApprovers returns the members that the project is limited to, or nil if it isn't.
func (p *Project) NamedApprovers(w *Workspace) []string {
	if p.OwnApprovers {
		return p.Approvers
	}
	return w.DefaultApprovers
}

// SetApprovers names the project's own approvers or, with own false, returns it to the workspace's default.
func (p *Project) SetApprovers(w *Workspace, own bool, ids []string) {
	before := p.NamedApprovers(w)
	p.OwnApprovers, p.Approvers = own, ids
	if dropsAnyone(before, p.NamedApprovers(w)) {
		p.Epoch++
	}
}
