// Package seal encrypts content before it is stored.
//
// The key is derived from three things kept in three places: the deployment's
// secret, the workspace's salt and the agent's salt. Deleting either salt erases
// everything under it at once, however much there is and whatever write is in
// flight. Each value is bound to its item's key, so it can't be moved to another.
//
// A sealed value is four bytes that tell which secret was used, then AES-GCM's
// nonce, ciphertext and tag over the value's JSON.
package seal

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"slices"

	"github.com/beckon/beckon/shared/protocol"
)

// NewSalt returns a fresh salt.
func NewSalt() []byte {
	salt := make([]byte, 16)
	_, _ = rand.Read(salt) // It never fails.
	return salt
}

// Box seals and opens the content of one agent.
type Box struct {
	keyring *Keyring
	salt    []byte
}

// Box returns the box under these salts. With either missing, nothing opens.
func (k *Keyring) Box(workspaceSalt, agentSalt []byte) Box {
	if len(workspaceSalt) == 0 || len(agentSalt) == 0 {
		return Box{}
	}
	return Box{k, slices.Concat(workspaceSalt, agentSalt)}
}

// Seal encrypts value for the item with this key.
func (b Box) Seal(ctx context.Context, itemKey string, value any) ([]byte, error) {
	if b.keyring == nil {
		return nil, errNoSalt
	}
	plain, err := protocol.Encode(value)
	if err != nil {
		return nil, err
	}
	s, err := b.keyring.newest(ctx)
	if err != nil {
		return nil, err
	}
	aead, err := b.cipher(s)
	if err != nil {
		return nil, err
	}
	return aead.Seal(s.mark[:], nil, plain, []byte(itemKey)), nil //nolint:gosec // This AEAD makes its own nonce.
}

// Open decrypts into value. It reports false, with no error, for content that has been erased.
func (b Box) Open(ctx context.Context, itemKey string, sealed []byte, value any) (bool, error) {
	if b.keyring == nil || len(sealed) < len(mark{}) {
		return false, nil
	}
	s, found, err := b.keyring.marked(ctx, mark(sealed))
	if !found {
		return false, err
	}
	aead, err := b.cipher(s)
	if err != nil {
		return false, err
	}
	plain, err := aead.Open(nil, nil, sealed[len(mark{}):], []byte(itemKey))
	if err != nil {
		return false, nil //nolint:nilerr // It was sealed under a salt that is gone.
	}
	return true, json.Unmarshal(plain, value)
}

func (b Box) cipher(s secret) (cipher.AEAD, error) {
	key, err := hkdf.Key(sha256.New, s.value, b.salt, "beckon content 1", 32)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}
