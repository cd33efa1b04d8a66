package protocol

import (
	"time"
)

// NewConnection begins a computer's sign-in by short code.
type NewConnection struct {
	OS string `json:"os" pattern:"^[a-z0-9]{1,20}$" example:"darwin"`
}

// ConnectionCode is what the computer shows, and what it keeps to itself.
type ConnectionCode struct {
	Code            string `json:"code" example:"BCDF-GHJK"`
	URL             string `json:"url" doc:"The confirmation page, with the code filled in."`
	Token           string `json:"token" doc:"Secret. It collects the key."`
	ExpiresSeconds  int    `json:"expires_seconds"`
	IntervalSeconds int    `json:"interval_seconds" doc:"How long to wait between tries to collect."`
}

// ConnectionPoll asks whether the person has decided.
type ConnectionPoll struct {
	Token string `json:"token" minLength:"1" maxLength:"200"`
}

// ConnectionResult has the report key, once, when the state is approved.
type ConnectionResult struct {
	State     string `json:"state" enum:"pending,approved,denied,expired"`
	Key       string `json:"key,omitempty"`
	Workspace string `json:"workspace,omitempty" doc:"Its name."`
	Email     string `json:"email,omitempty"`
}

// Connection is what the confirmation page says is being connected.
type Connection struct {
	Code        string    `json:"code"`
	OS          string    `json:"os"`
	Address     string    `json:"address" doc:"The IP address that asked."`
	SameAddress bool      `json:"same_address" doc:"This browser has that address too."`
	CreatedAt   time.Time `json:"created_at"`
	ExpiresAt   time.Time `json:"expires_at"`
}

// ConnectionDecision approves or denies a code.
type ConnectionDecision struct {
	Approve     bool   `json:"approve"`
	WorkspaceID string `json:"workspace_id,omitempty" maxLength:"64" doc:"Needed to approve."`
}
