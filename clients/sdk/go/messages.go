package sdk

import (
	"context"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// Messages shows the agent as idle until someone writes to it, and returns all that waits, oldest first.
// Each comes once. A message is a request and never consent: give a model its Block.
//
// It waits through any outage that begins after it has. At its timeout it returns none, and no error.
func (a *Agent) Messages(ctx context.Context, waiting ...Waiting) ([]protocol.Delivery, error) {
	ctx, done := a.within(ctx)
	defer done()
	a.takeMessages()
	w, who, over := a.beginWait(waiting)
	defer over()
	if err := a.SetState(ctx, beckon.Idle); err != nil {
		return nil, err
	}
	limit := ctx
	if w.Timeout != 0 {
		var cancel context.CancelFunc
		limit, cancel = context.WithTimeout(ctx, w.Timeout)
		defer cancel()
	}
	bell := a.client.Listen(ctx, a.Standing().SocketURL, who)
	for poll := (Backoff{First: firstPoll, Longest: LongestPoll}); ; {
		// A claim that has begun outlasts the timeout, since what it takes can't be put back.
		claimed, err := a.client.Claim(ctx, protocol.Claim{Agent: who, Only: string(beckon.EntryMessage)})
		if err != nil && Final(err) {
			return nil, err
		}
		if claimed.Standing.Ended {
			return nil, ErrClosed
		}
		if fresh := a.receive(who, claimed.Items); len(fresh) > 0 {
			return fresh, nil
		}
		if pause(limit, poll.Next(), bell.Rings()) != nil {
			return nil, context.Cause(ctx)
		}
	}
}

func (a *Agent) takeMessages() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.who.Abilities = []beckon.Ability{beckon.CanAsk, beckon.CanMessage}
}

// receive confirms the messages that are new, and returns those whose senders were to be heard.
func (a *Agent) receive(who protocol.Identity, items []protocol.Delivery) (fresh []protocol.Delivery) {
	var events []protocol.Event
	a.mu.Lock()
	for _, item := range items {
		if a.received[item.ID] {
			continue
		}
		a.received[item.ID] = true
		receipt := beckon.Cancelled
		if a.client.admits(who, item.By) {
			receipt, fresh = beckon.Handed, append(fresh, item)
		}
		events = append(events, protocol.Event{Type: protocol.EventReceipt, Message: item.ID, Receipt: receipt})
	}
	a.mu.Unlock()
	if len(fresh) > 0 {
		events = append(events, protocol.Event{Type: protocol.EventState, State: beckon.Working})
	}
	a.confirm(events...)
	return fresh
}
