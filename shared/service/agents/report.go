// Package agents is the use cases about agents themselves: their reports, listing and changing them, and the sweep.
package agents

import (
	"cmp"
	"context"
	"slices"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/service/settle"
	"github.com/beckon/beckon/shared/store"
)

// Service runs the use cases.
type Service struct{ *settle.Settler }

// Report takes a batch of an agent's events, in one transaction.
func (s Service) Report(ctx context.Context, caller access.Caller, report protocol.Report) (protocol.Standing, error) {
	events := slices.SortedStableFunc(slices.Values(report.Events), func(a, b protocol.Event) int { return cmp.Compare(a.Seq, b.Seq) })
	needed, err := eventKeys(caller, report.Agent, events)
	if err != nil {
		return protocol.Standing{}, err
	}
	return store.Retry(ctx, func() (standing protocol.Standing, err error) {
		c, err := s.Arrive(ctx, caller, report.Agent, needed...)
		if err != nil {
			return standing, err
		}
		if err := c.Load(ctx, settle.QueueKeys(c.Scene, c.Target.Agent)...); err != nil {
			return standing, err
		}
		for _, event := range events {
			if err := take(ctx, c, report.Agent.Life, event); err != nil {
				return standing, err
			}
		}
		err = c.Apply(ctx)
		return c.Standing(report.Agent), err
	})
}

// eventKeys checks that each event has what its type needs, and returns the records that they are about.
func eventKeys(caller access.Caller, who protocol.Identity, events []protocol.Event) ([]store.Addr, error) {
	ws, agentID := caller.WorkspaceID, access.Locate(caller, who).Agent
	var keys []store.Addr
	for _, e := range events {
		lacks := ""
		switch n, _ := access.ParseEntryID(e.Message); {
		case e.Type == protocol.EventState && e.State == "":
			lacks = "state"
		case e.Type == protocol.EventNote && e.Note == "":
			lacks = "note"
		case e.Type == protocol.EventOutcome && (e.Request == "" || e.Outcome == ""):
			lacks = "request and outcome"
		case e.Type == protocol.EventReceipt && (n == 0 || e.Receipt == ""):
			lacks = "message and receipt"
		case e.Type == protocol.EventOutcome:
			keys = append(keys, store.Request(ws, e.Request))
		case e.Type == protocol.EventReceipt:
			keys = append(keys, store.Chat(ws, agentID, who.Life).Entry(n))
		case e.Type == protocol.EventTodos:
			keys = append(keys, store.Todos(ws, agentID, who.Life))
		}
		if lacks != "" {
			return nil, beckon.BadField("events", "event %d, of type %s, needs %s", e.Seq, e.Type, lacks)
		}
	}
	return keys, nil
}

// take applies one event. States, outcomes and receipts each have their own rule for one that
// comes late or twice. What joins the chat is taken only if it is numbered above all before it.
func take(ctx context.Context, c *settle.Change, life string, e protocol.Event) error {
	agent := c.Target.Agent
	switch {
	case e.Type == protocol.EventOutcome:
		takeOutcome(c, e)
	case !c.Lives(life):
	case e.Type == protocol.EventEnd:
		return c.End(ctx)
	case e.Type == protocol.EventState:
		takeState(c, e)
	case e.Type == protocol.EventReceipt:
		takeReceipt(c, e)
	case e.Seq > agent.EventSeq:
		agent.EventSeq = e.Seq
		c.Save()
		if c.Target.KeepsChat() {
			return takeContent(ctx, c, e)
		}
	}
	return nil
}

func takeState(c *settle.Change, e protocol.Event) {
	if !c.Move(e.Seq, e.State, e.Reason) || e.State == beckon.Working || e.State == beckon.NeedsYou {
		return
	}
	c.TerminalIdle = e.TerminalIdle
	// The turn that a Stop was meant for is over, and it mustn't end the next one.
	for _, queued := range c.Queued() {
		if queued.Kind == beckon.EntryStop && queued.Message.State == beckon.Waiting {
			c.SetMessage(queued, beckon.Cancelled)
		}
	}
}

func takeOutcome(c *settle.Change, e protocol.Event) {
	agent, key := c.Target.Agent, store.Request(c.ID, e.Request)
	switch r := key.In(c.Unit); {
	case r == nil:
		// The close overtook its request, which must not open after it.
		key.Put(c.Unit, &beckon.Request{ID: e.Request, AgentID: agent.ID, State: beckon.MovedOn, Why: e.Why, CreatedAt: c.Now})
	case r.AgentID == agent.ID && !r.IsTombstone():
		if was := r.State; r.Report(e.Outcome, e.Why) {
			c.SaveRequest(r, was)
		}
		if !r.State.Pending() {
			c.Forget(r.ID)
		}
	}
}

func takeReceipt(c *settle.Change, e protocol.Event) {
	n, life := access.ParseEntryID(e.Message)
	entry := c.Chat().Entry(n).In(c.Unit)
	if life != c.Target.Agent.Life || entry == nil || entry.Message == nil {
		return
	}
	if was := entry.Message.State; was != e.Receipt && (was == beckon.Claimed || was == beckon.Unconfirmed) {
		c.SetMessage(entry, e.Receipt)
	}
}

func takeContent(ctx context.Context, c *settle.Change, e protocol.Event) error {
	switch e.Type {
	case protocol.EventReply:
		if text := protocol.Prose(e.Text, beckon.MaxReplyBytes); text != "" {
			c.Target.Agent.RepliedAt = c.Now
			c.Show()
			return c.Append(ctx, &beckon.Entry{Kind: beckon.EntryReply}, text)
		}
	case protocol.EventNote:
		if e.Note == beckon.NoteInstruction {
			e.Text = ""
		}
		return c.Append(ctx, &beckon.Entry{Kind: beckon.EntryNote, Note: e.Note}, protocol.Line(e.Text, beckon.MaxSummaryChars))
	case protocol.EventTodos:
		todos := make([]protocol.Todo, len(e.Todos))
		for i, todo := range e.Todos {
			todos[i] = protocol.Todo{Text: protocol.Line(todo.Text, beckon.MaxSummaryChars), Status: todo.Status}
		}
		return c.SetTodos(ctx, todos)
	case protocol.EventWork:
		if text, _ := protocol.CutChars(e.Text, beckon.MaxWorkChars); c.Target.Project.WorkDetails && text != "" {
			return c.AppendWork(ctx, protocol.Prose(text, beckon.MaxReplyBytes))
		}
	}
	return nil
}
