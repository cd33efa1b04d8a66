package beckon

import "time"

// socketLife is longer than the two hours that API Gateway allows a socket.
const socketLife = 2*time.Hour + 10*time.Minute

// Ticket admits one WebSocket connection, for browsers can't send a header with one.
type Ticket struct {
	Record
	WorkspaceID string     `json:"workspace"`
	MemberID    string     `json:"member"`
	Credential  Credential `json:"credential"`
	EndsAt      time.Time  `json:"ends_at"`
}

// Expires is when the ticket stops working.
func (t *Ticket) Expires() time.Time { return t.EndsAt }

// Socket is an open WebSocket: a person's tab, or an agent that listens for its doorbell.
type Socket struct {
	Record
	ID          string    `json:"id"`
	WorkspaceID string    `json:"workspace"`
	OpenedAt    time.Time `json:"opened_at"`

	// AgentID is set for an agent, and KeyID is the key that it listens with.
	AgentID string `json:"agent,omitempty"`
	KeyID   string `json:"key,omitempty"`

	// A tab keeps the credential that opened it, which is checked again before every push.
	MemberID   string     `json:"member,omitempty"`
	Credential Credential `json:"credential,omitzero"`
	// Watch is nil for a tab that wants all it may see.
	Watch *Watch `json:"watch,omitempty"`
	// Topics are those that the tab is listed under, besides its own member's.
	Topics []Topic `json:"topics,omitempty"`
}

// Watch is what a tab has on screen.
type Watch struct {
	Everyone bool     `json:"everyone,omitempty"`
	Projects []string `json:"projects,omitempty"`
	Agent    string   `json:"agent,omitempty"`
}

// Expires drops a socket whose disconnect was never told.
func (s *Socket) Expires() time.Time { return s.OpenedAt.Add(socketLife) }
