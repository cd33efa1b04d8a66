// Package ratelimit keeps one runaway key or browser from slowing the rest or running up the bill.
//
// A function has many instances, so a limit kept in memory alone would grow with
// the load, and one kept in the table alone would cost a write for every call.
// Here each instance counts in memory, and charges a caller's own record only for
// a full batch of calls within a minute. Ordinary use never reaches the table,
// and a refused call costs nothing.
//
// Calls are counted under the hash of the secret that was shown, so knowing
// someone's ids is no way to use up their allowance.
package ratelimit

import (
	"context"
	"encoding/hex"
	"maps"
	"sync"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

const (
	batch  = 200
	window = time.Minute
)

// Limiter is one instance's view of its callers.
type Limiter struct {
	gates *access.Gates

	mu      sync.Mutex
	began   time.Time
	calls   map[string]int
	blocked map[string]time.Time
}

// New returns a limiter that has seen nobody.
func New(gates *access.Gates) *Limiter {
	return &Limiter{gates: gates, calls: map[string]int{}, blocked: map[string]time.Time{}}
}

// Admit counts a call, or refuses it.
func (l *Limiter) Admit(ctx context.Context, cred beckon.Credential) error {
	id, now := hex.EncodeToString(cred.Hash), l.gates.Now()
	wait, full := l.count(id, now)
	if wait > 0 {
		refusal := beckon.Errorf(beckon.OverLimit, "rate_limit", "Too many calls: each key and person may make %d at once, and then %d a second.",
			beckon.BurstCalls, time.Second/beckon.CallInterval)
		refusal.RetryAfter = wait
		return refusal
	}
	if !full {
		return nil
	}
	next, err := l.charge(ctx, id, cred, now)
	l.mu.Lock()
	defer l.mu.Unlock()
	if next.After(l.blocked[id]) {
		l.blocked[id] = next
	}
	return err
}

func (l *Limiter) count(id string, now time.Time) (wait time.Duration, full bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if now.Sub(l.began) >= window {
		l.began, l.calls = now, map[string]int{}
		maps.DeleteFunc(l.blocked, func(_ string, until time.Time) bool { return until.Before(now) })
	}
	if until := l.blocked[id]; until.After(now) {
		return until.Sub(now), false
	}
	l.calls[id]++
	return 0, l.calls[id]%batch == 0
}

// charge checks a cookie first, so that all of a person's browsers, and only those, share an allowance.
func (l *Limiter) charge(ctx context.Context, id string, cred beckon.Credential, now time.Time) (time.Time, error) {
	if !cred.IsKey() {
		if person, _, err := l.gates.SignedIn(ctx, l.gates.DB.Begin(), cred); err == nil {
			id = person.ID
		}
	}
	return store.Retry(ctx, func() (time.Time, error) {
		u := l.gates.DB.Begin()
		allowance, err := store.Allowance(id).Get(ctx, u)
		if err != nil {
			return time.Time{}, err
		}
		if allowance == nil {
			allowance = &beckon.Allowance{}
		}
		next := allowance.Spend(batch, now)
		store.Allowance(id).Put(u, allowance)
		return next, u.Commit(ctx)
	})
}
