package chat

import (
	"context"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/service/settle"
	"github.com/beckon/beckon/shared/store"
)

// Claim hands an agent its messages, in order, if every gate has stayed open for their senders.
func (s Service) Claim(ctx context.Context, caller access.Caller, claim protocol.Claim) (protocol.Claimed, error) {
	return store.Retry(ctx, func() (none protocol.Claimed, err error) {
		c, err := s.Arrive(ctx, caller, claim.Agent)
		if err != nil {
			return none, err
		}
		items := []protocol.Delivery{}
		if c.Lives(claim.Agent.Life) && len(c.Target.Agent.Queue) > 0 {
			if items, err = claimQueued(ctx, c, beckon.EntryKind(claim.Only), claim.MaxBytes); err != nil {
				return none, err
			}
		}
		err = c.Apply(ctx)
		return protocol.Claimed{Standing: c.Standing(claim.Agent), Items: items}, err
	})
}

func claimQueued(ctx context.Context, c *settle.Change, only beckon.EntryKind, maxBytes int) ([]protocol.Delivery, error) {
	agent := c.Target.Agent
	if err := c.Load(ctx, append(settle.QueueKeys(c.Scene, agent), access.RequestKeys(c.ID, agent.Asked)...)...); err != nil {
		return nil, err
	}
	queued, asking := c.Queued(), len(c.StillOpen()) > 0
	var senders []store.Addr
	for _, entry := range queued {
		senders = append(senders, c.GrantKeys(entry.Message.Grant)...)
	}
	if err := c.Load(ctx, senders...); err != nil {
		return nil, err
	}
	items, size := []protocol.Delivery{}, 0
	for _, entry := range queued {
		m := entry.Message
		item := protocol.Delivery{ID: access.EntryID(agent, entry.N), Kind: entry.Kind, By: c.Sender(m.Grant)}
		readable, err := c.Box(agent).Open(ctx, c.Chat().Entry(entry.N).String(), entry.Sealed, &item.Text)
		if err != nil {
			return nil, err
		}
		holds := c.Holds(m.Grant, beckon.Act, c.Target) && c.Target.ShutSince(entry.Began) == "" && (readable || entry.Kind == beckon.EntryStop)
		switch {
		case !holds && m.State == beckon.Waiting:
			c.SetMessage(entry, beckon.Cancelled)
		case !holds, only != "" && only != entry.Kind, asking && entry.Kind == beckon.EntryMessage:
		default:
			if size += len(item.Block()); maxBytes > 0 && size > maxBytes && len(items) > 0 {
				return items, nil
			}
			if m.State == beckon.Waiting {
				c.SetMessage(entry, beckon.Claimed)
			}
			items = append(items, item)
		}
	}
	return items, nil
}
