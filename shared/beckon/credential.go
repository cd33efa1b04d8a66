package beckon

import (
	"crypto/sha256"
	"crypto/subtle"
	"strings"
	"time"
)

// KeyKind is what a key is for.
type KeyKind string

// The kinds of key.
const (
	ReportKey  KeyKind = "report"
	ActionsKey KeyKind = "actions"
	AdminKey   KeyKind = "admin"
)

// Key lets a computer or a script stand in for a member. Only its hash is stored.
type Key struct {
	Record
	ID        string    `json:"id"`
	MemberID  string    `json:"member"`
	Kind      KeyKind   `json:"kind"`
	Name      string    `json:"name"`
	Hash      []byte    `json:"hash"`
	CreatedAt time.Time `json:"created_at"`
	UsedAt    time.Time `json:"used_at,omitzero"`
}

// KeyPrefix is how the ids of a member's keys start, so that they can be listed without reading everyone's.
func KeyPrefix(memberID string) string { return memberID[:idLength/2] }

// NewKey returns a key for a member, and its text. The secret starts with the kind, so that people can tell keys apart.
func NewKey(workspaceID, memberID string, kind KeyKind, name string, now time.Time) (key *Key, text string) {
	id, secret := (KeyPrefix(memberID) + NewID())[:idLength], string(kind)+"_"+NewSecret()
	key = &Key{ID: id, MemberID: memberID, Kind: kind, Name: name, Hash: HashSecret(secret), CreatedAt: now}
	return key, SpellKey(workspaceID, memberID, id, secret)
}

// MaxKeys is the most keys that one member has.
const MaxKeys = 100

// SessionLifetime outlasts RecentSignIn, so that someone who can no longer act can still read, and is told why.
const SessionLifetime = 30 * 24 * time.Hour

// Session is one browser's sign-in.
type Session struct {
	Record
	ID   string `json:"id"`
	Hash []byte `json:"hash"`
	// PersonEpoch is the person's epoch at sign-in. The session is void once they differ.
	PersonEpoch int       `json:"person_epoch,omitempty"`
	SignedInAt  time.Time `json:"signed_in_at"`
	EndsAt      time.Time `json:"ends_at"`
}

// Expires is when the record may be dropped.
func (s *Session) Expires() time.Time { return s.EndsAt }

// Credential is what a caller shows, not yet checked. It carries the ids of the
// records that check it, so that they can be read in one batch.
type Credential struct {
	// A browser's has PersonID and SessionID.
	PersonID  string `json:"person,omitempty"`
	SessionID string `json:"session,omitempty"`
	// A key has WorkspaceID, MemberID and KeyID.
	WorkspaceID string `json:"workspace,omitempty"`
	MemberID    string `json:"member,omitempty"`
	KeyID       string `json:"key,omitempty"`
	// Hash is that of the secret part.
	Hash []byte `json:"hash,omitempty"`
}

// IsKey reports whether a key was shown, and not a browser's cookie.
func (c Credential) IsKey() bool { return c.KeyID != "" }

// Matches reports whether the credential's secret has this hash.
func (c Credential) Matches(hash []byte) bool {
	return len(hash) > 0 && subtle.ConstantTimeCompare(c.Hash, hash) == 1
}

// HashSecret hashes a random secret, which is too long to need a slow hash.
func HashSecret(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

// SpellKey returns the text of a key, as it is shown once.
func SpellKey(workspaceID, memberID, keyID, secret string) string {
	return strings.Join([]string{"bk", workspaceID, memberID, keyID, secret}, "_")
}

// ParseKey reads the text of a key.
func ParseKey(text string) (Credential, error) {
	p, ok := tokenParts(text, "bk", 3)
	if !ok {
		return Credential{}, ErrBadKey
	}
	return Credential{WorkspaceID: p[0], MemberID: p[1], KeyID: p[2], Hash: HashSecret(p[3])}, nil
}

// SpellCookie returns the value of a session's cookie.
func SpellCookie(personID, sessionID, secret string) string {
	return strings.Join([]string{"bs", personID, sessionID, secret}, "_")
}

// ParseCookie reads the value of a session's cookie.
func ParseCookie(text string) (Credential, error) {
	p, ok := tokenParts(text, "bs", 2)
	if !ok {
		return Credential{}, ErrSignedOut
	}
	return Credential{PersonID: p[0], SessionID: p[1], Hash: HashSecret(p[2])}, nil
}

// tokenParts splits prefix_id_…_secret into its ids and its secret.
func tokenParts(text, prefix string, ids int) ([]string, bool) {
	parts := strings.SplitN(text, "_", ids+2)
	if len(parts) != ids+2 || parts[0] != prefix {
		return nil, false
	}
	for _, id := range parts[1 : ids+1] {
		if len(id) != idLength {
			return nil, false
		}
	}
	return parts[1:], true
}

// ParseBearer reads the key in an Authorization header.
func ParseBearer(header string) (Credential, error) {
	scheme, key, _ := strings.Cut(header, " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return Credential{}, ErrBadKey
	}
	return ParseKey(strings.TrimSpace(key))
}
