// Package clock is the time that a local stack's functions see: the machine's,
// plus however far a test has moved it.
package clock

import (
	"maps"
	"slices"
	"sync"
	"time"
)

// Clock runs at the speed of the machine's clock, and can jump ahead.
type Clock struct {
	mu     sync.Mutex
	ahead  time.Duration
	alarms map[*alarm]struct{}
}

type alarm struct {
	at    time.Time
	timer *time.Timer
	// ring runs the alarm once. A second caller waits for the first.
	ring func()
}

// New starts a clock that is ahead of the machine's by this much.
func New(ahead time.Duration) *Clock {
	return &Clock{ahead: ahead, alarms: map[*alarm]struct{}{}}
}

// Now is the clock's time.
func (c *Clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return time.Now().Add(c.ahead)
}

// At runs f once the clock has reached t, unless cancel is called first.
func (c *Clock) At(t time.Time, f func()) (cancel func()) {
	a := &alarm{at: t}
	cancel = func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		a.timer.Stop()
		delete(c.alarms, a)
	}
	a.ring = sync.OnceFunc(func() {
		defer cancel()
		f()
	})
	c.mu.Lock()
	defer c.mu.Unlock()
	c.alarms[a] = struct{}{}
	a.timer = time.AfterFunc(time.Until(t)-c.ahead, a.ring)
	return cancel
}

// Advance moves the clock and returns when every alarm that is then due has run, earliest first.
func (c *Clock) Advance(d time.Duration) {
	for due := c.jump(d); len(due) > 0; due = c.jump(0) {
		for _, a := range due {
			a.ring()
		}
	}
}

// jump moves the clock and returns the alarms that it passed, which are then the caller's to ring.
func (c *Clock) jump(d time.Duration) (due []*alarm) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ahead += d
	for _, a := range slices.SortedFunc(maps.Keys(c.alarms), func(a, b *alarm) int { return a.at.Compare(b.at) }) {
		if wait := time.Until(a.at) - c.ahead; wait > 0 {
			a.timer.Reset(wait)
		} else {
			a.timer.Stop()
			due = append(due, a)
		}
	}
	return due
}
