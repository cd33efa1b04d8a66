package bench

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/beckon/beckon/localstack/stacktest"
)

type object = map[string]any

// team is a workspace with Agent chats on, its owner, and their report key.
type team struct {
	owner         *stacktest.Client
	id, path, key string
}

func newTeam(s *stacktest.Stack, owner string) team {
	t := team{owner: s.SignIn(owner)}
	t.id = t.owner.Post("/v1/workspaces", object{"name": "Acme"}).Want(http.StatusCreated).String("id")
	t.path = "/v1/workspaces/" + t.id
	t.owner.Patch(t.path, object{"agent_chats": true}).Want(http.StatusOK)
	t.key = t.owner.Post(t.path+"/keys", object{"name": "bench", "kind": "report"}).Want(http.StatusCreated).String("secret")
	return t
}

// session is one agent's session in mid-turn, as the built hook sees it.
type session struct {
	b        *testing.B
	id, home string
	kind     string
	env      []string
}

func newSession(b *testing.B, server, key string) *session {
	return newSessionOf(b, "claude-code", server, key)
}

func newSessionOf(b *testing.B, kind, server, key string) *session {
	// The session's courier ends when this stand-in for the agent does, or its folder goes.
	agent := exec.Command("sleep", "1800")
	must(b, agent.Start())
	home, err := os.MkdirTemp("", "beckon-bench-")
	must(b, err)
	b.Cleanup(func() {
		_ = agent.Process.Kill()
		_ = agent.Wait()
		stacktest.Eventually(b, "the session's folder to go", func() bool { return os.RemoveAll(home) == nil })
	})

	must(b, os.Mkdir(filepath.Join(home, ".beckon"), 0o700))
	config := "BECKON_SERVER=" + server + "\nBECKON_KEY=" + key + "\nBECKON_REMOTE=own\nBECKON_DETAIL=full\n"
	must(b, os.WriteFile(filepath.Join(home, ".beckon", "config.env"), []byte(config), 0o600))
	s := &session{b: b, id: rand.Text(), home: home, kind: kind, env: []string{
		"HOME=" + home, "PATH=" + os.Getenv("PATH"), "CLAUDE_PID=" + strconv.Itoa(agent.Process.Pid),
	}}
	must(b, s.hook(s.input("SessionStart", object{"source": "startup"})).Run())
	must(b, s.hook(s.input("UserPromptSubmit", object{"prompt": "Fix the build"})).Run())
	return s
}

func (s *session) input(event string, fields object) []byte {
	fields = maps.Clone(fields)
	fields["hook_event_name"], fields["session_id"], fields["cwd"], fields["permission_mode"] = event, s.id, s.home, "default"
	switch s.kind {
	case "cursor":
		// Beckon's only hook on its tool calls comes after them.
		fields["hook_event_name"], fields["conversation_id"], fields["workspace_roots"] = "postToolUse", s.id, []string{s.home}
	case "opencode":
		fields["type"], fields["session"], fields["tool"], fields["args"] = "calling", s.id, fields["tool_name"], fields["tool_input"]
		// Its plugin leaves out a call's output.
		delete(fields, "tool_input")
		delete(fields, "tool_response")
	case "openclaw":
		// It has none on its tool calls, so its commonest stands in.
		fields["type"], fields["session"] = "run_start", s.id
	}
	input, err := json.Marshal(fields)
	must(s.b, err)
	return input
}

func hookOf(kind string) []string { return []string{"../bin/beckon", "hook", kind} }

var hookCommand = hookOf("claude-code")

func (s *session) hook(input []byte) *exec.Cmd { return s.command(input, hookOf(s.kind)...) }

func (s *session) command(input []byte, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.b.Context(), args[0], args[1:]...)
	cmd.Env, cmd.Stdin = s.env, bytes.NewReader(input)
	return cmd
}
