package beckon

import "time"

// A key or a person may make BurstCalls at once, and then one every CallInterval.
const (
	BurstCalls   = 3_000
	CallInterval = 50 * time.Millisecond
)

// Allowance is a leaky bucket, kept as the moment at which it will be empty.
type Allowance struct {
	Record
	EmptyAt time.Time `json:"empty_at"`
}

// Spend adds calls that were made, and returns when the next may be.
func (a *Allowance) Spend(calls int, now time.Time) time.Time {
	if a.EmptyAt.Before(now) {
		a.EmptyAt = now
	}
	a.EmptyAt = a.EmptyAt.Add(time.Duration(calls) * CallInterval)
	return a.EmptyAt.Add(-BurstCalls * CallInterval)
}

// Expires is when the record says no more than its absence would.
func (a *Allowance) Expires() time.Time { return a.EmptyAt }
