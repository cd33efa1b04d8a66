package beckon

import "time"

// Computer is a machine that reports with a member's key. Its host name is never sent.
type Computer struct {
	Record
	ID       string    `json:"id"`
	MemberID string    `json:"member"`
	Label    string    `json:"label"`
	OS       string    `json:"os"`
	SeenAt   time.Time `json:"seen_at"`
	// Remote and Detail are the computer's own settings, as it last reported them.
	Remote Remote `json:"remote"`
	Detail Detail `json:"detail,omitempty"`
	// Off is the switch in the app.
	Off bool `json:"off,omitempty"`
	// Epoch rises when the computer stops allowing answers, by its switch or its own setting.
	Epoch int `json:"epoch,omitempty"`
	// TeamEpoch rises when it stops allowing teammates' answers.
	TeamEpoch int `json:"team_epoch,omitempty"`
	// Hooks lists the kinds of agent whose hooks were installed when the computer last said. Nil means that it never has.
	Hooks []string `json:"hooks"`
}

// ComputerListed is how long a computer stays on the list after it was last seen.
const ComputerListed = 30 * 24 * time.Hour

// Listed reports whether the computer was seen lately enough to show.
func (c *Computer) Listed(now time.Time) bool { return now.Sub(c.SeenAt) < ComputerListed }

// Expires is when the record may be dropped. One that is switched off is kept, or it would come back switched on.
func (c *Computer) Expires() time.Time {
	if c.Off {
		return time.Time{}
	}
	return c.SeenAt.Add(ComputerListed + 24*time.Hour)
}

// SetRemote records the computer's own setting, and reports whether that shut anyone out.
func (c *Computer) SetRemote(to Remote) (narrowed bool) {
	from := c.Remote
	c.Remote = to
	switch {
	case from.AllowsAnswers() && !to.AllowsAnswers():
		c.Epoch++
	case from == RemoteTeam && to != RemoteTeam:
		c.TeamEpoch++
	default:
		return false
	}
	return true
}

// Switch sets the switch in the app.
func (c *Computer) Switch(on bool) {
	if !on && !c.Off {
		c.Epoch++
	}
	c.Off = !on
}

// MaySwitchOn reports why the actor can't switch on this computer of this member's, or nil if they can.
func (a Actor) MaySwitchOn(c *Computer, of *Member, now time.Time) error {
	switch {
	case a.ID != of.ID:
		return Errorf(Refused, "not_yours", "Only %s can switch their computer on.", of.Called())
	case !c.Remote.AllowsAnswers():
		return remoteOff(Target{Runner: of}, true)
	}
	return a.Recent(now)
}

// Tally counts something in one workspace, so that a limit or a label needs no list.
type Tally struct {
	Record
	N int `json:"n"`
}
