package hook_test

import (
	"bytes"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// tap returns a function that gives all that the computer has sent since.
func (w *world) tap() func() string {
	var (
		lock sync.Mutex
		sent strings.Builder
	)
	w.meddle(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		body, _ := io.ReadAll(r.Body)
		lock.Lock()
		sent.Write(body)
		lock.Unlock()
		r.Body = io.NopCloser(bytes.NewReader(body))
		next.ServeHTTP(rw, r)
	})
	return func() string {
		lock.Lock()
		defer lock.Unlock()
		return sent.String()
	}
}

func (w *world) noneLeft() {
	w.t.Helper()
	w.until("no agent is listed, and no folder is left", func() bool {
		folders, _ := os.ReadDir(w.home + "/.beckon/run")
		return len(folders) == 0 && len(w.agents()) == 0
	})
}

func TestTheChatTellsATurnInOrderEvenAfterAnOutage(t *testing.T) {
	s := newWorld(t).session()
	s.cut()
	for _, event := range []string{
		"session-start", "user-prompt-submit", "pre-tool-use.bash", "post-tool-use.bash", "post-tool-use.task-create",
		"post-tool-use.task-update", "subagent-start", "stop", "subagent-stop", "user-prompt-submit.subagent-finished", "stop-failure",
	} {
		s.send(event)
	}
	sent := s.tap()
	agent := s.agentIs(beckon.Failed)
	var told []string
	for _, entry := range s.chat(agent) {
		told = append(told, string(entry.Kind)+" "+string(entry.Note))
	}
	want := []string{"note instruction", "note helper_started", "reply ", "note turn_finished", "note helper_finished", "note error"}
	if !slices.Equal(told, want) {
		t.Errorf("the chat is %q", told)
	}
	if todos := list[protocol.Todo](s.world, "/agents/"+agent.ID+"/todos"); !slices.Equal(todos, []protocol.Todo{{Text: "Write the page", Status: "in_progress"}}) {
		t.Errorf("the todos are %v", todos)
	}
	if strings.Contains(sent(), `"work"`) || strings.Contains(sent(), "made.txt") {
		t.Errorf("an instruction or a tool call was sent: %s", sent())
	}
}

func TestWorkDetailsHaveInstructionsWithSecretsMasked(t *testing.T) {
	w := newWorld(t)
	first := w.session()
	first.send("session-start")
	w.owner.Patch(w.workspace+"/projects/"+w.agentIs(beckon.Idle).ProjectID, object{"work_details": true}).Want(200)
	first.send("session-end")
	w.noneLeft()

	w.session().send("user-prompt-submit", object{"prompt": "Deploy with DB_PASSWORD=hunter2 " + strings.Repeat("x", 1000)})
	work := list[protocol.Entry](w, "/agents/"+w.agentIs(beckon.Working).ID+"/work")
	if len(work) != 1 || !strings.HasPrefix(work[0].Text, "Deploy with DB_PASSWORD=[secret] x") || len(work[0].Text) != beckon.MaxWorkChars {
		t.Fatalf("the work is %+v", work)
	}
}

func TestSwitchingOffKeepsBackWhatWasQueued(t *testing.T) {
	s := newWorld(t).session()
	s.cut()
	s.send("post-tool-use.todo-write")
	s.send("stop", object{"last_assistant_message": "a private reply"})
	s.configure("off", "full")
	sent := s.tap()
	s.send(asks)
	s.agentIs(beckon.NeedsYou)
	for _, content := range []string{"private", "todos", "made.txt"} {
		if strings.Contains(sent(), content) {
			t.Fatalf("%q was sent: %s", content, sent())
		}
	}
}

func TestAChangedSettingIsReportedWithNoEvent(t *testing.T) {
	s := newWorld(t).session()
	s.send("session-start")
	s.agentIs(beckon.Idle)
	s.configure("team", "full")
	s.until("the server knows", func() bool { return s.agents()[0].Remote == beckon.RemoteTeam })
}

func TestAnAgentWhoseProcessDiesIsEnded(t *testing.T) {
	s := newWorld(t).session()
	hook := s.start(asks)
	card := s.card()
	s.die()
	hook.silent()
	s.noneLeft()
	s.ends(card, beckon.MovedOn, beckon.WhyAgentGone)
}

func TestCompactingClearingAndResumingLeaveOneAgent(t *testing.T) {
	w := newWorld(t)
	s := w.session()
	s.send("session-start")
	s.send("user-prompt-submit")
	s.send("session-start", object{"source": "compact"})
	first, firstID := s.agentIs(beckon.Working), s.id

	s.send("session-end.clear")
	s.id = "after-clear"
	s.send("session-start.clear")
	if s.agentIs(beckon.Idle).ID == first.ID {
		t.Fatal("a cleared session kept its chat")
	}

	// The end is still in the outbox when the session is resumed.
	s.cut()
	s.send("session-end")
	resumed := w.session()
	resumed.id = s.id
	resumed.send("session-start", object{"source": "resume"})
	resumed.send("user-prompt-submit")
	s.mend()
	s.agentIs(beckon.Working)
	resumed.send("session-end")
	s.noneLeft()

	s.id = firstID
	s.send("session-start", object{"source": "resume"})
	if again := s.agentIs(beckon.Idle); again.Name != first.Name || again.Life == first.Life {
		t.Fatalf("%+v was resumed as %+v", first, again)
	}
}

func TestALateEventDoesNotReviveAnAgent(t *testing.T) {
	s := newWorld(t).session()
	s.send("session-start")
	s.agentIs(beckon.Idle)
	s.send("session-end")
	s.noneLeft()
	s.send("post-tool-use.bash")
	s.send(asks)
	s.die()
	s.send("stop")
	if folders, _ := os.ReadDir(s.home + "/.beckon/run"); len(folders) > 0 {
		t.Fatal("a life was begun")
	}
}

func TestAnAgentThatTheServerGaveUpOnCarriesOn(t *testing.T) {
	s := newWorld(t).session()
	s.send("session-start")
	s.agentIs(beckon.Idle)
	dropped := s.cut()
	s.until("no report is still on its way", func() bool { return dropped.Load() > 0 })
	s.Advance(beckon.EndedAfter + time.Hour)
	s.until("the agent is ended", func() bool { return len(s.agents()) == 0 })
	s.mend()
	hook := s.start(asks)
	s.answer(s.card(), allow)
	hook.prints(allowed)
}

func TestASessionThatChangesFolderStaysInItsProject(t *testing.T) {
	s := newWorld(t).session()
	s.write("other/.git/HEAD", "ref: refs/heads/elsewhere\n")
	s.send("session-start")
	s.start(asks, object{"cwd": s.home + "/other"})
	card := s.card()
	if card.Project != "app" || card.Branch != "main" || !slices.Equal(card.Call.Notes, []string{"Runs outside the project, in " + s.home + "/other"}) {
		t.Fatalf("the card is %+v with %+v", card, card.Call)
	}
}

func TestHooksAtOnceLoseNoEvent(t *testing.T) {
	s := newWorld(t).session()
	var hooks []*hookRun
	for range 25 {
		hooks = append(hooks, s.start("subagent-start"))
	}
	for _, hook := range hooks {
		hook.silent()
	}
	s.send("user-prompt-submit")
	if chat := s.chat(s.agentIs(beckon.Working)); len(chat) != len(hooks)+1 {
		t.Fatalf("the chat has %d entries", len(chat))
	}
}
