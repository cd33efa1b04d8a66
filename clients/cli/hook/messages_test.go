package hook_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/beckon/beckon/clients/cli/run"
	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func (s *session) waker() *hookRun {
	return s.launch(s.input("stop"), binary, "hook", "claude-code", "--wake")
}

func (s *session) folder() run.Folder { return run.For(s.home+"/.beckon", "claude-code", s.id) }

// post sends a message, or with no text a Stop, and waits until the computer knows that something waits.
func (s *session) post(agent protocol.Agent, text string) string {
	s.t.Helper()
	before, err := s.folder().Read()
	s.must(err)
	path, body := "/stop", any(nil)
	if text != "" {
		path, body = "/messages", object{"text": text}
	}
	var entry protocol.Entry
	s.owner.Post(s.workspace+"/agents/"+agent.ID+path, body).Into(&entry)
	s.until("the courier flags it", func() bool {
		now, _ := s.folder().Read()
		return now.Mail.Flags > before.Mail.Flags
	})
	return entry.ID
}

func (s *session) messageIs(agent protocol.Agent, id string, state beckon.MessageState) {
	s.t.Helper()
	s.until("the message is "+string(state), func() bool {
		return slices.ContainsFunc(s.chat(agent), func(e protocol.Entry) bool { return e.ID == id && e.State == state })
	})
}

func (s *session) working() protocol.Agent {
	s.send("user-prompt-submit")
	return s.agentIs(beckon.Working)
}

func TestMessagesReachAWorkingAgentOnceAndInOrderUnlessTakenBack(t *testing.T) {
	s := newWorld(t).session()
	agent := s.working()
	s.post(agent, "first")
	unsent := s.post(agent, "never mind")
	last := s.post(agent, "second")
	s.owner.Delete(s.workspace + "/agents/" + agent.ID + "/messages/" + unsent).Want(204)

	s.send("post-tool-use.bash", object{"agent_id": "helper"})
	s.send("post-tool-use.bash", object{"tool_name": "TaskStop", "tool_use_id": "toolu_plugin_6b9eafee"})
	hook := s.start("post-tool-use.bash")
	hook.prints(`"hookEventName":"PostToolUse"`, `own=\"true\">\nfirst\n</beckon-message>\n\nMessage`, `\nsecond\n</beckon-message>"`)
	if strings.Contains(hook.stdout.String(), "never mind") {
		t.Fatal("a message that was taken back arrived")
	}
	s.send("post-tool-use.bash")
	s.messageIs(agent, last, beckon.Handed)

	s.post(agent, "one more thing")
	s.start("stop").prints(`"hookEventName":"Stop"`, "one more thing")
}

func TestMessagesTooLongForOneStepWaitForTheNext(t *testing.T) {
	s := newWorld(t).session()
	agent := s.working()
	var ids []string
	for _, letter := range "abcde" {
		ids = append(ids, s.post(agent, strings.Repeat(string(letter), beckon.MaxMessageChars)))
	}
	hook := s.start("post-tool-use.bash")
	if hook.prints("dddd"); hook.stdout.Len() > 10_000 {
		t.Errorf("the hook printed %d bytes", hook.stdout.Len())
	}
	s.messageIs(agent, ids[3], beckon.Handed)
	s.messageIs(agent, ids[4], beckon.Waiting)
	s.until("the last is handed over", func() bool {
		next := s.start("post-tool-use.bash")
		next.exits(0)
		return strings.Contains(next.stdout.String(), "eeee")
	})
}

func TestAMessageArrivesWithEveryPushDropped(t *testing.T) {
	s := newWorld(t).session()
	s.SetFaults(stacktest.Faults{DropPushes: true})
	s.send("session-start")
	s.post(s.agentIs(beckon.Idle), "carry on")
	waker := s.waker()
	waker.exits(2)
	contains(t, waker.stderr.String(), "carry on")
}

