package beckon

import "time"

// Epochs are those of the two switches when a request or a message began.
type Epochs struct {
	Workspace int `json:"w,omitempty"`
	Computer  int `json:"c,omitempty"`
}

// Epochs returns the switches' epochs now.
func (t Target) Epochs() Epochs {
	e := Epochs{Workspace: t.Workspace.Epoch}
	if t.Computer != nil {
		e.Computer = t.Computer.Epoch
	}
	return e
}

// ShutSince names the switch that is off, or has been since then. It returns "" if neither has.
func (t Target) ShutSince(then Epochs) Why {
	switch now := t.Epochs(); {
	case now.Workspace != then.Workspace || !t.Workspace.AgentChats:
		return WhyChatsOff
	case now.Computer != then.Computer || t.Accepts() != nil:
		return WhyComputerOff
	}
	return ""
}

// Grant records by what right an answer or a message was given, so that the right can be checked again when the agent collects it.
type Grant struct {
	MemberID string  `json:"member"`
	Name     string  `json:"name"`
	Via      Channel `json:"via"`
	KeyID    string  `json:"key,omitempty"`
	// LinkID is the linked chat that an answer came from, and LinkEpoch its app's epoch.
	LinkID    string `json:"link,omitempty"`
	LinkEpoch int    `json:"link_epoch,omitempty"`
	// Since is the sign-in that was relied on. A later one doesn't renew the grant.
	Since time.Time `json:"since"`
	// Owner and Keeper say which gates didn't bear on the member then. Becoming either later doesn't undo a gate's having shut.
	Owner  bool `json:"owner,omitempty"`
	Keeper bool `json:"keeper,omitempty"`
	// Shuttings is how often the gates that bear on this member had shut.
	Shuttings int `json:"shuttings,omitempty"`
}

// Grant returns the actor's right over the target, as it stands.
func (a Actor) Grant(t Target) Grant {
	g := Grant{MemberID: a.ID, Name: a.Called(), Via: a.Via, Since: a.Since, Owner: a.Role == Owner, Keeper: a.ID == t.Workspace.KeeperID}
	g.Shuttings = g.shuttings(a.Member, t)
	if a.Key != nil {
		g.KeyID = a.Key.ID
	}
	if a.Speaker != nil {
		g.LinkID, g.LinkEpoch = a.Speaker.LinkID, a.Speaker.Epoch
	}
	return g
}

// Holds reports whether the grant's gates are open and have been ever since. The member and key are nil if they are gone.
func (g Grant) Holds(action Action, member *Member, key *Key, t Target, now time.Time) bool {
	if member == nil || (g.KeyID != "" && key == nil) {
		return false
	}
	a := Actor{Member: member, Via: g.Via, Key: key, Since: g.Since}
	return a.May(action, t, now) == nil && g.shuttings(member, t) == g.Shuttings
}

// shuttings adds up the epochs of the gates that could shut this actor out. Epochs only rise, so an equal sum means that none did.
func (g Grant) shuttings(m *Member, t Target) int {
	n := m.Epoch
	if !g.Keeper {
		n += t.Workspace.LockdownEpoch
	}
	if !g.Owner {
		n += t.Workspace.ApproversEpoch + t.Project.Epoch
	}
	if m.ID != t.Agent.RunnerID && t.Computer != nil {
		n += t.Computer.TeamEpoch + t.Agent.TeamEpoch
	}
	return n
}
