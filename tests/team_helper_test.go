package tests

import (
	"slices"
	"testing"

	"github.com/beckon/beckon/localstack/stacktest"
)

// person is a signed-in member of one workspace.
type person struct {
	*stacktest.Client
	t     *testing.T
	stack *stacktest.Stack
	email string
	// workspace is its id and path its address; id is the member's.
	workspace, path, id string
	key                 string
}

// startTeam starts a stack with one workspace, whose Agent chats is on, and returns its owner.
func startTeam(t *testing.T, options ...stacktest.Option) (*stacktest.Stack, *person) {
	t.Helper()
	t.Parallel()
	stack := stacktest.Start(t, options...)
	return stack, newWorkspace(t, stack, "maya@example.com")
}

func newWorkspace(t *testing.T, stack *stacktest.Stack, email string) *person {
	t.Helper()
	p := &person{Client: stack.SignIn(email), t: t, stack: stack, email: email}
	created := p.Post("/v1/workspaces", obj{"name": "Acme"}).Want(201)
	p.workspace, p.id = created.String("id"), created.String("member_id")
	p.path = "/v1/workspaces/" + p.workspace
	p.setChats(true)
	return p
}

type obj = map[string]any

func (p *person) setChats(on bool) {
	p.t.Helper()
	p.Patch(p.path, obj{"agent_chats": on}).Want(200)
}

// invite adds a member, and signs them in.
func (p *person) invite(email, role string) *person {
	p.t.Helper()
	id := p.Post(p.path+"/members", obj{"email": email, "role": role}).Want(201).String("id")
	return &person{Client: p.stack.SignIn(email), t: p.t, stack: p.stack, email: email, workspace: p.workspace, path: p.path, id: id}
}

func (p *person) newKey(kind string) string {
	p.t.Helper()
	return p.Post(p.path+"/keys", obj{"name": "a " + kind + " key", "kind": kind}).Want(201).String("secret")
}

// script returns the person as a script with their actions key.
func (p *person) script() *person {
	p.t.Helper()
	script := *p
	script.Client = p.stack.Bearer(p.newKey("actions"))
	return &script
}

func (p *person) answer(requestID string, answer any) stacktest.Response {
	p.t.Helper()
	return p.Post(p.path+"/requests/"+requestID+"/answer", answer)
}

func (p *person) allow(requestID string) stacktest.Response {
	p.t.Helper()
	return p.answer(requestID, obj{"decision": "allow"})
}

func (p *person) request(id string) stacktest.Response {
	p.t.Helper()
	return p.Get(p.path + "/requests/" + id)
}

func (p *person) openRequests() []obj {
	p.t.Helper()
	return p.Get(p.path + "/requests?state=open").Want(200).Items()
}

func (p *person) say(a *agent, text string) stacktest.Response {
	p.t.Helper()
	return p.Post(a.path+"/messages", obj{"text": text})
}

// all follows a list to its end.
func (p *person) all(path string) (items []obj) {
	p.t.Helper()
	for cursor := ""; ; {
		page := p.Get(path + cursor).Want(200)
		items = append(items, page.Items()...)
		next, more := page.Value("next").(string)
		if !more {
			return items
		}
		cursor = "&cursor=" + next
	}
}

// expect fails unless the reply has these values, given as path, value, path, value.
func expect(t *testing.T, r stacktest.Response, pairs ...any) {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if got := r.Value(pair[0].(string)); got != pair[1] {
			t.Fatalf("%s is %v, want %v, in %s", pair[0], got, pair[1], r.Body)
		}
	}
}
