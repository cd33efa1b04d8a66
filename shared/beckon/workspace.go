package beckon

import "time"

// Workspace is a team's tenant.
//
// Every gate that can shut has an epoch, raised when it does. What was begun or
// granted under an earlier epoch is void, so opening a gate again revives nothing.
type Workspace struct {
	Record
	ID        string    `json:"id"`
	Name      string    `json:"name"`
	CreatedAt time.Time `json:"created_at"`
	// KeeperID is the member who alone acts in lockdown: the creator, or the owner who took their place.
	KeeperID string `json:"keeper"`

	AgentChats bool `json:"chats,omitempty"`
	// Epoch rises when Agent chats is switched off.
	Epoch    int  `json:"epoch,omitempty"`
	Lockdown bool `json:"lockdown,omitempty"`
	// LockdownEpoch rises when lockdown begins.
	LockdownEpoch int `json:"lockdown_epoch,omitempty"`

	// DefaultApprovers serves projects that name none of their own. Nil admits all.
	DefaultApprovers []string `json:"default_approvers"`
	// ApproversEpoch rises when DefaultApprovers comes to admit fewer people.
	ApproversEpoch int `json:"approvers_epoch,omitempty"`
	// MaxDetail caps what computers send. Empty is no cap.
	MaxDetail Detail `json:"max_detail,omitempty"`
}

// Salt is a workspace's part of every content key. Deleting it erases all that was sealed under it.
type Salt struct {
	Record
	Bytes []byte `json:"bytes"`
}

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
}

// NamedApprovers returns the members that the project is limited to, or nil if it isn't.
func (p *Project) NamedApprovers(w *Workspace) []string {
	if p.OwnApprovers {
		return p.Approvers
	}
	return w.DefaultApprovers
}
