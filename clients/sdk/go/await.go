package sdk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// firstPoll can be long because the doorbell rings at every dial and every drop.
const firstPoll = 5 * time.Second

// ErrUnreachable ends a wait that went too long without the server.
var ErrUnreachable = errors.New("the server can't be reached")

// Wait is a request and how to wait for it. Only Ask is needed.
type Wait struct {
	Ask protocol.Ask
	// SocketURL, if it is known from an earlier reply, lets the socket open while the request is being raised.
	SocketURL string
	// Before runs ahead of each try, and may bring the Ask up to date. Its error ends the wait.
	Before func(*protocol.Ask) error
	// Done sees each reply and says whether the wait is over. Without it, that is when the request is no longer open.
	Done func(protocol.Progress) bool
	// Patience says how long to go on without the server, given whether it has the request. Zero is no limit.
	Patience func(raised bool) time.Duration
	// Poll, if set, replaces LongestPoll.
	Poll time.Duration
}

// Await raises a request and waits for it to end, through outages and lost pushes.
// Only a Progress in the state answered holds an answer: an error or any other state is never a yes.
func (c *Client) Await(ctx context.Context, w Wait) (protocol.Progress, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var (
		bell         *Doorbell
		raised       bool
		failingSince time.Time
	)
	poll := Backoff{First: firstPoll, Longest: cmp.Or(w.Poll, LongestPoll)}
	retry := Backoff{First: firstRetry, Longest: poll.Longest}
	for {
		if w.Before != nil {
			if err := w.Before(&w.Ask); err != nil {
				return protocol.Progress{}, err
			}
		}
		if bell == nil && w.SocketURL != "" {
			bell = c.Listen(ctx, w.SocketURL, w.Ask.Agent)
		}
		if failingSince.IsZero() {
			failingSince = time.Now()
		}
		giveUp := w.giveUpAt(raised, failingSince)
		progress, err := c.try(ctx, w.Ask, raised, giveUp)
		var delay time.Duration
		switch {
		case err == nil && w.over(progress):
			return progress, nil
		case err == nil:
			raised, failingSince, delay = true, time.Time{}, poll.Next()
			retry.Reset()
			if left := progress.Deadline.Sub(progress.Standing.Now); left > 0 {
				delay = min(delay, max(left, firstRetry))
			}
			if bell == nil && progress.Standing.SocketURL != "" {
				bell = c.Listen(ctx, progress.Standing.SocketURL, w.Ask.Agent)
			}
		case ctx.Err() != nil:
			return protocol.Progress{}, context.Cause(ctx)
		case !Temporary(err) && (!raised || Final(err)):
			return protocol.Progress{}, err
		default:
			if delay = retry.Next(); time.Now().Add(delay).After(giveUp) {
				return protocol.Progress{}, fmt.Errorf("%w: %w", ErrUnreachable, err)
			}
		}
		if err := pause(ctx, delay, bell.Rings()); err != nil {
			return protocol.Progress{}, err
		}
	}
}

// giveUpAt is never later than any request would have expired.
func (w Wait) giveUpAt(raised bool, failingSince time.Time) time.Time {
	var patience time.Duration
	if w.Patience != nil {
		patience = w.Patience(raised)
	}
	return failingSince.Add(cmp.Or(patience, beckon.MaxWait))
}

func (w Wait) over(progress protocol.Progress) bool {
	if w.Done != nil {
		return w.Done(progress)
	}
	return progress.State != beckon.Open
}

func (c *Client) try(ctx context.Context, ask protocol.Ask, raised bool, giveUp time.Time) (protocol.Progress, error) {
	ctx, cancel := context.WithDeadline(ctx, giveUp)
	defer cancel()
	if raised {
		return c.Collect(ctx, ask.ID, ask.Agent)
	}
	return c.Ask(ctx, ask)
}
