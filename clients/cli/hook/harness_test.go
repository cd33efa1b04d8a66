package hook_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

type object = map[string]any

var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "beckon-hook-test")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "beckon")
	if out, err := exec.Command("go", "build", "-o", binary, "../beckon").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v: %s", err, out))
	}
	m.Run()
}

// world is a real server, a workspace with Agent chats on, and its owner's computer.
type world struct {
	*stacktest.Stack
	t         *testing.T
	owner     *stacktest.Client
	workspace string

	home, project, key string
	// line is the address that the computer calls, which passes through intercept if that is set.
	line      string
	intercept atomic.Pointer[func(http.ResponseWriter, *http.Request, http.Handler)]
}

func newWorld(t *testing.T) *world {
	t.Parallel()
	w := &world{Stack: stacktest.Start(t), t: t}
	w.owner = w.SignIn("maya@example.com")
	w.workspace = "/v1/workspaces/" + w.owner.Post("/v1/workspaces", object{"name": "Acme"}).Want(201).String("id")
	w.owner.Patch(w.workspace, object{"agent_chats": true}).Want(200)
	w.key = w.owner.Post(w.workspace+"/keys", object{"name": "Laptop", "kind": "report"}).Want(201).String("secret")

	server, _ := url.Parse(w.URL)
	proxy := &httputil.ReverseProxy{
		Rewrite:      func(r *httputil.ProxyRequest) { r.SetURL(server) },
		ErrorHandler: func(rw http.ResponseWriter, _ *http.Request, _ error) { rw.WriteHeader(http.StatusBadGateway) },
	}
	line := httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		if intercept := w.intercept.Load(); intercept != nil {
			(*intercept)(rw, r, proxy)
		} else {
			proxy.ServeHTTP(rw, r)
		}
	}))
	w.line = line.URL

	home, err := os.MkdirTemp("", "beckon home")
	w.must(err)
	w.home, err = filepath.EvalSymlinks(home)
	w.must(err)
	w.project = filepath.Join(w.home, "app")
	w.write("app/.git/HEAD", "ref: refs/heads/main\n")
	w.configure("own", "full")
	t.Cleanup(func() {
		if t.Failed() {
			t.Log("hook.log:\n" + w.read(".beckon/hook.log"))
		}
		// Couriers exit when their folder goes.
		stacktest.Eventually(t, "the home is removed", func() bool { return os.RemoveAll(w.home) == nil })
		line.CloseClientConnections()
		line.Close()
	})
	return w
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) until(what string, holds func() bool) {
	w.t.Helper()
	stacktest.Eventually(w.t, what, holds)
}

func (w *world) write(name, text string) {
	path := filepath.Join(w.home, name)
	w.must(os.MkdirAll(filepath.Dir(path), 0o700))
	w.must(os.WriteFile(path+".new", []byte(text), 0o600))
	w.must(os.Rename(path+".new", path))
}

func (w *world) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(w.home, name))
	return string(text)
}

func (w *world) configure(remote, detail string) {
	w.write(".beckon/config.env", fmt.Sprintf("BECKON_SERVER=%s\nBECKON_KEY=%s\nBECKON_REMOTE=%s\nBECKON_DETAIL=%s\n", w.line, w.key, remote, detail))
}

func (w *world) meddle(intercept func(http.ResponseWriter, *http.Request, http.Handler)) {
	w.intercept.Store(&intercept)
}

// overhear sees each of the server's replies before its caller does.
func (w *world) overhear(hear func(path, reply string)) {
	w.meddle(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		reply := httptest.NewRecorder()
		next.ServeHTTP(reply, r)
		hear(r.URL.Path, reply.Body.String())
		rw.WriteHeader(reply.Code)
		_, _ = reply.Body.WriteTo(rw)
	})
}

// cut drops every call until mend, and counts them.
func (w *world) cut() *atomic.Int32 {
	var dropped atomic.Int32
	w.meddle(func(http.ResponseWriter, *http.Request, http.Handler) {
		dropped.Add(1)
		panic(http.ErrAbortHandler)
	})
	return &dropped
}

func (w *world) mend() { w.intercept.Store(nil) }

func list[T any](w *world, path string) []T {
	w.t.Helper()
	var page protocol.List[T]
	w.owner.Get(w.workspace + path).Want(200).Into(&page)
	return page.Items
}

func (w *world) agents() []protocol.Agent { return list[protocol.Agent](w, "/agents") }

// agentIs waits until there is one agent, in that state.
func (w *world) agentIs(state beckon.AgentState) protocol.Agent {
	w.t.Helper()
	var agents []protocol.Agent
	w.until("one agent that is "+string(state), func() bool {
		agents = w.agents()
		return len(agents) == 1 && agents[0].State == state
	})
	return agents[0]
}

