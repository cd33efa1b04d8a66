package simulation

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/localstack/tap"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

type object = map[string]any

// world is one workspace, and all who use it. Dev runs every agent.
type world struct {
	t     *testing.T
	seed  uint64
	stack *stacktest.Stack
	chaos *tap.Chaos
	wire  *wire
	// path is the workspace's, and server the address of the wire for agents, which call with key.
	path, server, key string

	maya, noor, dev *person
	people          []*person
	agents          []*agent
	gates           []*gate
	tabs            []*tab

	// cards has the ids of the open requests that some tab has shown.
	cards   chan string
	noticed sync.Map
	serial  atomic.Int64
	// flipWanted says that now would be the worst time for a gate to shut.
	flipWanted atomic.Bool

	mu  sync.Mutex
	log journal
}

// agent is what the world knows of a program, whichever client it is built on.
type agent struct {
	program
	name, id, computer, project string
	// own says that only its runner may ever answer.
	own bool
}

// program is a running agent.
type program interface {
	// step does one more piece of its work.
	step(ctx context.Context, random *rand.Rand)
	// listen takes the messages that wait, if any do.
	listen()
}

func newWorld(t *testing.T, seed uint64) *world {
	w := &world{t: t, seed: seed, chaos: tap.NewChaos(seed), cards: make(chan string, worldOperations)}
	w.stack = stacktest.Start(t, stacktest.WithChaos(w.chaos))
	w.wire = &wire{stack: w.stack, chaos: w.chaos, holdUp: w.awaitFlip}
	server := httptest.NewServer(w.wire)
	t.Cleanup(server.Close)
	w.server = server.URL

	owner := w.stack.SignIn("maya@example.com")
	created := owner.Post("/v1/workspaces", object{"name": "Acme"}).Want(201)
	w.path = "/v1/workspaces/" + created.String("id")
	owner.Patch(w.path, object{"agent_chats": true}).Want(200)
	join := func(name, role string) (*stacktest.Client, string) {
		id := owner.Post(w.path+"/members", object{"email": name + "@example.com", "role": role}).Want(201).String("id")
		return w.stack.SignIn(name + "@example.com"), id
	}
	newKey := func(c *stacktest.Client, kind string) string {
		return c.Post(w.path+"/keys", object{"name": kind, "kind": kind}).Want(201).String("secret")
	}
	w.maya = w.newPerson("maya", created.String("member_id"), owner)
	browser, id := join("noor", "approver")
	w.noor = w.newPerson("noor", id, browser)
	browser, id = join("dev", "developer")
	w.dev, w.key = w.newPerson("dev", id, browser), newKey(browser, "report")
	browser, id = join("ravi", "approver")
	w.newPerson("ravi's script", id, w.stack.Bearer(newKey(browser, "actions")))
	browser, id = join("vic", "viewer")
	w.newPerson("vic", id, browser).viewer = true

	w.startScript(beckon.RemoteTeam)
	w.startScript(beckon.RemoteTeam)
	w.startScript(beckon.RemoteOwn)
	hooked := w.startClaudeCode()
	w.gates = w.newGates(hooked)
	w.openTabs(&tab{person: w.dev, watching: w.agents[0].id}, &tab{person: w.noor, watching: hooked.id}, &tab{person: w.maya})
	return w
}

// meet waits for the agent that has just started, which is the one that the world doesn't know yet.
func (w *world) meet(a *agent) {
	known := map[string]bool{}
	for _, other := range w.agents {
		known[other.id] = true
	}
	stacktest.Eventually(w.t, a.name+" is listed", func() bool {
		for _, listed := range truth[protocol.Agent](w.dev, "/agents") {
			if !known[listed.ID] {
				a.id, a.computer, a.project = listed.ID, listed.ComputerID, listed.ProjectID
			}
		}
		return a.id != ""
	})
	w.agents = append(w.agents, a)
}

// dice gives each actor draws of its own, so that what one chooses doesn't hang on when another does.
func (w *world) dice(actor uint64) *rand.Rand { return rand.New(rand.NewPCG(w.seed, actor)) }

