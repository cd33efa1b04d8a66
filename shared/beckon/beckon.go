// Package beckon is the domain: what a workspace, an agent and a request are,
// how their states move, and who may act on them. It does no I/O.
//
// Structs with JSON tags are stored as they are, so a tag is part of the stored
// format: add fields freely, but never rename one or change what it means.
package beckon

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"strings"
)

// Record is embedded in everything that is stored.
type Record struct {
	// Version rises with every write, so a client can drop a push that was overtaken.
	Version int64 `json:"v"`
}

// Revise raises the version. The store calls it.
func (r *Record) Revise() { r.Version++ }

// idLength is 80 bits in base 32: short enough to type, too many to guess.
const idLength = 16

// NewID returns a random id that is safe in a URL.
func NewID() string { return NewSecret()[:idLength] }

// NewSecret returns 128 random bits, spelled as ids are.
func NewSecret() string { return strings.ToLower(rand.Text()) }

// DeriveID returns the id that these parts always give, so that a record can be read with no look-up first.
func DeriveID(parts ...string) string {
	h := sha256.New()
	for _, part := range parts {
		_, _ = fmt.Fprintf(h, "%d:%s", len(part), part)
	}
	return strings.ToLower(base32.StdEncoding.EncodeToString(h.Sum(nil))[:idLength])
}
