package bench

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// delay is added to each AWS call. It dwarfs all other work, so whole delays count the calls made one after another.
const delay = 400 * time.Millisecond

func BenchmarkCallsInARow(b *testing.B) {
	s := stacktest.Start(b)
	acme := newTeam(s, "ada@example.com")
	agent := newSession(b, s.URL, acme.key)

	answer := func(size int) (toCard, toContent, toExit time.Duration) {
		tab := acme.owner.OpenTab(acme.id)
		defer tab.Close()
		hook := agent.hook(agent.input("PermissionRequest", object{
			"tool_name": "Write", "tool_input": object{"file_path": agent.home + "/main.go", "content": source(size)},
		}))
		var printed bytes.Buffer
		hook.Stdout = &printed
		settle(s)
		began := time.Now()
		must(b, hook.Start())
		var frame protocol.Frame
		must(b, json.Unmarshal([]byte(tab.Await(`"type":"request"`, `"state":"open"`)), &frame))
		toCard = time.Since(began)

		request := acme.path + "/requests/" + frame.Request.ID
		if frame.Partial {
			began = time.Now()
			acme.owner.Get(request).Want(http.StatusOK)
			toContent = time.Since(began)
		}
		settle(s)
		began = time.Now()
		exited := make(chan error)
		go func() {
			err := hook.Wait()
			toExit = time.Since(began)
			exited <- err
		}()
		acme.owner.Post(request+"/answer", object{"decision": "allow"}).Want(http.StatusOK)
		must(b, <-exited)
		if !bytes.Contains(printed.Bytes(), []byte(`"allow"`)) {
			b.Fatalf("the hook printed %q", &printed)
		}
		return toCard, toContent, toExit
	}

	answer(100) // A function's first call also fetches the secret.
	s.SetFaults(stacktest.Faults{LatencyMS: float64(delay.Milliseconds())})
	t := newTable(b, "AWS calls one after another", "request", "request → card (budget 5)", "then content too large for a frame", "click → hook exits (budget 6)")
	for _, size := range []int{500, 50_000} {
		// A hook's own poll can meet the answer early, so the worst of a few counts.
		var toCard, toContent, toExit time.Duration
		for range 3 {
			card, content, exit := answer(size)
			toCard, toContent, toExit = max(toCard, card), max(toContent, content), max(toExit, exit)
		}
		t.row(fmt.Sprintf("a write of %g KB", float64(size)/1000),
			t.budget("%.0f", math.Floor(ratio(toCard, delay)), 5), int(toContent/delay),
			t.budget("%.0f", math.Floor(ratio(toExit, delay)), 6))
	}
}

// settle waits until no call has begun for longer than one takes.
func settle(s *stacktest.Stack) {
	for before := -1; before != len(s.Calls()); time.Sleep(delay * 3 / 2) {
		before = len(s.Calls())
	}
}

var lists = []string{"/agents", "/requests?state=open", "/computers", "/projects", "/members", "/keys", "/audit"}

func BenchmarkCallsPerList(b *testing.B) {
	const some = 20
	s := stacktest.Start(b)
	acme := newTeam(s, "ada@example.com")
	ask(s, acme)
	history := func(agents int) {
		for range agents {
			identity, request := ask(s, acme)
			acme.owner.Post(acme.path+"/requests/"+request+"/answer", object{"decision": "deny"}).Want(http.StatusOK)
			s.Bearer(acme.key).Post("/v1/ingest/report", protocol.Report{Agent: identity, Events: []protocol.Event{
				{Seq: 2, Type: protocol.EventOutcome, Request: request, Outcome: beckon.Delivered}, {Seq: 3, Type: protocol.EventEnd},
			}}).Want(http.StatusOK)
			s.Advance(2 * time.Second) // As people work, and within the rate limits.
		}
	}
	neighbours := func(workspaces int) {
		for range workspaces {
			ask(s, newTeam(s, rand.Text()+"@example.com"))
		}
	}
	count := func() (calls []float64) {
		for _, list := range lists {
			s.ClearCalls()
			if len(acme.owner.Get(acme.path+list).Items()) == 0 {
				b.Fatalf("%s is empty", list)
			}
			calls = append(calls, float64(len(slices.DeleteFunc(s.Calls(), func(c stacktest.Call) bool { return c.Function != "api" }))))
		}
		return calls
	}

	history(some)
	neighbours(some / 10)
	first := count()
	history(9 * some)
	longer := count()
	neighbours(9 * some / 10)
	crowded := count()

	t := newTable(b, "AWS calls per list", "list", fmt.Sprintf("after %d agents and requests", some), "10× the history", "and 10× the other workspaces")
	for i, list := range lists {
		t.row("`"+list+"`", first[i], t.budget("%.0f", longer[i], first[i]), t.budget("%.0f", crowded[i], first[i]))
	}
}

// ask raises a request from a new agent.
func ask(s *stacktest.Stack, t team) (agent protocol.Identity, request string) {
	agent = protocol.Identity{
		Kind: "claude-code", Session: rand.Text(), Life: rand.Text(), Remote: beckon.RemoteOwn,
		Project: protocol.ProjectRef{Key: "app", Name: "app"}, Computer: &protocol.ComputerRef{ID: "laptop", OS: "linux"},
		Abilities: []beckon.Ability{beckon.CanAsk},
	}
	request = rand.Text()
	s.Bearer(t.key).Post("/v1/ingest/requests", protocol.Ask{Agent: agent, ID: request, Seq: 1, Call: protocol.Call{
		Kind: beckon.Permission, Tool: "Bash", Action: protocol.Run, Summary: "go test ./...",
	}}).Want(http.StatusOK)
	return agent, request
}
