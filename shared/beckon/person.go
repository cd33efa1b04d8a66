package beckon

import (
	"time"
)

// Person is an issuer plus a subject, never an address.
type Person struct {
	Record
	ID    string `json:"id"`
	Email string `json:"email"`
	Name  string `json:"name,omitempty"`
	// Members maps a workspace's id to this person's member id there.
	Members map[string]string `json:"members,omitempty"`
	// Verified says that the issuer vouched for Email at the latest sign-in.
	Verified bool `json:"verified,omitempty"`
	// RemovedFrom lists the workspaces whose owners removed the person. No rule admits them there until they are invited again.
	RemovedFrom []string `json:"removed_from,omitempty"`
	// Epoch rises when the person signs out everywhere.
	Epoch int `json:"epoch,omitempty"`
}

// Presence is when a member last used the app.
type Presence struct {
	Record
	At time.Time `json:"at"`
}

// Until is when the member stops counting as using the app. It is zero with no record.
func (p *Presence) Until() time.Time {
	if p == nil {
		return time.Time{}
	}
	return p.At.Add(UsingApp)
}

// Expires is when the record may be dropped.
func (p *Presence) Expires() time.Time { return p.At.Add(time.Hour) }
