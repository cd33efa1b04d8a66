package sdk

import (
	"context"
	"math/rand/v2"
	"time"
)

// Backoff gives pauses that double from First to Longest, each up to a quarter shorter so that clients spread out.
type Backoff struct {
	First, Longest time.Duration
	last           time.Duration
}

// Next returns the next pause.
func (b *Backoff) Next() time.Duration {
	b.last = min(max(b.First, 2*b.last), b.Longest)
	return b.last - rand.N(b.last/4+1) //nolint:gosec // Jitter is no secret.
}

// Reset starts again from First.
func (b *Backoff) Reset() { b.last = 0 }

// pause waits for the time to pass or the bell to ring, and fails if the context ends first.
func pause(ctx context.Context, d time.Duration, bell <-chan struct{}) error {
	select {
	case <-ctx.Done():
	case <-bell:
	case <-time.After(d):
	}
	return context.Cause(ctx)
}
