package seal

import (
	"context"
	"crypto/sha256"
	"errors"
	"sync"
	"time"
)

var errNoSalt = errors.New("seal: a salt is missing")

// Source reads the deployment's secret, or the one before it. It returns "" if there is none.
type Source func(ctx context.Context, previous bool) (string, error)

// refreshAfter bounds how long a warm function goes on sealing with a secret that was rotated.
const refreshAfter = time.Hour

// Keyring holds the deployment's secret and the one before it, so that a rotation loses nothing.
// It reads them when first needed, since most calls never are.
type Keyring struct {
	source Source
	now    func() time.Time

	mu      sync.Mutex
	current secret
	readAt  time.Time
	// known has a nil value for a mark that was looked for and not found.
	known map[mark][]byte
}

type mark [4]byte

type secret struct {
	mark  mark
	value []byte
}

// NewKeyring returns a keyring that reads from source.
func NewKeyring(source Source, now func() time.Time) *Keyring {
	return &Keyring{source: source, now: now, known: map[mark][]byte{}}
}

func (k *Keyring) newest(ctx context.Context) (secret, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.current.value == nil || k.now().Sub(k.readAt) >= refreshAfter {
		if err := k.read(ctx, false); err != nil {
			return secret{}, err
		}
	}
	if k.current.value == nil {
		return secret{}, errors.New("seal: the deployment's secret is empty")
	}
	return k.current, nil
}

func (k *Keyring) marked(ctx context.Context, m mark) (secret, bool, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, previous := range []bool{false, true} {
		if _, looked := k.known[m]; looked {
			break
		}
		if err := k.read(ctx, previous); err != nil {
			return secret{}, false, err
		}
	}
	value := k.known[m]
	k.known[m] = value
	return secret{m, value}, value != nil, nil
}

func (k *Keyring) read(ctx context.Context, previous bool) error {
	value, err := k.source(ctx, previous)
	if err != nil || value == "" {
		return err
	}
	sum := sha256.Sum256([]byte("beckon mark 1" + value))
	s := secret{mark(sum[:]), []byte(value)}
	k.known[s.mark] = s.value
	if !previous {
		k.current, k.readAt = s, k.now()
	}
	return nil
}
