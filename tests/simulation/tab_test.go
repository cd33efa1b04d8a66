package simulation

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/localstack/tap"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

const socketCut tap.Fault = "tab's socket cut"

// tab follows the workspace by the rules of clients/web/src/store, and must be changed with them.
// Its methods are named for the functions there.
type tab struct {
	*person
	// watching is the agent whose chat is on screen. With none, the Inbox is.
	watching string
	socket   atomic.Pointer[websocket.Conn]
	// reads has one read run at a time, and refreshDue asks for another.
	reads      sync.Mutex
	refreshDue chan struct{}

	mu       sync.Mutex
	agents   collection[protocol.Agent]
	requests collection[protocol.Request]
	entries  collection[protocol.Entry]
	// life is that of the chat that is held.
	life string
}

// collection is the newest known version of each thing.
type collection[T any] struct {
	identify  func(T) (id string, version int64)
	breaksTie func(held, next T) bool
	items     map[string]T
	heardAt   map[string]moment
}

func newCollection[T any](identify func(T) (string, int64), breaksTie func(held, next T) bool) collection[T] {
	return collection[T]{identify, breaksTie, map[string]T{}, map[string]moment{}}
}

func (c collection[T]) put(now moment, next T) {
	id, version := c.identify(next)
	c.heardAt[id] = now
	held, known := c.items[id]
	if _, was := c.identify(held); !known || version > was || (version == was && c.breaksTie(held, next)) {
		c.items[id] = next
	}
}

func (w *world) openTabs(tabs ...*tab) {
	w.tabs = tabs
	for _, t := range tabs {
		t.refreshDue = make(chan struct{}, 1)
		t.agents = newCollection(func(a protocol.Agent) (string, int64) { return a.ID, a.Version },
			func(held, _ protocol.Agent) bool { return held.State != beckon.Ended })
		t.requests = newCollection(func(r protocol.Request) (string, int64) { return r.ID, r.Version },
			func(held, next protocol.Request) bool { return held.State.Pending() || !next.State.Pending() })
		t.entries = newCollection(func(e protocol.Entry) (string, int64) { return e.ID, e.Version },
			func(_, _ protocol.Entry) bool { return true })
		var group sync.WaitGroup
		w.t.Cleanup(group.Wait)
		group.Go(func() { t.staySubscribed(w.t.Context()) })
		group.Go(func() { t.refreshWhenDue(w.t.Context()) })
	}
}

func (t *tab) staySubscribed(ctx context.Context) {
	for t.pause(ctx, 2) {
		var ticket protocol.Ticket
		if !succeeded(t.try(http.MethodPost, "/socket", nil, &ticket)) {
			continue
		}
		if socket, _, err := websocket.Dial(ctx, ticket.URL, &websocket.DialOptions{HTTPHeader: t.direct.Header}); err == nil { //nolint:bodyclose // Dial closes it.
			t.follow(ctx, socket)
		}
	}
}

// follow takes frames until the socket closes, which it does itself if no reply comes to its subscription.
func (t *tab) follow(ctx context.Context, socket *websocket.Conn) {
	hangUp := func() { _ = socket.CloseNow() }
	defer hangUp()
	patience := time.AfterFunc(3*time.Second, hangUp)
	defer patience.Stop()
	t.socket.Store(socket)
	subscribe, _ := json.Marshal(protocol.Subscribe{Action: "subscribe", Watch: &protocol.Watch{Everyone: true, Agent: t.watching}})
	for err := socket.Write(ctx, websocket.MessageText, subscribe); err == nil; {
		var data []byte
		var frame protocol.Frame
		if _, data, err = socket.Read(ctx); err == nil && json.Unmarshal(data, &frame) == nil {
			if frame.Type == protocol.FrameSubscribed {
				patience.Stop()
			}
			t.takeFrame(frame)
		}
	}
}

