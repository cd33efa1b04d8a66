package signin

import (
	"encoding/base64"
	"encoding/json"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"github.com/beckon/beckon/shared/beckon"
)

// AttemptLifetime leaves time to set a first password and a second factor.
const AttemptLifetime = 30 * time.Minute

// maxCarried keeps an attempt within the size of a cookie.
const maxCarried = 1000

// Attempt is a sign-in that has begun.
type Attempt struct {
	State    string `json:"s"`
	Nonce    string `json:"n"`
	Verifier string `json:"v"`
	// Next is the page to return to.
	Next string `json:"p"`
	// Invitation is the token of a link that is being accepted.
	Invitation string `json:"i,omitempty"`
	// Again asks the issuer not to rely on a session of its own.
	Again bool `json:"a,omitempty"`
}

// NewAttempt begins a sign-in.
func NewAttempt(next, invitation string, again bool) Attempt {
	return Attempt{
		State: beckon.NewSecret(), Nonce: beckon.NewSecret(), Verifier: oauth2.GenerateVerifier(),
		Next: ownPage(next), Invitation: invitation[:min(len(invitation), maxCarried)], Again: again,
	}
}

// Spell returns the attempt as a cookie's value. It isn't signed: the browser learns only its own secrets.
func (a Attempt) Spell() string {
	encoded, _ := json.Marshal(a) // Strings always encode.
	return base64.RawURLEncoding.EncodeToString(encoded)
}

// ParseAttempt reads a cookie's value, and reports whether it is the attempt with this state.
func ParseAttempt(text, state string) (Attempt, bool) {
	var a Attempt
	encoded, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil || json.Unmarshal(encoded, &a) != nil {
		return Attempt{}, false
	}
	a.Next = ownPage(a.Next)
	return a, a.State == state && a.Nonce != ""
}

// ownPage returns next if it is a page of the app, and otherwise the first page.
// Browsers read a backslash as a slash and skip tabs and line breaks, so any of those could lead to another site.
func ownPage(next string) string {
	unsafe := func(r rune) bool { return r == '\\' || r <= ' ' || r >= 0x7f }
	if !strings.HasPrefix(next, "/") || strings.HasPrefix(next, "//") || strings.HasPrefix(next, "/auth/") ||
		strings.ContainsFunc(next, unsafe) || len(next) > maxCarried {
		return "/"
	}
	return next
}
