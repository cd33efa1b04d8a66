package chat

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/service/settle"
	"github.com/beckon/beckon/shared/store"
)

// Send queues a message for the agent.
func (s Service) Send(ctx context.Context, caller access.Caller, agentID string, m protocol.NewMessage) (protocol.Entry, error) {
	text := protocol.Prose(m.Text, beckon.MaxReplyBytes)
	if strings.TrimSpace(text) == "" {
		return protocol.Entry{}, beckon.BadField("text", "has nothing to show")
	}
	return s.queue(ctx, caller, agentID, beckon.EntryMessage, cmp.Or(m.Nonce, beckon.NewID()), text)
}

// Stop asks a working agent to end its turn.
func (s Service) Stop(ctx context.Context, caller access.Caller, agentID string) (protocol.Entry, error) {
	return s.queue(ctx, caller, agentID, beckon.EntryStop, beckon.NewID(), "")
}

// enterToAct also loads the agent's queue.
func (s Service) enterToAct(ctx context.Context, caller access.Caller, agentID string, more ...store.Addr) (*access.Visit, *settle.Change, error) {
	v, t, err := s.EnterAgent(ctx, caller, agentID, access.PeopleAndScripts.Reading(more...).
		ThenReading(func(s *access.Scene) []store.Addr { return settle.QueueKeys(s, s.Agent(agentID)) }))
	if err != nil {
		return nil, nil, err
	}
	if err := v.May(beckon.Act, t); err != nil {
		return nil, nil, err
	}
	if t.Agent.StateAt(v.Now) == beckon.Ended {
		return nil, nil, beckon.ErrAgentEnded
	}
	return v, s.Change(v.Scene, t), nil
}

func (s Service) queue(ctx context.Context, caller access.Caller, agentID string, kind beckon.EntryKind, nonce, text string) (protocol.Entry, error) {
	sentKey := store.Sent(caller.WorkspaceID, agentID, nonce)
	return store.Retry(ctx, func() (none protocol.Entry, err error) {
		v, c, err := s.enterToAct(ctx, caller, agentID, sentKey)
		if err != nil {
			return none, err
		}
		entry, err := sentBefore(ctx, c, kind, sentKey.In(v.Unit))
		if err != nil {
			return none, err
		}
		if agent := c.Target.Agent; entry == nil {
			if err := takes(agent, kind); err != nil {
				return none, err
			}
			entry = &beckon.Entry{Kind: kind, Message: &beckon.Message{State: beckon.Waiting, Grant: v.Actor.Grant(c.Target)}}
			if err := c.Append(ctx, entry, text); err != nil {
				return none, err
			}
			agent.Queue = append(agent.Queue, entry.N)
			sentKey.Put(v.Unit, &beckon.Sent{Life: agent.Life, N: entry.N, At: v.Now})
			v.Audit(map[beckon.EntryKind]string{beckon.EntryMessage: "message.send", beckon.EntryStop: "agent.stop"}[kind]).
				About(c.Target).SubjectID = access.EntryID(agent, entry.N)
		}
		c.Ring()
		if err := c.Apply(ctx); err != nil {
			return none, err
		}
		view, err := v.EntryView(ctx, v.Actor, c.Target, c.Chat(), entry)
		return *cmp.Or(view, &none), err
	})
}

var errSentBefore = beckon.Errorf(beckon.Conflict, "already_sent",
	"This message was sent before the chat was erased, and the agent may have had it. Send it anew if it still needs it.")

// sentBefore returns the entry that this very send made already, or the Stop that is on its way.
func sentBefore(ctx context.Context, c *settle.Change, kind beckon.EntryKind, sent *beckon.Sent) (*beckon.Entry, error) {
	queued := c.Queued()
	if sent != nil {
		entry, err := c.Chat().Entry(sent.N).Get(ctx, c.Unit)
		if err == nil && (sent.Life != c.Target.Agent.Life || entry == nil || entry.Began.Workspace != c.Target.Workspace.Epoch) {
			return nil, errSentBefore
		}
		return entry, err
	}
	if at := slices.IndexFunc(queued, func(e *beckon.Entry) bool { return e.Kind == beckon.EntryStop }); kind == beckon.EntryStop && at >= 0 {
		return queued[at], nil
	}
	return nil, nil
}

// takes reports why the agent can't be sent one more of this kind, or nil if it can.
func takes(agent *beckon.Agent, kind beckon.EntryKind) error {
	switch stop := kind == beckon.EntryStop; {
	case stop && !agent.Can(beckon.CanStop):
		return beckon.Errorf(beckon.Conflict, "cannot_stop", "This agent can't be stopped from Beckon, only in its terminal.")
	case stop && agent.State != beckon.Working && agent.State != beckon.NeedsYou:
		return beckon.Errorf(beckon.Conflict, "not_working", "%s has already finished its turn.", agent.Name)
	case !stop && !agent.Can(beckon.CanMessage):
		return beckon.Errorf(beckon.Conflict, "cannot_message", "This agent has no way to take messages from Beckon.")
	case !stop && len(agent.Queue) >= beckon.MaxWaitingMessages:
		return beckon.Errorf(beckon.OverLimit, "too_many_messages", "This agent has its limit of %d waiting messages.", beckon.MaxWaitingMessages)
	}
	return nil
}

// TakeBack withdraws a message that the agent hasn't claimed. Both write the same item, so exactly one of them wins.
func (s Service) TakeBack(ctx context.Context, caller access.Caller, agentID, messageID string) error {
	n, life := access.ParseEntryID(messageID)
	key := store.Chat(caller.WorkspaceID, agentID, life).Entry(n)
	return store.Try(ctx, func() error {
		v, c, err := s.enterToAct(ctx, caller, agentID, key)
		if err != nil {
			return err
		}
		entry, agent := key.In(v.Unit), c.Target.Agent
		if entry == nil || entry.Message == nil || life != agent.Life {
			return beckon.Unknown("message")
		}
		if sender := entry.Message.Grant; v.Actor.ID != sender.MemberID && v.Actor.ID != agent.RunnerID {
			return beckon.Errorf(beckon.Refused, "not_sender", "Only %s, who sent it, or the agent's runner can take this message back.", sender.Name)
		}
		switch entry.MessageStateAt(c.Target, v.Now) {
		case beckon.Waiting:
		case beckon.TakenBack:
			return nil
		case beckon.Cancelled:
			return beckon.Errorf(beckon.Conflict, "cancelled", "This message was cancelled, and never reached the agent.")
		default:
			return beckon.Errorf(beckon.Conflict, "already_delivered", "Too late: %s has already been handed this message.", agent.Name)
		}
		c.SetMessage(entry, beckon.TakenBack)
		v.Audit("message.take_back").About(c.Target).SubjectID = messageID
		c.Ring()
		return c.Apply(ctx)
	})
}
