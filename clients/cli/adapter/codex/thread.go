package codex

import (
	"encoding/json"
	"sync/atomic"

	"github.com/beckon/beckon/clients/cli/adapter"
)

// thread is a session or a subagent, as the daemon tells of it.
type thread struct {
	*socket
	id, subagent string
	emit         func(adapter.Event)

	// The daemon keeps a thread loaded while anyone subscribes to it, so Beckon does so only during a turn.
	subscribed bool
	dir        string
	turn       atomic.Value
	// prompts holds this turn's by their requests' ids, and patches its open file changes by their items' ids.
	prompts map[string]*prompt
	patches map[string]json.RawMessage
}

type prompt struct {
	item     string
	resolved atomic.Bool
}

type status struct{ Type string }

const active = "active"

// notice is what Beckon reads of any request or notification.
type notice struct {
	ThreadID, TurnID, ItemID string
	RequestID                json.RawMessage
	Status                   status
	Turn                     turn
	Item                     threadItem
}

type threadItem struct {
	ID, Type string
	Status   json.RawMessage
	Changes  json.RawMessage
}

type turn struct {
	ID, Status string
	Items      []threadItem
	Error      struct{ Message string }
}

// subscribe catches up with the newest turn, after which the daemon sends its open requests again.
func (t *thread) subscribe() error {
	var resumed struct {
		Cwd              string
		Thread           struct{ Status status }
		InitialTurnsPage struct{ Data []turn }
	}
	params := object{"threadId": t.id, "excludeTurns": true, "initialTurnsPage": object{"limit": 1, "itemsView": "full"}}
	if err := t.call("thread/resume", params, &resumed); err != nil {
		return err
	}
	t.subscribed, t.dir = true, resumed.Cwd
	var newest turn
	if turns := resumed.InitialTurnsPage.Data; len(turns) > 0 {
		newest = turns[0]
	}
	if resumed.Thread.Status.Type != active {
		return t.rest(newest)
	}
	t.turn.Store(newest.ID)
	for _, item := range newest.Items {
		t.start(item)
	}
	return nil
}

// rest tells of a turn's end, which no hook does if it failed.
func (t *thread) rest(last turn) error {
	t.forget()
	if last.Status == "failed" {
		t.emit(adapter.Event{Type: adapter.Failed, Dir: t.dir, Text: last.Error.Message})
	} else {
		t.emit(adapter.Event{Type: adapter.Resting})
	}
	t.subscribed = false
	return t.call("thread/unsubscribe", object{"threadId": t.id}, nil)
}

func (t *thread) forget() {
	for _, p := range t.prompts {
		p.resolved.Store(true)
	}
	clear(t.prompts)
	clear(t.patches)
}

func (t *thread) hear(f frame, params notice) error {
	if !t.subscribed {
		if f.Method != "thread/status/changed" || params.Status.Type != active {
			return nil
		}
		t.emit(adapter.Event{Type: adapter.Woken})
		return t.subscribe()
	}
	asked := raced{thread: t, id: f.ID, turn: params.TurnID, params: f.Params, subagent: t.subagent}
	switch f.Method {
	case "turn/started":
		t.turn.Store(params.Turn.ID)
	case "turn/completed":
		return t.rest(params.Turn)
	case "item/started":
		t.start(params.Item)
	case "item/completed":
		t.complete(params.Item)
	case "serverRequest/resolved":
		if p := t.prompts[string(params.RequestID)]; p != nil {
			p.resolved.Store(true)
		}
	case "item/commandExecution/requestApproval":
		t.ask(f.ID, params.ItemID, command{asked})
	case "item/fileChange/requestApproval":
		t.ask(f.ID, params.ItemID, fileChange{asked, t.patches[params.ItemID]})
	case "item/tool/requestUserInput":
		t.ask(f.ID, params.ItemID, question{asked})
	}
	return nil
}

func (t *thread) ask(id json.RawMessage, itemID string, request adapter.Request) {
	if id == nil || t.prompts[string(id)] != nil {
		return
	}
	p := &prompt{item: itemID}
	t.prompts[string(id)] = p
	t.emit(adapter.Event{
		Type: adapter.Asking, Dir: t.dir, Calls: []adapter.ToolCall{item(itemID, "")}, Request: request,
		Use: useOf(request),
		Terminal: func() adapter.Terminal {
			if p.resolved.Load() {
				return adapter.Busy
			}
			return adapter.Prompting
		},
	})
}

func (t *thread) start(started threadItem) {
	if started.Type == "fileChange" {
		t.patches[started.ID] = started.Changes
	}
}

func (t *thread) complete(completed threadItem) {
	delete(t.patches, completed.ID)
	e := adapter.Event{Type: adapter.Called, Calls: []adapter.ToolCall{item(completed.ID, "")}}
	if string(completed.Status) == `"declined"` {
		e.Type = adapter.Settled
	}
	for _, p := range t.prompts {
		if p.item == completed.ID {
			t.emit(e)
		}
	}
}

func textInput(text string) []object { return []object{{"type": "text", "text": text}} }

func (t *thread) say(text string) adapter.Output {
	return adapter.Output{Send: func() error {
		return t.send(request("turn/start", object{"threadId": t.id, "input": textInput(text)}))
	}}
}

func (t *thread) halt(string) adapter.Output {
	return adapter.Output{Send: func() error {
		return t.send(request("turn/interrupt", object{"threadId": t.id, "turnId": t.turn.Load()}))
	}}
}
