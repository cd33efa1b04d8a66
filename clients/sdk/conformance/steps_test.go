package conformance_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/beckon/beckon/clients/sdk/conformance"
	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/beckon"
)

type object = map[string]any

// testCase has a workspace of its own, with an "agent" on its owner's report key and a "script" on their actions key.
type testCase struct {
	Name string
	// Agent is the agent's options.
	Agent object
	// Cancels marks a case that blocking calls can't play.
	Cancels bool
	Steps   []json.RawMessage
}

// step is one of Do, Await, Open, HTTP, Network and Seen. In it, $name stands for a value learnt earlier.
type step struct {
	// Do calls the SDK. With As it goes on meanwhile, until an Await of that name.
	Do, On, As string
	With       object
	Await      string
	// Open waits for these to be the open requests, oldest first. It sets $request, $request2…, $agent and $name.
	Open []any
	// HTTP is a method and a path under the workspace, called by the owner or "teammate". A GET is repeated until it fits.
	HTTP, By string
	// Want is the part of the reply that matters.
	Want    any
	Network *faults
	// Seen waits until each route has been called that often. "blocked" counts the calls that were turned away.
	Seen map[string]int
}

type team struct {
	*stacktest.Client
	path string
}

func newTeam(stack *stacktest.Stack) team {
	owner := stack.SignIn(beckon.NewID() + "@example.com")
	w := team{owner, "/v1/workspaces/" + owner.Post("/v1/workspaces", object{"name": "Acme"}).Want(201).String("id")}
	w.Patch(w.path, object{"agent_chats": true}).Want(200)
	return w
}

func (w team) key(kind string) string {
	return w.Post(w.path+"/keys", object{"name": kind, "kind": kind}).Want(201).String("secret")
}

// play is one case under way.
type play struct {
	*testing.T
	team
	stack    *stacktest.Stack
	driver   *conformance.Driver
	network  *network
	teammate *stacktest.Client
	values   map[string]string
	calls    map[string]<-chan object
}

func (c testCase) play(t *testing.T, shared *stacktest.Stack, driver *conformance.Driver) {
	stack := shared.For(t)
	p := &play{T: t, team: newTeam(stack), stack: stack, driver: driver, network: newNetwork(t, stack.URL), calls: map[string]<-chan object{}}
	p.values = map[string]string{"server": p.network.URL, "report_key": p.key("report"), "actions_key": p.key("actions"), "long": strings.Repeat("é", 200_000)}
	options := object{"server": p.network.URL, "key": p.values["report_key"]}
	maps.Copy(options, c.Agent)
	p.take(step{Do: "new_agent", With: options})
	p.take(step{Do: "new_actions", On: "script", With: object{"server": p.network.URL, "key": p.values["actions_key"]}})
	for _, raw := range c.Steps {
		t.Log(string(raw))
		var s step
		decode(t, []byte(os.Expand(string(raw), func(name string) string { return p.values[name] })), &s)
		p.take(s)
	}
	p.network.set(faults{})
	// This only tidies up, and an impatient agent may fail to.
	p.take(step{Do: "close", Want: object{}})
}

func (p *play) take(s step) {
	switch {
	case s.Do != "":
		id, reply := p.driver.Order(p.Name()+"/"+cmp.Or(s.On, "agent"), s.Do, s.With)
		if p.values[s.As], p.calls[s.As] = id, reply; s.As == "" {
			p.await(reply, s.Want)
		}
	case s.Await != "":
		p.await(p.calls[s.Await], s.Want)
	case s.Open != nil:
		p.awaitOpen(s.Open)
	case s.HTTP != "":
		p.call(s)
	case s.Network != nil:
		p.network.set(*s.Network)
	case s.Seen != nil:
		for route, n := range s.Seen {
			stacktest.Eventually(p, fmt.Sprint(n, " calls: ", route), func() bool { return p.network.count(route) >= n })
		}
	default:
		p.Fatal("the step says nothing")
	}
}

func (p *play) await(reply <-chan object, want any) {
	if want == nil {
		want = object{"error": nil}
	}
	select {
	case got := <-reply:
		if !fits(got, want) {
			p.Fatalf("got %.2000s", fmt.Sprint(got))
		}
	case <-time.After(time.Minute):
		p.Fatal("the call never returned")
	}
}

func (p *play) awaitOpen(want []any) {
	var open []any
	p.until(want, func() any {
		open, _ = p.Get(p.path + "/requests").Want(200).Value("items").([]any)
		created := func(request any) time.Time {
			at, _ := time.Parse(time.RFC3339, request.(object)["created_at"].(string))
			return at
		}
		slices.SortFunc(open, func(a, b any) int { return created(a).Compare(created(b)) })
		return open
	})
	for i, request := range open {
		r := request.(object)
		p.values["request"+strings.TrimPrefix(fmt.Sprint(i+1), "1")] = r["id"].(string)
		p.values["agent"], p.values["name"] = r["agent_id"].(string), strings.ToUpper(r["agent"].(string))
	}
}

func (p *play) call(s step) {
	who := p.Client
	if s.By == "teammate" {
		if p.teammate == nil {
			email := beckon.NewID() + "@example.com"
			p.Post(p.path+"/members", object{"email": email, "role": "approver"}).Want(201)
			p.teammate = p.stack.SignIn(email)
		}
		who = p.teammate
	}
	method, route, _ := strings.Cut(s.HTTP, " ")
	var got object
	if method == "GET" {
		p.until(s.Want, func() any {
			got = nil
			who.Get(p.path + route).Into(&got)
			return got
		})
		if route == "/agents" && len(got["items"].([]any)) > 0 {
			p.values["agent"] = got["items"].([]any)[0].(object)["id"].(string)
		}
		return
	}
	who.Do(method, p.path+strings.TrimSuffix(route, "/"), s.With).Into(&got)
	if s.Want == nil {
		s.Want = object{"code": nil}
	}
	if !fits(got, s.Want) {
		p.Fatalf("got %v", got)
	}
}

func (p *play) until(want any, read func() any) {
	var got any
	defer func() {
		if p.Failed() {
			p.Logf("got %.2000s", fmt.Sprint(got))
		}
	}()
	stacktest.Eventually(p, "the server to agree", func() bool {
		got = read()
		return fits(got, want)
	})
}

// fits holds if got has all that want has. Lists must be as long, null means absent, and "~text" means containing it.
func fits(got, want any) bool {
	switch want := want.(type) {
	case object:
		fields, ok := got.(object)
		for name := range want {
			ok = ok && fits(fields[name], want[name])
		}
		return ok
	case []any:
		items, ok := got.([]any)
		return ok && slices.EqualFunc(items, want, fits)
	case string:
		text, ok := got.(string)
		part, loose := strings.CutPrefix(want, "~")
		return ok && (text == want || (loose && strings.Contains(text, part)))
	}
	return got == want
}

func decode(t *testing.T, text []byte, into any) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		t.Fatal(err)
	}
}
