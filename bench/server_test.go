package bench

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/beckon/beckon/localstack"
	"github.com/beckon/beckon/localstack/emulator"
	"github.com/beckon/beckon/localstack/emulator/emulatortest"
	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/localstack/tap"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// workspace has a stack to itself, with some agents that each wait on a request, and their owner's tab.
type workspace struct {
	team
	stack           *stacktest.Stack
	tab             *stacktest.Tab
	ingest          *stacktest.Client
	agent           protocol.Identity
	request, script string
	waits           waits
}

func newWorkspace(b *testing.B, agents int) *workspace {
	w := &workspace{}
	target, err := url.Parse(emulatortest.URL(b))
	must(b, err)
	proxy := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }}
	proxy.Transport = tap.RoundTripFunc(func(r *http.Request) (*http.Response, error) {
		w.waits.add(1)
		defer w.waits.add(-1)
		return emulator.Transport.RoundTrip(r)
	})
	server := httptest.NewServer(proxy)
	b.Cleanup(server.Close)
	w.stack = stacktest.Start(b, func(c *localstack.Config) { c.AWSEndpoint = server.URL })
	w.team = newTeam(w.stack, "ada@example.com")
	for range agents {
		w.agent, w.request = ask(w.stack, w.team)
	}
	w.tab, w.ingest = w.owner.OpenTab(w.id), w.stack.Bearer(w.key)
	w.script = w.owner.Post(w.path+"/keys", object{"name": "bench", "kind": "actions"}).Want(http.StatusCreated).String("secret")
	return w
}

func (w *workspace) raise() string {
	id := beckon.NewID()
	w.ingest.Post("/v1/ingest/requests", protocol.Ask{Agent: w.agent, ID: id, Seq: 2, Call: protocol.Call{
		Kind: beckon.Permission, Tool: "Bash", Action: protocol.Run, Summary: "ls",
	}}).Want(http.StatusOK)
	return id
}

// waits adds up the time during which any call to the emulator is under way.
type waits struct {
	mu    sync.Mutex
	calls int
	since time.Time
	total time.Duration
}

func (w *waits) add(calls int) time.Duration {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.calls > 0 {
		w.total += time.Since(w.since)
	}
	w.calls, w.since = w.calls+calls, time.Now()
	return w.total
}

// own times something without the emulator, which unlike DynamoDB slows as a partition fills.
func (w *workspace) own(do func()) time.Duration {
	began, waited := time.Now(), w.waits.add(0)
	do()
	return time.Since(began) - (w.waits.add(0) - waited)
}

func BenchmarkServer(b *testing.B) {
	small, large := newWorkspace(b, 20), newWorkspace(b, 200)
	get := func(path func(*workspace) string) func(*workspace) time.Duration {
		return func(w *workspace) time.Duration {
			return w.own(func() { w.owner.Get(w.path + path(w)).Want(http.StatusOK) })
		}
	}
	t := newTable(b, "HTTP and the socket, without the emulator's time", "call", "among 20 agents", "among 200", "× (budget 1.5)")
	for _, c := range []struct {
		name string
		run  func(*workspace) time.Duration
	}{
		{"check in", func(w *workspace) time.Duration {
			return w.own(func() { w.ingest.Post("/v1/ingest/report", protocol.Report{Agent: w.agent}).Want(http.StatusOK) })
		}},
		{"read a request", get(func(w *workspace) string { return "/requests/" + w.request })},
		{"list 20 agents", get(func(*workspace) string { return "/agents?limit=20" })},
		{"ask, until the card is on the socket", func(w *workspace) time.Duration {
			return w.own(func() { w.tab.Await(w.raise()) })
		}},
		{"answer, until that is on the socket", func(w *workspace) time.Duration {
			id := w.raise()
			return w.own(func() {
				w.owner.Post(w.path+"/requests/"+id+"/answer", object{"decision": "deny"}).Want(http.StatusOK)
				w.tab.Await(id, `"state":"answered"`)
			})
		}},
	} {
		times := medians(41, func() time.Duration { return c.run(small) }, func() time.Duration { return c.run(large) })
		t.row(c.name, times[0], times[1], t.budget("%.2f", ratio(times[1], times[0]), 1.5))
	}
}

func BenchmarkCommandLine(b *testing.B) {
	small, large, home := newWorkspace(b, 20), newWorkspace(b, 200), b.TempDir()
	t := newTable(b, "The command line", "command", "curl", "beckon", "× (budget 3)")
	compare := func(name string, w *workspace, curl, cli func() []string) {
		run := func(program string, args func() []string, before ...string) func() time.Duration {
			return timed(b, func() *exec.Cmd {
				cmd := exec.Command(program, append(before, args()...)...)
				cmd.Env = []string{"HOME=" + home, "BECKON_SERVER=" + w.stack.URL, "BECKON_ACTIONS_KEY=" + w.script}
				return cmd
			})
		}
		times := medians(31, run("curl", curl, "--fail", "--compressed", "-H", "Authorization: Bearer "+w.script), run("../bin/beckon", cli))
		t.row(name, times[0], times[1], t.budget("%.2f", ratio(times[1], times[0]), 3))
	}
	for i, w := range []*workspace{small, large} {
		compare("`beckon agents`, of "+[]string{"20", "200"}[i], w,
			func() []string { return []string{w.stack.URL + w.path + "/agents?limit=500"} }, func() []string { return []string{"agents"} })
	}
	compare("`beckon allow`", large, func() []string {
		return []string{"-H", "Content-Type: application/json", "--data", `{"decision":"allow"}`, large.stack.URL + large.path + "/requests/" + large.raise() + "/answer"}
	}, func() []string { return []string{"allow", large.raise()} })
}
