package hook_test

import (
	"bytes"
	"io"
	"net/http"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/beckon/beckon/shared/beckon"
)

func TestBadInputIsLoggedAndChangesNothing(t *testing.T) {
	s := newWorld(t).session()
	whole := s.input(asks, running("private"))
	for _, c := range []struct {
		input []byte
		cause string
	}{
		{nil, "not the JSON"},
		{whole[:len(whole)-5], "not the JSON"},
		{append([]byte(`{"tool_input":`), bytes.Repeat([]byte("["), 30<<20)...), "not the JSON"},
		{append(bytes.Clone(whole), "}"...), "not the JSON"},
		{[]byte(`["private"]`), "not the JSON"},
		{[]byte(`{"hook_event_name":"Stop"}`), "session_id"},
		{append(bytes.Repeat([]byte(" "), beckon.MaxHookInputBytes), whole...), "over 32 MB"},
	} {
		s.write(".beckon/hook.log", "")
		s.launch(c.input, binary, "hook", "claude-code").silent()
		if log := s.read(".beckon/hook.log"); !strings.Contains(log, c.cause) || strings.Contains(log, "private") {
			t.Errorf("for %q the log is %q", c.cause, log)
		}
	}
	s.launch(whole, binary, "hook").silent()
	s.launch(whole, binary, "hook", "no-such-agent").silent()
	s.send("stop", object{"hook_event_name": "SomethingNew"})
	s.send("stop", object{"hook_event_name": "Stop", "cursor_version": "3.0.0"})
	if _, err := os.Stat(s.home + "/.beckon/run"); err == nil {
		t.Error("an agent was begun")
	}
}

func TestARefusalLeavesThePromptToTheTerminalAtOnce(t *testing.T) {
	s := newWorld(t).session()
	s.shows("waiting")
	s.owner.Patch(s.workspace, object{"agent_chats": false}).Want(200)
	s.send(asks)
	s.agentIs(beckon.NeedsYou)

	s.key = s.key[:len(s.key)-4] + "nope"
	s.configure("own", "full")
	s.send(asks)
	contains(t, s.read(".beckon/hook.log"), "Agent chats is off", beckon.ErrBadKey.Message)
}

// holdFirstTry keeps the next request's body from the server, and cuts its connection.
func (s *session) holdFirstTry() <-chan []byte {
	held := make(chan []byte, 1)
	s.meddle(func(rw http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.URL.Path != "/v1/ingest/requests" {
			server.ServeHTTP(rw, r)
			return
		}
		body, _ := io.ReadAll(r.Body)
		held <- body
		s.mend()
		panic(http.ErrAbortHandler)
	})
	return held
}

func TestATryThatArrivesAfterARefusalOpensNoCard(t *testing.T) {
	s := newWorld(t).session()
	s.working()
	s.owner.Patch(s.workspace, object{"agent_chats": false}).Want(200)
	held := s.holdFirstTry()
	s.send(asks)
	s.send("stop")
	s.agentIs(beckon.Idle)

	s.owner.Patch(s.workspace, object{"agent_chats": true}).Want(200)
	if state := s.Bearer(s.key).Post("/v1/ingest/requests", <-held).Want(200).String("state"); state != string(beckon.MovedOn) {
		t.Errorf("a request that nobody waits for is %s", state)
	}
}

func TestATryThatArrivesAfterARulesAnswerOpensNoCard(t *testing.T) {
	s := newWorld(t).sessionIn(beckon.ModeBypass)
	s.working()
	held := s.holdFirstTry()
	s.start(asks).prints(allowed)
	s.send("stop")
	agent := s.agentIs(beckon.Idle)

	s.owner.Patch(s.workspace+"/agents/"+agent.ID, object{"mode": beckon.ModeAsk}).Want(200)
	if state := s.Bearer(s.key).Post("/v1/ingest/requests", <-held).Want(200).String("state"); state != string(beckon.MovedOn) {
		t.Errorf("a request that nobody waits for is %s", state)
	}
}

func TestAHangingServerHoldsUpNothing(t *testing.T) {
	s := newWorld(t).session()
	called := make(chan string, 100)
	s.meddle(func(_ http.ResponseWriter, r *http.Request, _ http.Handler) {
		body, _ := io.ReadAll(r.Body)
		called <- string(body)
		<-r.Context().Done()
	})
	s.send("session-start")
	<-called
	s.send("post-tool-use.bash")
	s.send("permission-request.subagent-bash")
	hook := s.start(asks)
	for body := ""; !strings.Contains(body, "made.txt"); {
		body = <-called
	}
	s.must(hook.Process.Signal(syscall.SIGTERM))
	hook.silent()
}

func TestAScriptedRunNeverWaits(t *testing.T) {
	s := newWorld(t).session()
	s.env = append(s.env, "CLAUDE_CODE_SESSION_ATTENDED=0")
	s.send("user-prompt-submit")
	s.send(asks)
	s.waker().silent()
	if agent := s.agentIs(beckon.Working); len(agent.Abilities) > 0 {
		t.Fatalf("it claims %v", agent.Abilities)
	}
}

func TestUninstallingEndsAWaitingHook(t *testing.T) {
	s := newWorld(t).session()
	hook := s.start(asks)
	s.card()
	s.until("the folder is removed", func() bool { return os.RemoveAll(s.home+"/.beckon/run") == nil })
	hook.silent()
}