func TestAMessageIsNotRepeatedWhileItsReceiptIsHeldUp(t *testing.T) {
	s := newWorld(t).session()
	agent := s.working()
	id := s.post(agent, "only once")
	var claims atomic.Int32
	s.meddle(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		switch {
		case !strings.HasSuffix(r.URL.Path, "/claim"):
			rw.WriteHeader(http.StatusServiceUnavailable)
		case claims.Add(1) <= 2:
			// The server takes the claim, and its reply is lost.
			next.ServeHTTP(httptest.NewRecorder(), r)
			panic(http.ErrAbortHandler)
		default:
			next.ServeHTTP(rw, r)
		}
	})
	var printed string
	for range 4 {
		s.must(s.folder().Update(func(state *run.State) { state.Mail.Flags++ }))
		hook := s.start("post-tool-use.bash")
		hook.exits(0)
		printed += hook.stdout.String()
	}
	if strings.Count(printed, "only once") != 1 {
		t.Fatalf("the agent got %q", printed)
	}
	s.mend()
	s.messageIs(agent, id, beckon.Handed)
}

func TestAMessageWakesAnIdleAgentButWaitsForAnOpenRequest(t *testing.T) {
	s := newWorld(t).session()
	agent := s.working()
	waker := s.waker()
	s.until("it listens", func() bool { return s.folder().Taken(run.Waker) })
	s.waker().silent()

	hook := s.start(asks)
	card := s.card()
	id := s.post(agent, "add tests")
	s.send("post-tool-use.bash", running("another call"))
	s.messageIs(agent, id, beckon.Waiting)
	s.send("stop-failure")
	hook.silent()
	s.ends(card, beckon.MovedOn, beckon.WhyTurnEnded)

	waker.exits(2)
	contains(t, waker.stderr.String(), "add tests\n</beckon-message>")
	s.messageIs(agent, id, beckon.Handed)
	s.agentIs(beckon.Working)
}

func TestStopEndsATurnAtTheNextStep(t *testing.T) {
	s := newWorld(t).session()
	for event, want := range map[string][]string{
		"pre-tool-use.bash":  {`"continue":false`, `"permissionDecision":"deny"`},
		"post-tool-use.bash": {`"continue":false`},
		asks:                 {denied, `"interrupt":true`},
	} {
		agent := s.working()
		id := s.post(agent, "")
		s.start(event).prints(want...)
		s.messageIs(agent, id, beckon.Handed)
		s.agentIs(beckon.Idle)
		s.cards(0)
	}
}

func TestAStopThatComesTooLateSparesTheNextTurn(t *testing.T) {
	s := newWorld(t).session()
	agent := s.working()
	id := s.post(agent, "")
	s.send("stop")
	s.send("user-prompt-submit")
	s.send("pre-tool-use.bash")
	s.messageIs(agent, id, beckon.Cancelled)
}

func TestTheChannelIntroducesItselfToAnMCPClient(t *testing.T) {
	s := newWorld(t).session()
	command := exec.Command(binary, "channel")
	command.Env = s.env
	client, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: command}, nil)
	s.must(err)
	if _, ok := client.InitializeResult().Capabilities.Experimental["claude/channel"]; !ok {
		t.Error("it doesn't declare the channel")
	}
	s.must(client.Close())
}

func TestAMessageOnTheChannelIsConfirmedByTheTurnThatItStarts(t *testing.T) {
	s := newWorld(t).session()
	s.env = []string{"HOME=" + s.home}
	s.send("session-start")
	agent := s.agentIs(beckon.Idle)

	command := exec.CommandContext(t.Context(), binary, "channel")
	command.Env = s.env
	stdin, _ := command.StdinPipe()
	stdout, _ := command.StdoutPipe()
	s.must(command.Start())
	lines := bufio.NewScanner(stdout)
	fmt.Fprintln(stdin, `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`)
	lines.Scan()
	fmt.Fprintln(stdin, `{"jsonrpc":"2.0","method":"notifications/initialized"}`)

	id := s.post(agent, "carry on")
	s.messageIs(agent, id, beckon.Claimed)
	lines.Scan()
	var notification struct {
		Method string
		Params struct{ Content string }
	}
	s.must(json.Unmarshal(lines.Bytes(), &notification))
	contains(t, notification.Method+notification.Params.Content, "notifications/claude/channel", "carry on\n</beckon-message>")

	// A helper that finishes wakes the agent too, and that says nothing of the message.
	s.send("user-prompt-submit", object{"prompt": "<task-notification>"})
	s.send("stop")
	s.until("that turn is in the chat", func() bool { return len(s.chat(agent)) > 1 })
	s.messageIs(agent, id, beckon.Claimed)

	s.send("user-prompt-submit", object{"prompt": `<channel source="beckon">`})
	s.messageIs(agent, id, beckon.Handed)
	s.must(stdin.Close())
	s.must(command.Wait())
}
