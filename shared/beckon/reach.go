package beckon

import (
	"cmp"
	"slices"
	"time"
)

// The times of notifications.
const (
	// Grace is how long a request is open before anyone is told of it.
	Grace = 10 * time.Second
	// ReminderLead is how long before its deadline a request is announced again.
	ReminderLead = 5 * time.Minute
	// LapseWarning is how long before a sign-in gets too old its person is warned.
	LapseWarning = 24 * time.Hour
)

// MaxDestinations is the most places where one member is notified.
const MaxDestinations = 20

// Destination is one place where a member is notified: a browser, or an account or group in a chat app.
type Destination struct {
	ID string `json:"id"`
	// Kind names the sender that serves it.
	Kind  string `json:"kind"`
	Label string `json:"label"`
	// Address is the sender's own business. It is never shown or logged.
	Address string    `json:"address"`
	AddedAt time.Time `json:"added_at"`

	// Failures counts the sends that have failed in a row, and Problem tells of the last.
	Failures int    `json:"failures,omitempty"`
	Problem  string `json:"problem,omitempty"`
	// NotBefore is when the service said to come back.
	NotBefore time.Time `json:"not_before,omitzero"`
}

// Reach is where, when and of what a member wants to be told.
type Reach struct {
	Record
	MemberID     string        `json:"member"`
	Destinations []Destination `json:"destinations,omitempty"`
	// All asks for every request that the member may answer, and not only their own agents'.
	All bool `json:"all,omitempty"`
	// Zone is an IANA name, in which the hours below are read. Empty is UTC.
	Zone string `json:"zone,omitempty"`
	// QuietFrom and QuietUntil are times of day, as 15:04. If they are equal there are no quiet hours.
	QuietFrom  string `json:"quiet_from,omitempty"`
	QuietUntil string `json:"quiet_until,omitempty"`
	// DigestAt is the time of day of the daily email, or empty for none.
	DigestAt      string `json:"digest_at,omitempty"`
	DigestProblem string `json:"digest_problem,omitempty"`
	// Unsubscribe is the secret in the email's link, which can only switch the email off.
	Unsubscribe string `json:"unsubscribe,omitempty"`
}

// Destination returns the destination with this id, or nil.
func (r *Reach) Destination(id string) *Destination {
	if i := slices.IndexFunc(r.Destinations, func(d Destination) bool { return d.ID == id }); i >= 0 {
		return &r.Destinations[i]
	}
	return nil
}

// Drop removes a destination, if it is there.
func (r *Reach) Drop(id string) {
	r.Destinations = slices.DeleteFunc(r.Destinations, func(d Destination) bool { return d.ID == id })
}

// Location returns the member's time zone.
func (r *Reach) Location() *time.Location {
	zone, _ := time.LoadLocation(r.Zone)
	return cmp.Or(zone, time.UTC)
}

// Next returns the first moment after now at which the member's clock shows this time of day.
func (r *Reach) Next(clock string, now time.Time) time.Time {
	at, _ := time.Parse("15:04", clock)
	local := now.In(r.Location())
	for day := local.Day(); ; day++ {
		if next := time.Date(local.Year(), local.Month(), day, at.Hour(), at.Minute(), 0, 0, local.Location()); next.After(now) {
			return next.UTC()
		}
	}
}

// Awake returns when the member's quiet hours end, or now if they are outside them.
func (r *Reach) Awake(now time.Time) time.Time {
	if end := r.Next(r.QuietUntil, now); r.QuietFrom != r.QuietUntil && end.Before(r.Next(r.QuietFrom, now)) {
		return end
	}
	return now
}

// Errand has the sweep look at a member who is notified: for their daily email, and for a sign-in about to lapse.
type Errand struct {
	Record
	At time.Time `json:"at"`
	// DigestDue is zero for a member with no daily email.
	DigestDue time.Time `json:"digest_due,omitzero"`
	// Warned is the sign-in whose lapse the member was last warned of.
	Warned time.Time `json:"warned,omitzero"`
}

// Due is when the sweep finds the errand.
func (e *Errand) Due() time.Time { return e.At }

// Announcement is where a request was announced. It holds no content.
type Announcement struct {
	Record
	Deliveries []Delivery `json:"deliveries"`
	Deadline   time.Time  `json:"deadline"`
	// RetryAt is when a service that failed, or asked for a pause, is given the outcome again.
	RetryAt time.Time `json:"retry_at,omitzero"`
}

// Due is when the sweep has the outcome sent again.
func (a *Announcement) Due() time.Time { return a.RetryAt }

// Expires is when no outcome can change any more.
func (a *Announcement) Expires() time.Time { return a.Deadline.Add(time.Hour) }

// Delivery returns what has been sent to a destination, which is nothing if there is no announcement.
func (a *Announcement) Delivery(memberID, destinationID string) Delivery {
	none := Delivery{MemberID: memberID, DestinationID: destinationID}
	if a != nil {
		if i := slices.IndexFunc(a.Deliveries, none.sameWay); i >= 0 {
			return a.Deliveries[i]
		}
	}
	return none
}

// Set replaces a destination's delivery.
func (a *Announcement) Set(d Delivery) {
	a.Deliveries = append(slices.DeleteFunc(a.Deliveries, d.sameWay), d)
}

func (d Delivery) sameWay(other Delivery) bool {
	return d.MemberID == other.MemberID && d.DestinationID == other.DestinationID
}

// ReminderAt is when a request is announced again, or zero for one too short for that.
func (r *Request) ReminderAt() time.Time {
	if at := r.Deadline.Add(-ReminderLead); at.Sub(r.CreatedAt) > ReminderLead/2 {
		return at
	}
	return time.Time{}
}

// PlanNotice sets when a new request is first looked at: after the grace or, if only the runner may answer, once they look away.
func (r *Request) PlanNotice(runner *Presence) {
	// Step Functions waits to a whole second.
	at := r.CreatedAt.Add(Grace + time.Second).Truncate(time.Second)
	if r.Remote == RemoteOwn && runner.Until().After(at) {
		at = runner.Until()
	}
	if at.Before(r.Deadline) {
		r.AttendAt = at
	}
}

// NeedsTimer is false while the one person to tell is looking, since the sweep is soon enough to see them look away.
func (r *Request) NeedsTimer() bool { return r.AttendAt.Sub(r.CreatedAt) <= Grace+time.Second }

// Delivery is a request's announcement at one destination.
type Delivery struct {
	MemberID      string `json:"member"`
	DestinationID string `json:"to"`
	// Refs name the messages that were sent, in the sender's own terms: the first, and its reminder.
	Refs []string `json:"refs,omitempty"`
	// Late says that the last of them came so near the deadline that no reminder follows.
	Late     bool `json:"late,omitempty"`
	Failures int  `json:"failures,omitempty"`
	// Told is the outcome that they were last updated with.
	Told RequestState `json:"told,omitempty"`
}

// PushKeys identify a deployment to the browsers' push services.
type PushKeys struct {
	Record
	Public  string `json:"public"`
	Private string `json:"private"`
}

// Job is a piece of work for the notify function. It holds only ids.
type Job struct {
	WorkspaceID string `json:"workspace"`
	// One of these is set: a request that is due a look or has closed, a member whose errand is due, or an agent whose turn is over.
	RequestID string `json:"request,omitempty"`
	MemberID  string `json:"member,omitempty"`
	AgentID   string `json:"agent,omitempty"`
}
