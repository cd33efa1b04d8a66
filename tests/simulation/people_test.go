package simulation

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"

	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/localstack/tap"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

const clockJumped tap.Fault = "clock jumped"

// person is a member, in a browser or as a script.
type person struct {
	*world
	name, id string
	viewer   bool
	// direct goes past the wire.
	direct *stacktest.Client
	client *http.Client
}

func (w *world) newPerson(name, id string, direct *stacktest.Client) *person {
	p := &person{world: w, name: name, id: id, direct: direct}
	p.client = &http.Client{Jar: direct.HTTP.Jar, Transport: tap.RoundTripFunc(func(r *http.Request) (*http.Response, error) {
		if r.Body == nil {
			r.Body = http.NoBody
		}
		return w.wire.carry(p, r)
	})}
	w.people = append(w.people, p)
	return p
}

// try makes one call within the workspace, and returns its status, or 0 if no reply came. A success is decoded into out.
func (p *person) try(method, path string, in, out any) int {
	var body []byte
	if in != nil {
		body, _ = json.Marshal(in)
	}
	request, _ := http.NewRequest(method, p.stack.URL+p.path+path, bytes.NewReader(body))
	request.Header = p.direct.Header.Clone()
	request.Header.Set("Content-Type", "application/json")
	response, err := p.client.Do(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	if reply, _ := io.ReadAll(response.Body); out != nil && succeeded(response.StatusCode) {
		if err := json.Unmarshal(reply, out); err != nil {
			p.t.Errorf("%s %s: %v in %q", method, path, err, reply)
		}
	}
	return response.StatusCode
}

func succeeded(status int) bool { return status/100 == 2 }

// inDoubt reports whether a call that ended so may or may not have had its effect.
func inDoubt(status int) bool { return status == 0 || status >= http.StatusInternalServerError }

// insist repeats a call, as someone does who is told that it failed, until it is clear what became of it.
func (p *person) insist(ctx context.Context, between int, method, path string, in, out any) int {
	for {
		if status := p.try(method, path, in, out); !inDoubt(status) || !p.pause(ctx, between) {
			return status
		}
	}
}

// raceToAnswer has some of the team answer one card at once, entitled to or not.
func (w *world) raceToAnswer(ctx context.Context, random *rand.Rand) {
	var id string
	select {
	case id = <-w.cards:
	case <-ctx.Done():
		return
	}
	if random.IntN(8) == 0 {
		return
	}
	var group sync.WaitGroup
	for _, p := range w.people {
		answer := protocol.Answer{ID: beckon.NewID(), Decision: pick(random, beckon.Allow, beckon.Allow, beckon.Deny)}
		if wait := pick(random, 0, 0, 0, 10); random.IntN(2) == 0 {
			group.Go(func() {
				w.pause(ctx, wait)
				p.insist(ctx, 2, http.MethodPost, "/requests/"+id+"/answer", answer, nil)
			})
		}
	}
	group.Wait()
}

// sendMessage has someone write to an agent, and perhaps think better of it.
func (w *world) sendMessage(ctx context.Context, random *rand.Rand) {
	p, path := pick(random, w.people...), "/agents/"+pick(random, w.agents...).id+"/messages"
	before, between, regret, regretAfter := random.IntN(30), pick(random, 1, 5, 80), random.IntN(3) == 0, random.IntN(25)
	if !w.pause(ctx, before) {
		return
	}
	var entry protocol.Entry
	status := p.insist(ctx, between, http.MethodPost, path, protocol.NewMessage{Nonce: beckon.NewID(), Text: w.unique("message")}, &entry)
	if succeeded(status) && regret && w.pause(ctx, regretAfter) {
		p.insist(ctx, 1, http.MethodDelete, path+"/"+entry.ID, nil, nil)
	}
}

// moveClock brings deadlines, timers and the sweep. It also leaves the computers' clocks ever further behind.
func (w *world) moveClock(ctx context.Context, random *rand.Rand) {
	if by := time.Duration(20+random.IntN(60)) * time.Second; w.pause(ctx, 50+random.IntN(50)) && w.chaos.Strikes(clockJumped) {
		w.advance(by)
	}
}

func (w *world) advance(by time.Duration) {
	began := w.wire.now()
	w.stack.Advance(by)
	w.note(func(j *journal) { j.jumps = append(j.jumps, span{began, w.wire.now()}) })
}

func pick[T any](random *rand.Rand, among ...T) T { return among[random.IntN(len(among))] }
