package protocol

import (
	"time"

	"github.com/beckon/beckon/shared/beckon"
)

// Key is a key, without its secret unless it was just made.
type Key struct {
	ID         string         `json:"id"`
	Name       string         `json:"name"`
	Kind       beckon.KeyKind `json:"kind" enum:"report,actions,admin"`
	MemberID   string         `json:"member_id"`
	Member     string         `json:"member"`
	CreatedAt  time.Time      `json:"created_at"`
	LastUsedAt *time.Time     `json:"last_used_at" doc:"Null if it was never used."`
	Secret     string         `json:"secret,omitempty" doc:"The key itself. It is shown only in the reply that made it."`
}

// NewKey makes a key.
type NewKey struct {
	Name     string         `json:"name" minLength:"1" maxLength:"80"`
	Kind     beckon.KeyKind `json:"kind" enum:"report,actions,admin"`
	MemberID string         `json:"member_id,omitempty" maxLength:"64" doc:"Whose it is, if not the caller's. Owners and admin keys issue report keys for others."`
}
