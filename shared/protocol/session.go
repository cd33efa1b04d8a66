package protocol

import "time"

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
