package beckon

import (
	"crypto/rand"
	"math/big"
	"strings"
	"time"
	"unicode"
)

// A short code has 20⁸ values. At MaxWrongCodes in PairingLifetime, a member's chance of hitting a given one is 1 in 2.5 billion.
const (
	PairingLifetime = 10 * time.Minute
	MaxWrongCodes   = 10
	// Consonants spell no words and aren't mistaken for digits.
	codeLetters = "BCDFGHJKLMNPQRSTVWXZ"
	codeLength  = 8
)

// Pairing is a computer's sign-in by short code. The code is shown and may be seen; the secret never leaves the computer.
type Pairing struct {
	Record
	Code      string    `json:"code"`
	Hash      []byte    `json:"hash"`
	OS        string    `json:"os"`
	Address   string    `json:"address"`
	CreatedAt time.Time `json:"created_at"`

	Decided bool `json:"decided,omitempty"`
	// WorkspaceID and MemberID are those of the person who approved.
	WorkspaceID string `json:"workspace,omitempty"`
	MemberID    string `json:"member,omitempty"`
}

// Expires is when the code stops working.
func (p *Pairing) Expires() time.Time { return p.CreatedAt.Add(PairingLifetime) }

// NewCode returns a random short code.
func NewCode() string {
	code := make([]byte, codeLength)
	for i := range code {
		n, _ := rand.Int(rand.Reader, big.NewInt(int64(len(codeLetters)))) // The system's reader never fails.
		code[i] = codeLetters[n.Int64()]
	}
	return SpellCode(string(code))
}

// SpellCode returns a code as it is shown, whichever way it was typed.
func SpellCode(typed string) string {
	letters := []rune(strings.ToUpper(strings.Join(strings.FieldsFunc(typed, func(r rune) bool { return !unicode.IsLetter(r) }), "")))
	half := len(letters) / 2
	return string(letters[:half]) + "-" + string(letters[half:])
}

// Guesses counts the wrong codes that one person has tried since a time.
type Guesses struct {
	Record
	Since time.Time `json:"since"`
	N     int       `json:"n"`
}

// Expires is when the count starts again.
func (g *Guesses) Expires() time.Time { return g.Since.Add(PairingLifetime) }
