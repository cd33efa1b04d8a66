package hook_test

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func (w *world) guard(guardrails object) {
	w.owner.Patch(w.workspace, object{"guardrails": guardrails}).Want(200)
}

func (w *world) scripted(env ...string) *session {
	s := w.session()
	s.env = append(append(s.env, "CLAUDE_CODE_SESSION_ATTENDED=0"), env...)
	return s
}

const unattended = "BECKON_UNATTENDED=1"

func TestAGuardrailStopsASessionsVeryFirstCall(t *testing.T) {
	w := newWorld(t)
	w.guard(object{"commands": []string{"git push --force"}, "paths": []string{".env", "app/"}})
	w.must(os.Symlink(".env", filepath.Join(w.project, "settings")))
	s := w.sessionIn(beckon.ModeBypass)

	card := s.needsAPerson(running("cd . && git push origin main --force"))
	if card.Kind != beckon.Guardrail || card.Call.Guardrail != "it matches git push --force" {
		t.Fatalf("the card is a %s: %+v", card.Kind, card.Call)
	}
	w.until("the chat tells of the pause", func() bool {
		return slices.ContainsFunc(w.chat(w.agents()[0]), func(e protocol.Entry) bool { return e.Note == beckon.NoteGuardrail })
	})
	s.start(before, using("Read", object{"file_path": w.project + "/settings"})).prints(forced, ".env")
	// The project's own folder is called app, which isn't what the pattern means.
	s.send(before, writing(w.project+"/main.go"))
}

func TestGuardrailsOutlastTheSessionAndTheServer(t *testing.T) {
	w := newWorld(t)
	w.configure("off", "summary")
	w.guard(object{"commands": []string{"terraform apply"}})
	w.session().send(before)
	w.cut()

	w.session().start(before, running("terraform apply")).prints(forced, "terraform apply")
	w.scripted().start(before, running("terraform apply")).prints(stopped, "terraform apply")
}

func TestTheCapsPauseUntilSomeoneLetsTheAgentContinue(t *testing.T) {
	w := newWorld(t)
	w.guard(object{"max_calls": 3, "max_failures": 2})
	s := w.sessionIn(beckon.ModeBypass)
	failing := running("make")
	for range 2 {
		s.send(before, failing)
		s.send("post-tool-use-failure.bash", failing)
	}
	s.start(before, failing).prints(forced, "keeps failing")

	s.start(before).prints(forced, "cap of 3")
	hook := s.start(asks)
	w.answer(w.card(), allow)
	hook.prints(allowed)
	s.send(after)
	s.send(before)

	s.send("user-prompt-submit")
	s.send(before, failing)
}

func TestAnUnattendedRunIsRefusedWhenNobodyCanAnswer(t *testing.T) {
	w := newWorld(t)
	s := w.scripted(unattended)
	hook := s.start(asks)
	w.answer(w.card(), allow)
	hook.prints(allowed)

	hook = s.start(asks, running("touch second.txt"))
	w.card()
	w.Advance(beckon.MaxUnattendedWait)
	hook.prints(denied, "nobody answered in time")

	w.owner.Patch(w.workspace, object{"agent_chats": false}).Want(200)
	s.start(asks, running("touch third.txt")).prints(denied, "didn't take the request")
	w.configure("off", "full")
	s.start(asks, running("touch fourth.txt")).prints(denied, "BECKON_REMOTE is off")
}

func TestAnUnattendedRunsCallIsHeldAndAskedAboutOnce(t *testing.T) {
	w := newWorld(t)
	w.guard(object{"commands": []string{"touch"}})
	s := w.scripted(unattended)
	hook := s.start(before)
	w.answer(w.card(), allow)
	hook.silent()
	s.start(asks).prints(allowed)

	hook = s.start(asks)
	w.answer(w.card(), deny)
	hook.prints(denied)

	hook = s.start(before)
	w.card()
	w.Advance(beckon.MaxUnattendedWait)
	hook.prints(stopped, "nobody answered in time", "it matches touch")
}

func TestAnUnattendedRunThatNeverReachedTheServerChangesNothing(t *testing.T) {
	w := newWorld(t)
	w.cut()
	s := w.scripted(unattended)
	s.start(before).prints(stopped, "never been able to fetch")
	s.send(before, using("Read", object{"file_path": "README.md"}))
	s.start(asks).prints(denied, "can't be reached")
}

func TestRunStartsAProfileBehindItsPausedRun(t *testing.T) {
	w := newWorld(t)
	w.owner.Put(w.workspace+"/profiles/nightly", object{"mode": "ask", "allow": object{"commands": []string{"npm test"}}}).Want(200)
	run := func(s *session, input []byte, command ...string) *hookRun {
		return s.launch(input, append([]string{binary, "run", "--profile", "nightly", "--"}, command...)...)
	}
	first := w.scripted()
	run(first, first.input(asks, running("npm test")), binary, "hook", "claude-code").prints(allowed)
	paused := run(first, first.input(asks), binary, "hook", "claude-code")
	card := w.card()

	var checks atomic.Int32
	w.meddle(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		if next.ServeHTTP(rw, r); r.URL.Path == "/v1/ingest/rules" {
			checks.Add(1)
		}
	})
	second := run(w.scripted(), nil, "/bin/sh", "-c", `: > "$HOME/started"; exit 7`)
	w.until("the second run has looked twice", func() bool { return checks.Load() >= 2 })
	if _, err := os.Stat(filepath.Join(w.home, "started")); err == nil {
		t.Fatal("it didn't wait")
	}
	w.answer(card, deny)
	paused.prints(denied)
	second.exits(7)
}

func TestRunPassesSignalsOnAndNeedsItsProfile(t *testing.T) {
	w := newWorld(t)
	s := w.scripted()
	missing := s.launch(nil, binary, "run", "--profile", "nightly", "--", "/bin/echo", "ran")
	if missing.exits(4); missing.stdout.Len() > 0 {
		t.Fatal("it ran with no profile")
	}

	sleeper := s.launch(nil, binary, "run", "--", "/bin/sh", "-c", `echo $BECKON_UNATTENDED > "$HOME/started"; exec /bin/sleep 600`)
	w.until("it has started", func() bool { return w.read("started") == "1\n" })
	w.must(sleeper.Process.Signal(syscall.SIGTERM))
	sleeper.exits(128 + int(syscall.SIGTERM))
}
