//go:build slow

package release_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/beckon/beckon/localstack/stacktest"
)

var record = flag.String("record", "", "save the installed CLI's calls as testdata/NAME.json")

// computer has a home of its own, and reaches its workspace through a recorder.
type computer struct {
	workspace
	t             *testing.T
	home, program string
	env           []string
	recorder      *httptest.Server

	mu      sync.Mutex
	session []exchange
}

func newComputer(t *testing.T, w workspace) *computer {
	c := &computer{workspace: w, t: t, home: t.TempDir()}
	c.program = filepath.Join(c.home, ".local", "bin", "beckon")
	c.env = []string{"HOME=" + c.home, "PATH=" + os.Getenv("PATH"), "CLAUDE_CODE_SESSION_ATTENDED=1", "CLAUDECODE=1"}
	c.recorder = httptest.NewServer(c)
	t.Cleanup(c.recorder.Close)
	return c
}

// ServeHTTP passes on one call at a time, so that the recording's order is the server's.
func (c *computer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	body, _ := io.ReadAll(r.Body)
	response := c.Bearer(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")).Do(r.Method, r.URL.Path, body)
	e := exchange{Method: r.Method, Path: strings.ReplaceAll(r.URL.Path, c.id, thisWorkspace), Status: response.Status}
	_ = json.Unmarshal(bytes.ReplaceAll(body, []byte(c.home), []byte("/home/ada")), &e.Request)
	if strings.HasPrefix(e.Path, "/v1/ingest/") {
		response.Into(&e.Response)
	}
	c.session = append(c.session, e)
	maps.Copy(w.Header(), response.Header)
	w.WriteHeader(response.Status)
	_, _ = w.Write(response.Body)
}

func (c *computer) saveRecording() {
	if *record == "" {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	text, err := json.MarshalIndent(c.session, "", "  ")
	if err == nil {
		err = os.WriteFile(filepath.Join("testdata", *record+".json"), append(text, '\n'), 0o644)
	}
	if err != nil {
		c.t.Fatal(err)
	}
}

// hook starts the hook on one of Claude Code's events. The function that it returns waits for its output.
func (c *computer) hook(name string, fields map[string]any) func() string {
	event := map[string]any{"hook_event_name": name, "session_id": "release", "cwd": c.home, "permission_mode": "default"}
	maps.Copy(event, fields)
	input, _ := json.Marshal(event)
	var output strings.Builder
	cmd := exec.CommandContext(c.t.Context(), c.program, "hook", "claude-code")
	cmd.Env, cmd.Dir, cmd.Stdin, cmd.Stdout = c.env, c.home, bytes.NewReader(input), &output
	if err := cmd.Start(); err != nil {
		c.t.Fatal(err)
	}
	return func() string {
		if err := cmd.Wait(); err != nil {
			c.t.Fatalf("the hook on %s: %v", name, err)
		}
		return output.String()
	}
}

// doTheJob sets the computer up, and takes an agent through a turn with an Allow, a Deny and a message.
func (c *computer) doTheJob() {
	t, path := c.t, "/v1/workspaces/"+c.id
	reader, person := c.Bearer(c.actionsKey), stacktest.NewClient(t, c.recorder.URL)
	person.Header.Set("Authorization", "Bearer "+c.actionsKey)
	first := func(list string) (id string) {
		stacktest.Eventually(t, "an item in "+list, func() bool {
			for _, item := range reader.Get(path + list).Want(200).Items() {
				id, _ = item["id"].(string)
			}
			return id != ""
		})
		return id
	}
	run(t, c.env, c.program, "setup", "--server", c.recorder.URL, "--key", c.reportKey, "--remote", "own", "--detail", "full", "--agents", "claude-code")
	c.hook("SessionStart", map[string]any{"source": "startup"})()
	c.hook("UserPromptSubmit", map[string]any{"prompt": "Fix the tests"})()
	agent := first("/agents")

	for _, decision := range []string{"deny", "allow"} {
		call := map[string]any{"tool_name": "Bash", "tool_input": map[string]any{"command": "npm test -- " + decision}}
		waiting := c.hook("PermissionRequest", call)
		request := path + "/requests/" + first("/requests?state=open")
		person.Post(request+"/answer", map[string]any{"decision": decision}).Want(200)
		if output := waiting(); !strings.Contains(output, `"behavior":"`+decision+`"`) {
			t.Fatalf("after %s the hook printed %q", decision, output)
		}
		stacktest.Eventually(t, "the hook to confirm", func() bool { return reader.Get(request).String("state") == "delivered" })
	}

	person.Post(path+"/agents/"+agent+"/messages", map[string]any{"text": "Commit it"}).Want(201)
	stacktest.Eventually(t, "the message to be handed over", func() bool {
		return strings.Contains(c.hook("PostToolUse", map[string]any{"tool_name": "Read", "tool_input": map[string]any{}})(), "Commit it")
	})
	c.hook("Stop", map[string]any{"last_assistant_message": "The tests pass."})()
	c.hook("SessionEnd", map[string]any{"reason": "exit"})()
	stacktest.Eventually(t, "the agent to end, and its courier to leave", func() bool {
		left, _ := os.ReadDir(filepath.Join(c.home, ".beckon", "run"))
		return len(left) == 0 && reader.Get(path+"/agents/"+agent).String("state") == "ended"
	})
}