func (t *tab) takeFrame(frame protocol.Frame) {
	// A frame may have been on its way for any time.
	when := span{0, t.wire.now()}
	switch {
	case frame.Agent != nil:
		t.takeAgents(*frame.Agent)
	case frame.Request != nil:
		t.takeRequests(when, *frame.Request)
	case frame.Entry != nil:
		t.takeEntries(when, *frame.Entry)
	case frame.Type == protocol.FrameSubscribed, frame.Type == protocol.FrameRefresh:
		t.refresh()
	}
}

func (t *tab) refresh() {
	select {
	case t.refreshDue <- struct{}{}:
	default:
	}
}

func (t *tab) refreshWhenDue(ctx context.Context) {
	for {
		select {
		case <-t.refreshDue:
			t.read(t.readEverything, t.readInbox)
		case <-ctx.Done():
			return
		}
	}
}

func (t *tab) read(reads ...func()) {
	t.reads.Lock()
	defer t.reads.Unlock()
	for _, read := range reads {
		read()
	}
}

// step is a poll, or a lost connection.
func (t *tab) step(ctx context.Context, random *rand.Rand) {
	if !t.pause(ctx, 30+random.IntN(60)) {
		return
	}
	if socket := t.socket.Load(); socket != nil && t.chaos.Strikes(socketCut) {
		_ = socket.CloseNow()
	}
	t.read(t.readOpenRequests)
}

// waitTenMinutes makes the reads that the app's poll has made by then, whatever its socket has or hasn't brought.
func (t *tab) waitTenMinutes() { t.read(t.readEverything, t.readPast) }

func (t *tab) takeAgents(agents ...protocol.Agent) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, a := range agents {
		t.agents.put(t.wire.now(), a)
	}
	shown := t.agents.items[t.watching]
	if !shown.MayRead || shown.State == beckon.Ended || (shown.Refusal != nil && shown.Refusal.Code == "chats_off") {
		shown.Life = ""
	}
	if shown.Life != t.life {
		t.life = shown.Life
		clear(t.entries.items)
		t.refresh()
	}
}

func (t *tab) takeRequests(when span, requests ...protocol.Request) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, r := range requests {
		// A view that says nothing new of a closed request would only lengthen the history.
		if held := t.requests.items[r.ID]; r.State.Pending() || held.Version != r.Version || held.State != r.State {
			t.note(func(j *journal) { j.sightings = append(j.sightings, sighting{when, r}) })
		}
		t.requests.put(t.wire.now(), r)
		if _, before := t.noticed.LoadOrStore(r.ID+string(r.State), true); !before && r.State == beckon.Open {
			t.cards <- r.ID
		}
	}
}

func (t *tab) takeEntries(when span, entries ...protocol.Entry) {
	for _, e := range entries {
		if e.Request != nil {
			t.takeRequests(when, *e.Request)
		}
		t.mu.Lock()
		if e.State == beckon.Handed && t.entries.items[e.ID].State != e.State {
			t.note(func(j *journal) { j.shownDelivered = append(j.shownDelivered, e.ID) })
		}
		if e.AgentID == t.watching && e.Life == t.life {
			t.entries.put(t.wire.now(), e)
		}
		t.mu.Unlock()
	}
}

func get[T any](t *tab, path string) (reply T, when span, status int) {
	began := t.wire.now()
	status = t.try(http.MethodGet, path, nil, &reply)
	return reply, span{began, t.wire.now()}, status
}

func (t *tab) readEverything() {
	if list, when, status := get[protocol.List[protocol.Agent]](t, "/agents?limit=500"); succeeded(status) {
		t.takeAgents(list.Items...)
		t.mu.Lock()
		maps.DeleteFunc(t.agents.items, func(id string, a protocol.Agent) bool {
			return t.agents.heardAt[id] < when.began && a.State != beckon.Ended && id != t.watching
		})
		t.mu.Unlock()
	}
	t.readOpenRequests()
	if t.watching != "" {
		if shown, _, status := get[protocol.Agent](t, "/agents/"+t.watching); succeeded(status) {
			t.takeAgents(shown)
		}
		t.readChat(50)
	}
}

