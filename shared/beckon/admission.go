package beckon

import (
	"slices"
	"time"
)

// Identity is who an issuer says has signed in.
type Identity struct {
	PersonID string
	Name     string
	// Email may be empty. It admits nobody unless it is Verified.
	Email    string
	Verified bool
	// Domain is that of a verified address, if the issuer vouches for it.
	Domain string
	Groups []string
	// At is when the person proved who they are.
	At time.Time
}

// Rule admits everyone of a verified domain, or of a group.
type Rule struct {
	Domain string `json:"domain,omitempty"`
	Group  string `json:"group,omitempty"`
	Role   Role   `json:"role"`
}

// Subject returns the rule's domain or group.
func (r Rule) Subject() string { return r.Domain + r.Group }

// Admission is a workspace's rules. It is a record of its own so that a sign-in finds them all in one list.
type Admission struct {
	Record
	WorkspaceID string `json:"workspace"`
	Rules       []Rule `json:"rules"`
}

// Admits returns the rule that lets the person in: that of their strongest group, or else that of their domain.
// A group comes first so that one can also hold some of a domain to a weaker role.
func (a *Admission) Admits(who Identity) (best Rule, ok bool) {
	for _, rule := range a.Rules {
		switch {
		case rule.Group != "" && slices.Contains(who.Groups, rule.Group):
			if best.Group == "" || rule.Role.Outranks(best.Role) {
				best, ok = rule, true
			}
		case rule.Domain != "" && rule.Domain == who.Domain && !ok:
			best, ok = rule, true
		}
	}
	return best, ok
}

// Seat ties an address to its member in one workspace. It keeps an address from being invited twice, and lets a sign-in find its invitations.
type Seat struct {
	Record
	WorkspaceID string `json:"workspace"`
	MemberID    string `json:"member"`
}

// InvitationLifetime is how long an invitation's link works. Cognito's temporary passwords last as long.
const InvitationLifetime = 7 * 24 * time.Hour

// Link is an invitation's link, of which only the hash is stored.
type Link struct {
	Hash   []byte    `json:"hash"`
	EndsAt time.Time `json:"ends_at"`
}

// SpellInvitation returns the token in an invitation's link.
func SpellInvitation(workspaceID, memberID, secret string) string {
	return "bi_" + workspaceID + "_" + memberID + "_" + secret
}

// ErrBadInvitation is the same for every link that doesn't work, so that it tells a guesser nothing.
var ErrBadInvitation = Errorf(NotFound, "not_found", "This invitation's link was used, replaced or withdrawn, or is over 7 days old. Sign in if you have joined already, or ask for a new one.")

// ParseInvitation reads the token in an invitation's link.
func ParseInvitation(text string) (Credential, error) {
	p, ok := tokenParts(text, "bi", 2)
	if !ok {
		return Credential{}, ErrBadInvitation
	}
	return Credential{WorkspaceID: p[0], MemberID: p[1], Hash: HashSecret(p[2])}, nil
}

// Opens reports whether the credential is that of the member's working link.
func (c Credential) Opens(m *Member, now time.Time) bool {
	return m != nil && m.Link != nil && now.Before(m.Link.EndsAt) && c.Matches(m.Link.Hash)
}