// cards waits until n requests are open, and returns them oldest first.
func (w *world) cards(n int) []protocol.Request {
	w.t.Helper()
	var open []protocol.Request
	w.until(strconv.Itoa(n)+" open requests", func() bool {
		open = list[protocol.Request](w, "/requests?state=open")
		return len(open) == n
	})
	slices.SortFunc(open, func(a, b protocol.Request) int { return a.CreatedAt.Compare(b.CreatedAt) })
	return open
}

func (w *world) card() protocol.Request {
	w.t.Helper()
	return w.cards(1)[0]
}

func (w *world) answer(card protocol.Request, answer object) {
	w.t.Helper()
	w.owner.Post(w.workspace+"/requests/"+card.ID+"/answer", answer).Want(200)
}

func (w *world) reread(card protocol.Request) (now protocol.Request) {
	w.t.Helper()
	w.owner.Get(w.workspace + "/requests/" + card.ID).Want(200).Into(&now)
	return now
}

func (w *world) ends(card protocol.Request, state beckon.RequestState, why beckon.Why) {
	w.t.Helper()
	w.until(fmt.Sprintf("the request is %s (%s)", state, why), func() bool {
		now := w.reread(card)
		return now.State == state && now.Why == why
	})
}

func (w *world) chat(agent protocol.Agent) []protocol.Entry {
	return list[protocol.Entry](w, "/agents/"+agent.ID+"/chat")
}

// session stands in for Claude Code: a process that can die, and that runs the hook on recorded inputs.
type session struct {
	*world
	id      string
	process *exec.Cmd
	env     []string
}

func (w *world) session() *session {
	s := &session{world: w, id: beckon.NewID(), process: exec.Command("sleep", "600")}
	w.must(s.process.Start())
	w.t.Cleanup(s.die)
	s.env = []string{"HOME=" + w.home, "CLAUDE_PID=" + strconv.Itoa(s.process.Process.Pid)}
	return s
}

func (s *session) die() {
	_ = s.process.Process.Kill()
	_ = s.process.Wait()
}

// shows sets the status that Claude Code keeps in its sessions folder.
func (s *session) shows(status string) {
	s.write(fmt.Sprintf(".claude/sessions/%d.json", s.process.Process.Pid), fmt.Sprintf(`{"sessionId":%q,"status":%q}`, s.id, status))
}

// input is a recorded event, moved to this session and project, with some fields replaced.
func (s *session) input(name string, changes ...object) []byte {
	text, err := os.ReadFile("../adapter/claudecode/testdata/" + name + ".json")
	s.must(err)
	var event object
	s.must(json.Unmarshal(bytes.ReplaceAll(text, []byte("/home/dev/app"), []byte(s.project)), &event))
	event["session_id"] = s.id
	for _, change := range changes {
		maps.Copy(event, change)
	}
	text, err = json.Marshal(event)
	s.must(err)
	return text
}

func running(command string) object { return object{"tool_input": object{"command": command}} }

// hookRun is one run of the hook.
type hookRun struct {
	*exec.Cmd
	t              *testing.T
	stdout, stderr strings.Builder
	wait           func() error
}

func (s *session) launch(input []byte, command ...string) *hookRun {
	h := &hookRun{Cmd: exec.CommandContext(s.t.Context(), command[0], command[1:]...), t: s.t}
	h.Env, h.Stdin, h.Stdout, h.Stderr = s.env, bytes.NewReader(input), &h.stdout, &h.stderr
	s.must(h.Start())
	h.wait = sync.OnceValue(h.Wait)
	s.t.Cleanup(func() { _ = h.wait() })
	return h
}

func (s *session) start(name string, changes ...object) *hookRun {
	return s.launch(s.input(name, changes...), binary, "hook", "claude-code")
}

// send runs a hook that must say nothing.
func (s *session) send(name string, changes ...object) {
	s.t.Helper()
	s.start(name, changes...).silent()
}

// exits waits for the hook and for its output to close.
func (h *hookRun) exits(code int) {
	h.t.Helper()
	defer time.AfterFunc(time.Minute, func() { _ = h.Process.Kill() }).Stop()
	if err := h.wait(); h.ProcessState.ExitCode() != code {
		h.t.Fatalf("the hook ended with %v, not %d: %s", err, code, h.stderr.String())
	}
}

func (h *hookRun) silent() {
	h.t.Helper()
	if h.exits(0); h.stdout.Len()+h.stderr.Len() > 0 {
		h.t.Fatalf("the hook printed %q and %q", h.stdout.String(), h.stderr.String())
	}
}

func (h *hookRun) prints(want ...string) {
	h.t.Helper()
	h.exits(0)
	contains(h.t, h.stdout.String(), want...)
}

func contains(t *testing.T, text string, want ...string) {
	t.Helper()
	for _, part := range want {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is not in %q", part, text)
		}
	}
}

var (
	allow = object{"decision": "allow"}
	deny  = object{"decision": "deny"}
)

const (
	allowed = `{"hookSpecificOutput":{"decision":{"behavior":"allow"},"hookEventName":"PermissionRequest"}}`
	denied  = `"behavior":"deny"`
	asks    = "permission-request.bash"
)
