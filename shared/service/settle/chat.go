package settle

import (
	"context"
	"slices"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// Chat returns the log of the agent's current life.
func (c *Change) Chat() store.Log { return store.Chat(c.ID, c.Target.Agent.ID, c.Target.Agent.Life) }

// Seal encrypts some of the agent's content for the item with this label.
func (c *Change) Seal(ctx context.Context, label string, value any) ([]byte, error) {
	c.EnsureSalt()
	return c.Box(c.Target.Agent).Seal(ctx, label, value)
}

// Append adds an entry to the chat, with text if it has any.
func (c *Change) Append(ctx context.Context, e *beckon.Entry, text string) error {
	c.entries = append(c.entries, e)
	return c.add(ctx, c.Chat(), &c.Target.Agent.Entries, beckon.MaxChatEntries, e, text)
}

// AppendWork adds a typed instruction to the Work details.
func (c *Change) AppendWork(ctx context.Context, text string) error {
	agent := c.Target.Agent
	e := &beckon.Entry{Kind: beckon.EntryNote, Note: beckon.NoteInstruction}
	return c.add(ctx, store.Work(c.ID, agent.ID, agent.Life), &agent.WorkEntries, beckon.MaxWorkEntries, e, text)
}

// add numbers the entry, so that order needs no clock, and the one that falls off the end is known without a read.
func (c *Change) add(ctx context.Context, log store.Log, count *int64, most int64, e *beckon.Entry, text string) (err error) {
	*count++
	e.N, e.At, e.Began = *count, c.Now, c.Target.Epochs()
	if text != "" {
		e.Sealed, err = c.Seal(ctx, log.Entry(e.N).String(), text)
	}
	log.Entry(e.N).Overwrite(c.Unit, e)
	// A message that is still on its way stays until it has arrived.
	if oldest := e.N - most; oldest > 0 && (log != c.Chat() || !slices.Contains(c.Target.Agent.Queue, oldest)) {
		log.Entry(oldest).Delete(c.Unit)
	}
	c.Save()
	return err
}

// SetTodos replaces the agent's list, which must be loaded.
func (c *Change) SetTodos(ctx context.Context, todos []protocol.Todo) (err error) {
	key, list := store.Todos(c.ID, c.Target.Agent.ID, c.Target.Agent.Life), &beckon.TodoList{At: c.Now}
	if old := key.In(c.Unit); old != nil {
		list.Record = old.Record
	}
	list.Sealed, err = c.Seal(ctx, key.String(), todos)
	key.Put(c.Unit, list)
	c.todos = true
	return err
}

// QueueKeys are the entries that Queued reads.
func QueueKeys(s *access.Scene, a *beckon.Agent) []store.Addr {
	if a == nil {
		return nil
	}
	keys := make([]store.Addr, len(a.Queue))
	for i, n := range a.Queue {
		keys[i] = store.Chat(s.ID, a.ID, a.Life).Entry(n)
	}
	return keys
}

// Queued returns the messages and Stops that are still on their way, oldest first,
// having written down any that a shut gate cancelled or that went unconfirmed.
func (c *Change) Queued() []*beckon.Entry {
	var queued []*beckon.Entry
	for _, n := range slices.Clone(c.Target.Agent.Queue) {
		switch e := c.Chat().Entry(n).In(c.Unit); {
		case e == nil:
			// A read can find the agent's part of a transaction before the entry's. This delete, which holds
			// only if there is no entry, then fails the commit, and the next try reads both.
			c.Chat().Entry(n).Delete(c.Unit)
			c.Target.Agent.Dequeue(n)
			c.Save()
		case e.MessageStateAt(c.Target, c.Now) != e.Message.State:
			c.SetMessage(e, e.MessageStateAt(c.Target, c.Now))
		default:
			queued = append(queued, e)
		}
	}
	return queued
}

// SetMessage moves a message on. One that has come to its end leaves the queue.
func (c *Change) SetMessage(e *beckon.Entry, state beckon.MessageState) {
	e.Message.State = state
	if state == beckon.Claimed {
		e.Message.ClaimedAt = c.Now
	} else {
		c.Target.Agent.Dequeue(e.N)
		c.Save()
	}
	if state == beckon.TakenBack {
		e.Sealed = nil
	}
	if key := c.Chat().Entry(e.N); state != beckon.Claimed && e.N <= c.Target.Agent.Entries-beckon.MaxChatEntries {
		key.Delete(c.Unit)
	} else {
		key.Put(c.Unit, e)
	}
	c.entries = appendOnce(c.entries, e)
}