// unique returns words that are used once in this world, and are never part of other such words.
func (w *world) unique(kind string) string { return fmt.Sprintf("%s-%d.", kind, w.serial.Add(1)) }

func (w *world) note(add func(*journal)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	add(&w.log)
}

// pause lets about that many operations go by. The mix of a run is then much the same on a slow machine as on a fast one.
func (w *world) pause(ctx context.Context, operations int) bool {
	until := w.wire.calls.Load() + int64(operations)
	for w.wire.calls.Load() < until && ctx.Err() == nil {
		before := w.wire.moments.Load()
		time.Sleep(10 * time.Millisecond)
		if w.wire.moments.Load() == before && w.wire.underWay.Load() == 0 {
			until--
		}
	}
	return ctx.Err() == nil
}

// suffer has everyone work, with faults at these odds, until that many calls have been made. It leaves every gate open.
func (w *world) suffer(odds tap.Odds, operations int) {
	ctx, stop := context.WithCancel(w.t.Context())
	defer stop()
	var group sync.WaitGroup
	steps := []func(context.Context, *rand.Rand){w.flipGate, w.moveClock, w.sendMessage, w.sendMessage, w.raceToAnswer, w.raceToAnswer, w.raceToAnswer}
	for _, a := range w.agents {
		steps = append(steps, a.step)
	}
	for _, t := range w.tabs {
		steps = append(steps, t.step)
	}
	before := w.wire.calls.Load()
	w.chaos.SetOdds(odds)
	for i, step := range steps {
		group.Go(func() {
			for random := w.dice(uint64(i + 1)); ctx.Err() == nil; {
				step(ctx, random)
			}
		})
	}
	for w.wire.calls.Load() < before+int64(operations) {
		time.Sleep(10 * time.Millisecond)
	}
	made := int(w.wire.calls.Load() - before)
	w.chaos.SetOdds(nil)
	w.note(func(j *journal) { j.operations = made })
	stop()
	group.Wait()
	stacktest.Eventually(w.t, "the late calls and pushes arrive", func() bool { return !w.chaos.Holding() })
}

// settle lets the outboxes drain and the tabs catch up, and notes how things stand in the end.
func (w *world) settle() {
	w.reachEveryAgent()
	w.advance(2 * beckon.ConfirmWithin)
	for _, t := range w.tabs {
		t.waitTenMinutes()
	}
	// From here on a tab has only its pushes to go by.
	w.reachEveryAgent()
	for _, t := range w.tabs {
		t.mustShowTheTruth()
	}
	end := &ending{requests: truth[protocol.Request](w.dev, "/requests?state=recent&limit=500"), lives: map[string]string{}}
	for _, a := range truth[protocol.Agent](w.dev, "/agents") {
		end.lives[a.ID] = a.Life
		end.entries = append(end.entries, truth[protocol.Entry](w.dev, "/agents/"+a.ID+"/chat?limit=500")...)
	}
	w.note(func(j *journal) { j.end = end })
}

// reachEveryAgent sends each a message, and waits until it is delivered. Its receipt is last in the outbox, so all else has then arrived.
func (w *world) reachEveryAgent() {
	for _, a := range w.agents {
		a.listen()
		var sent protocol.Entry
		w.dev.direct.Post(w.path+"/agents/"+a.id+"/messages", object{"text": w.unique("last")}).Want(http.StatusCreated).Into(&sent)
		stacktest.Eventually(w.t, "a last message reaches "+a.name, func() bool {
			a.listen()
			for _, entry := range truth[protocol.Entry](w.dev, "/agents/"+a.id+"/chat?newest=true&limit=5") {
				if entry.ID == sent.ID && entry.State == beckon.Handed {
					return true
				}
			}
			return false
		})
	}
}

// truth reads a list past the wire. It is for when there are no faults.
func truth[T any](p *person, path string) []T {
	var page protocol.List[T]
	p.direct.Get(p.path + path).Want(http.StatusOK).Into(&page)
	return page.Items
}
