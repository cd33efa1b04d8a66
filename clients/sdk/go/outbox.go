package sdk

import (
	"context"
	"slices"
	"time"

	"github.com/beckon/beckon/shared/protocol"
)

// briefly is how long a confirmation holds up its caller, and how often it is tried again after that.
const briefly = 5 * time.Second

// batch is one call's events. The server skips one that is numbered below what it has, so batches go in order.
type batch struct {
	events  []protocol.Event
	refusal error
}

func (a *Agent) queue(events ...protocol.Event) *batch {
	a.mu.Lock()
	defer a.mu.Unlock()
	for i := range events {
		a.seq++
		events[i].Seq = a.seq
	}
	b := &batch{events: events}
	a.outbox = append(a.outbox, b)
	return b
}

// report gives up what it can't send, since its caller is told so.
func (a *Agent) report(ctx context.Context, events ...protocol.Event) error {
	ctx, done := a.within(ctx)
	defer done()
	b := a.queue(events...)
	defer a.drop(b, nil)
	err := a.deliver(ctx, b, a.patience)
	if err == nil && len(events) > 0 && a.Standing().Ended {
		return ErrClosed
	}
	return err
}

// confirm tells what has already happened. What it can't send now goes with the next call or heartbeat.
func (a *Agent) confirm(events ...protocol.Event) {
	var last *batch
	for chunk := range slices.Chunk(events, protocol.MaxEvents) {
		last = a.queue(chunk...)
	}
	if last != nil {
		_ = a.deliver(a.life, last, min(a.patience, briefly))
	}
}

// deliver sends the outbox up to this batch. Two callers may send the same one, which is harmless.
func (a *Agent) deliver(ctx context.Context, b *batch, patience time.Duration) error {
	return persist(ctx, patience, func(ctx context.Context) error {
		for {
			next, refusal := a.ahead(b)
			if next == nil {
				return refusal
			}
			standing, err := a.client.Report(ctx, protocol.Report{Agent: a.identity(), Events: next.events})
			if err != nil && !Final(err) {
				return err
			}
			if a.drop(next, err); err == nil {
				a.hear(standing)
			}
		}
	})
}

// ahead returns the oldest batch while b waits, and after that what became of b.
func (a *Agent) ahead(b *batch) (*batch, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if slices.Contains(a.outbox, b) {
		return a.outbox[0], nil
	}
	return nil, b.refusal
}

func (a *Agent) drop(b *batch, refusal error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if i := slices.Index(a.outbox, b); i >= 0 {
		a.outbox, b.refusal = slices.Delete(a.outbox, i, i+1), refusal
	}
}

func (a *Agent) heartbeat() {
	for due := time.Now().Add(a.every); pause(a.life, min(a.every, briefly), nil) == nil; {
		a.mu.Lock()
		owed := len(a.outbox) > 0
		a.mu.Unlock()
		// Round drops the monotonic clock, which stands still while a laptop sleeps.
		if !owed && time.Now().Round(0).Before(due) {
			continue
		}
		if err := a.report(a.life); err == nil || Final(err) {
			due = time.Now().Add(a.every)
		}
	}
}
