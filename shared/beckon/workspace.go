package beckon

import (
	"slices"
	"time"
)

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
	// Owners are the owners who have joined, the longest-standing first. Being in one record, two can't each leave relying on the other.
	Owners []string `json:"owners,omitempty"`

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
	// MaxMode is the loosest mode allowed. Empty is no cap.
	MaxMode Mode `json:"max_mode,omitempty"`
	// Guardrails hold in every project, beside its own.
	Guardrails Guardrails `json:"guardrails,omitzero"`
	// Notifies says that some member has had a destination. Until then a request looks for nobody to tell.
	Notifies bool `json:"notifies,omitempty"`
}

// ErrLastOwner keeps a workspace from having nobody to run it.
var ErrLastOwner = Errorf(Conflict, "last_owner", "A workspace needs an owner who has signed in. Make someone else an owner first.")

// SetOwner records whether a member who has joined is an owner, and reports whether that is news.
func (w *Workspace) SetOwner(memberID string, owner bool) (changed bool, err error) {
	i := slices.Index(w.Owners, memberID)
	switch {
	case owner == (i >= 0):
		return false, nil
	case owner:
		w.Owners = append(w.Owners, memberID)
		return true, nil
	case len(w.Owners) == 1:
		return false, ErrLastOwner
	}
	w.Owners = slices.Delete(w.Owners, i, i+1)
	if w.KeeperID == memberID {
		w.KeeperID = w.Owners[0]
	}
	return true, nil
}

// SetLockdown begins or lifts lockdown.
func (w *Workspace) SetLockdown(on bool) {
	if on && !w.Lockdown {
		w.LockdownEpoch++
	}
	w.Lockdown = on
}

// SetDefaultApprovers names the approvers of projects that name none.
func (w *Workspace) SetDefaultApprovers(ids []string) {
	if dropsAnyone(w.DefaultApprovers, ids) {
		w.ApproversEpoch++
	}
	w.DefaultApprovers = ids
}

// dropsAnyone compares two lists of approvers, in which nil admits all.
func dropsAnyone(from, to []string) bool {
	return to != nil && (from == nil || slices.ContainsFunc(from, func(id string) bool { return !slices.Contains(to, id) }))
}

// Salt is a workspace's part of every content key. Deleting it erases all that was sealed under it.
type Salt struct {
	Record
	// Epoch is the workspace's when the salt was made. Under any other it opens nothing.
	Epoch int    `json:"epoch"`
	Bytes []byte `json:"bytes"`
}
