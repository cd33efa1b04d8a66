package beckon

import (
	"cmp"
	"slices"
	"time"
)

// Role is what a member may do.
type Role string

// The roles.
const (
	Owner     Role = "owner"
	Approver  Role = "approver"
	Developer Role = "developer"
	Viewer    Role = "viewer"
)

// Outranks reports whether the role may do more than the other.
func (r Role) Outranks(other Role) bool {
	ranks := []Role{Viewer, Developer, Approver, Owner}
	return slices.Index(ranks, r) > slices.Index(ranks, other)
}

// Member is a person in a workspace, or an address invited to it.
type Member struct {
	Record
	ID string `json:"id"`
	// PersonID is empty until an invited address signs in.
	PersonID string `json:"person,omitempty"`
	Email    string `json:"email"`
	Name     string `json:"name,omitempty"`
	Role     Role   `json:"role"`
	// Epoch rises when the member is demoted.
	Epoch int `json:"epoch,omitempty"`
	// SignedInAt is the person's latest sign-in, on which their keys depend.
	SignedInAt time.Time `json:"signed_in_at,omitzero"`
	// Away says that the member has marked themselves away from their terminals.
	Away bool `json:"away,omitempty"`
	// Mode is the one that the member's new agents start in, and ModeBy the member as they were on choosing it.
	Mode   Mode   `json:"mode,omitempty"`
	ModeBy Setter `json:"mode_by,omitzero"`

	// Link is set while an invitation is open.
	Link *Link `json:"link,omitempty"`
	// AdmittedBy is the domain or group of the rule that let the member in. They stay only while some rule admits them.
	AdmittedBy string `json:"admitted_by,omitempty"`
	// RolePinned says that an owner chose the role, so that rules no longer set it.
	RolePinned bool `json:"role_pinned,omitempty"`
}

// Joined reports whether the member has signed in, and isn't merely invited.
func (m *Member) Joined() bool { return m.PersonID != "" }

// SetRole gives the member a role.
func (m *Member) SetRole(to Role) {
	if m.Role.Outranks(to) {
		m.Epoch++
	}
	m.Role = to
}

// Called returns what to call the member on a screen.
func (m *Member) Called() string {
	if m.Name != "" {
		return m.Name
	}
	return m.Email
}

// ErrOwnerOnly refuses what only owners may do.
var ErrOwnerOnly = Errorf(Refused, "owner_only", "Only an owner of this workspace can do that. Ask one, or ask them to make you one.")

// Owns reports why the actor may not run the workspace, or nil if they may.
func (a Actor) Owns() error {
	if a.Role != Owner {
		return ErrOwnerOnly
	}
	return nil
}

// OwnsNow is Owns for a change that also needs a recent sign-in.
func (a Actor) OwnsNow(now time.Time) error { return cmp.Or(a.Owns(), a.Recent(now)) }

// Oversees reports whether the actor sees this member's keys and computers.
func (a Actor) Oversees(memberID string) bool { return a.Role == Owner || a.ID == memberID }