func (t *tab) readOpenRequests() {
	list, when, status := get[protocol.List[protocol.Request]](t, "/requests?state=open&limit=500")
	if !succeeded(status) {
		return
	}
	t.takeRequests(when, list.Items...)
	t.mu.Lock()
	unlisted := slices.DeleteFunc(slices.Collect(maps.Values(t.requests.items)), func(r protocol.Request) bool {
		return !r.State.Pending() || t.requests.heardAt[r.ID] > when.began
	})
	t.mu.Unlock()
	for _, held := range unlisted {
		if r, when, status := get[protocol.Request](t, "/requests/"+held.ID); succeeded(status) {
			t.takeRequests(when, r)
		} else if !inDoubt(status) {
			t.mu.Lock()
			delete(t.requests.items, held.ID)
			t.mu.Unlock()
		}
	}
}

// readChat drops what the page doesn't have if it is the whole chat, or if there is a gap before it.
func (t *tab) readChat(newest int) {
	page, when, status := get[protocol.List[protocol.Entry]](t, fmt.Sprintf("/agents/%s/chat?newest=true&limit=%d", t.watching, newest))
	if !succeeded(status) {
		return
	}
	t.mu.Lock()
	joins := page.Next != nil && len(page.Items) > 0 && t.entries.items[fmt.Sprintf("%d-%s", page.Items[0].N-1, t.life)].ID != ""
	t.mu.Unlock()
	t.takeEntries(when, page.Items...)
	t.mu.Lock()
	defer t.mu.Unlock()
	maps.DeleteFunc(t.entries.items, func(id string, _ protocol.Entry) bool { return !joins && t.entries.heardAt[id] < when.began })
}

func (t *tab) readInbox() {
	if t.watching != "" {
		return
	}
	if list, when, status := get[protocol.List[protocol.Request]](t, "/requests?state=recent&limit=500"); succeeded(status) {
		t.takeRequests(when, list.Items...)
	}
}

// readPast reads again what is on screen and has closed, or is far back in the chat.
func (t *tab) readPast() {
	t.readInbox()
	if t.watching != "" {
		t.readChat(500)
	}
}

func (t *tab) mustShowTheTruth() {
	var wrong []string
	defer func() {
		for _, line := range wrong {
			t.t.Log(line)
		}
	}()
	stacktest.Eventually(t.t, t.name+"'s tab shows the truth", func() bool {
		wrong = t.untruths()
		return len(wrong) == 0
	})
}

// untruths compares what is on screen with what a tab that was opened just now would have.
func (t *tab) untruths() (wrong []string) {
	agents, requests := truth[protocol.Agent](t.person, "/agents"), truth[protocol.Request](t.person, "/requests?state=open")
	var entries []protocol.Entry
	if t.watching == "" {
		requests = append(requests, truth[protocol.Request](t.person, "/requests?state=recent&limit=500")...)
	} else {
		entries = truth[protocol.Entry](t.person, "/agents/"+t.watching+"/chat?limit=500")
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	compare := func(id string, shown, is any) {
		if shown != is {
			wrong = append(wrong, fmt.Sprintf("%s shows as %v, and is %v", id, shown, is))
		}
	}
	for _, a := range agents {
		held := t.agents.items[a.ID]
		compare(a.ID, [...]any{held.State, held.Life, held.MayRead, held.Refusal == nil}, [...]any{a.State, a.Life, a.MayRead, a.Refusal == nil})
	}
	for _, e := range entries {
		held := t.entries.items[e.ID]
		compare(e.ID, [...]any{held.Kind, held.Text, held.State}, [...]any{e.Kind, e.Text, e.State})
		if e.Request != nil {
			requests = append(requests, *e.Request)
		}
	}
	compare("the number of entries", len(t.entries.items), len(entries))
	for _, r := range requests {
		held := t.requests.items[r.ID]
		compare(r.ID, [...]any{held.State, held.Why, givenIn(held)}, [...]any{r.State, r.Why, givenIn(r)})
	}
	for id, held := range t.requests.items {
		if held.State.Pending() {
			var is protocol.Request
			t.direct.Get(t.path + "/requests/" + id).Into(&is)
			compare(id, held.State, is.State)
		}
	}
	return wrong
}
