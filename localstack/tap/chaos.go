package tap

import (
	"maps"
	"math/rand/v2"
	"sync"
	"time"
)

// Fault is one kind of thing that Chaos makes go wrong.
type Fault string

// The faults.
const (
	// Slow holds a call up, so that others overtake it.
	Slow Fault = "call slow"
	// Failed and Throttled calls have no effect.
	Failed    Fault = "call failed"
	Throttled Fault = "call throttled"
	// RetryFailed is for the SDK's second and third tries, which at the odds of a first would hardly ever all fail.
	RetryFailed Fault = "retry failed"
	// ReplyLost is a write that took effect, as its caller can't know.
	ReplyLost Fault = "reply lost after the write"

	// TransactionConflict and WriteConflict are a transaction, and a single write, that met a transaction under way.
	TransactionConflict Fault = "transaction conflict"
	WriteConflict       Fault = "single write conflict"
	// InProgress is a transaction, sent again, that meets its own first try.
	InProgress Fault = "transaction in progress"
	// TornRead leaves some of a batch's keys unprocessed, so that they are read later than the rest.
	TornRead Fault = "batch read torn"

	PushDropped  Fault = "push dropped"
	PushRepeated Fault = "push repeated"
	PushLate     Fault = "push reordered"

	// DiedBefore and DiedAfter end the function at a call, which it hasn't made or has.
	DiedBefore Fault = "function died before a call"
	DiedAfter  Fault = "function died after a call"
	// Skewed sets a function's clock anew, up to MaxSkew from the true time.
	Skewed Fault = "clock skewed"

	// Unconditional strips a write of its conditions. AWS never does: it is for showing that a test would notice.
	Unconditional Fault = "condition removed"
)

// MaxSkew is the furthest that a function's clock is ahead or behind.
const MaxSkew = 5 * time.Second

// Odds are each fault's chance, from 0 to 1, at every point where it could strike.
type Odds map[Fault]float64

// Chaos makes faults at random. The seed fixes the run of its draws, though not which call meets which.
type Chaos struct {
	mu     sync.Mutex
	random *rand.Rand
	odds   Odds
	counts map[Fault]int
	skews  map[string]time.Duration
	// landed has the tokens of the transactions whose replies were lost.
	landed map[string]bool
	held   int
}

// NewChaos makes no faults until it is given odds.
func NewChaos(seed uint64) *Chaos {
	return &Chaos{
		random: rand.New(rand.NewPCG(seed, 0)), //nolint:gosec // Chance, not a secret.
		counts: map[Fault]int{}, skews: map[string]time.Duration{}, landed: map[string]bool{},
	}
}

// SetOdds replaces the odds, and sets the clocks right.
func (c *Chaos) SetOdds(odds Odds) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.odds = odds
	clear(c.skews)
}

// Strikes draws for a fault, which may be one of the caller's own, and counts it if it is to happen.
func (c *Chaos) Strikes(fault Fault) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	struck := c.odds[fault] > 0 && c.random.Float64() < c.odds[fault]
	if struck {
		c.counts[fault]++
	}
	return struck
}

// Counts says how often each fault has struck.
func (c *Chaos) Counts() map[Fault]int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.counts)
}

// Later runs f after a random part of longest.
func (c *Chaos) Later(longest time.Duration, f func()) {
	c.hold(1)
	time.AfterFunc(below(c, longest), func() {
		defer c.hold(-1)
		f()
	})
}

// Holding reports whether anything that was put off has yet to finish.
func (c *Chaos) Holding() bool { return c.hold(0) > 0 }

func (c *Chaos) hold(more int) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.held += more
	return c.held
}

// Clock is the named function's own idea of now.
func (c *Chaos) Clock(function string, now func() time.Time) func() time.Time {
	return func() time.Time {
		skewed := c.Strikes(Skewed)
		c.mu.Lock()
		defer c.mu.Unlock()
		if skewed && c.odds[Skewed] > 0 {
			c.skews[function] = time.Duration(c.random.Int64N(int64(2*MaxSkew))) - MaxSkew
		}
		return now().Add(c.skews[function])
	}
}

func below[N ~int | ~int64](c *Chaos, limit N) N {
	c.mu.Lock()
	defer c.mu.Unlock()
	return N(c.random.Int64N(int64(limit)))
}
