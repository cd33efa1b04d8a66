package hook_test

import (
	"net/http"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/beckon/beckon/shared/beckon"
)

// Scripts are tested here because what is hard about them is sharing an agent with its hooks.

// script runs beckon in the project, with those variables beside the home.
func (w *world) script(env []string, args ...string) *hookRun {
	s := session{world: w, env: append([]string{"HOME=" + w.home, "PATH=" + os.Getenv("PATH")}, env...)}
	return s.launch(nil, append([]string{"env", "sh", "-c", `cd "$0" && exec "$@"`, w.project, binary}, args...)...)
}

// under is what Claude Code gives a command, which is all that one in the background has left of it.
func (s *session) under(env ...string) []string { return append(env, "CLAUDE_CODE_SESSION_ID="+s.id) }

func (h *hookRun) fails(code int, want string) {
	h.t.Helper()
	if h.exits(code); h.stdout.Len() > 0 {
		h.t.Fatalf("it failed, and printed %q", h.stdout.String())
	}
	contains(h.t, h.stderr.String(), want)
}

func (h *hookRun) printsOnly(want string) {
	h.t.Helper()
	if h.exits(0); h.stdout.String() != want {
		h.t.Fatalf("it printed %q, not %q", h.stdout.String(), want)
	}
}

func answering(picks object) object { return object{"decision": "answer", "answers": []object{picks}} }

func TestAScriptOnItsOwnAsksAsAnAgentThatThenEnds(t *testing.T) {
	w := newWorld(t)
	w.configure("own", "summary")
	long := strings.Repeat("very ", 30) + "far"
	run := w.script(nil, "ask", "Which region?", "--option", "near, by", "--option", long)
	card := w.card()
	if agent := w.agentIs(beckon.NeedsYou); agent.Kind != "script" || agent.Project != "app" || agent.Computer == "" {
		t.Fatalf("the agent is %+v", agent)
	}
	w.answer(card, answering(object{"picks": []int{1}}))
	run.printsOnly(long + "\n")
	w.ends(card, beckon.Delivered, "")

	run = w.script(nil, "ask", "Call it what?", "--json")
	w.answer(w.card(), answering(object{"text": "Basil\x1b[2J"}))
	run.prints(`"text"`, "Basil", `"by"`)
	if strings.Contains(run.stdout.String(), "\x1b") || len(w.agents()) > 0 {
		t.Fatalf("it printed %q, and left %v", run.stdout.String(), w.agents())
	}
}

func TestOnlyAYesExitsWithZero(t *testing.T) {
	w := newWorld(t)
	port := []string{"port", "5432", "--direction", "out", "--reason", "Migrate"}
	run := w.script(nil, port...)
	card := w.card()
	if card.Kind != beckon.Port || card.Summary != "Open port 5432, outbound" || card.Call.Description != "Migrate" {
		t.Fatalf("the card is %+v", card)
	}
	w.answer(card, allow)
	run.prints("Allowed by")

	run = w.script(nil, port...)
	w.answer(w.card(), object{"decision": "deny", "feedback": "Use the tunnel"})
	run.fails(7, "Use the tunnel")

	w.script(nil, "ask", "Anyone?", "--timeout", "1s").fails(5, "nobody answered in time")

	run = w.script(nil, port...)
	card = w.card()
	w.must(run.Process.Signal(syscall.SIGTERM))
	run.exits(1)
	w.ends(card, beckon.MovedOn, beckon.WhyWithdrawn)

	w.owner.Patch(w.workspace, object{"agent_chats": false}).Want(200)
	w.script(nil, port...).fails(3, "Agent chats")
	w.cut()
	w.script(nil, append(port, "--timeout", "1s")...).fails(6, "can't be reached")
}

func TestAScriptsBadInputIsNamedBeforeAnyoneIsAsked(t *testing.T) {
	w := newWorld(t)
	w.configure("own", "summary")
	calls := w.cut()
	w.write("app/long.md", strings.Repeat("word ", 3000))
	w.write("app/huge.md", strings.Repeat("word ", 100_000))
	w.write("app/hidden.md", "Pay \u202e01")
	w.write("app/empty.md", "\uFEFF\r\n")
	for want, args := range map[string]string{
		"up to 6 options":    "ask Which? " + strings.Repeat("--option x ", 7),
		"--detail full":      "ask Merge? --draft long.md",
		"64 KB":              "ask Merge? --draft huge.md",
		"invisible":          "ask Merge? --draft hidden.md",
		"need text":          "ask Merge? --draft empty.md",
		"no such file":       "ask Merge? --draft missing.md",
		"no --option":        "ask Merge? --draft long.md --option x",
		"an hour at most":    "ask When? --timeout 2h",
		"1 to 65535":         "port http --reason x",
		"in or out":          "port 80 --direction up --reason x",
		"a reason":           "port 80",
		"either --file":      "secret KEY --reason x",
		"only to a new file": "secret KEY --reason x --file /dev/stdout",
		"nowhere":            "secret KEY --reason x --file nowhere/key",
		"not found":          "secret KEY --reason x -- no-such-program",
		"environment":        "secret A=B --reason x --file key",
	} {
		w.script(nil, strings.Fields(args)...).fails(2, want)
	}
	w.configure("off", "full")
	w.script(nil, "ask", "Anyone?").fails(3, "beckon remote own")
	if calls.Load() > 0 {
		t.Fatalf("%d calls left the computer", calls.Load())
	}
}

func TestAScriptReadsTheComputersSettingAgainWhenTheAnswerArrives(t *testing.T) {
	w := newWorld(t)
	w.owner.Post(w.workspace+"/members", object{"email": "sam@example.com", "role": "approver"}).Want(201)
	sam := w.SignIn("sam@example.com")
	for remote, code := range map[string]int{"team": 0, "own": 5, "off": 3} {
		w.configure("team", "full")
		// The server has let the answer go, and the setting changes while it is on its way.
		w.meddle(func(rw http.ResponseWriter, r *http.Request, server http.Handler) {
			server.ServeHTTP(onAnswer{rw, func() { w.configure(remote, "full") }}, r)
		})
		run := w.script(nil, "port", "80", "--reason", "Serve")
		sam.Post(w.workspace+"/requests/"+w.card().ID+"/answer", allow).Want(200)
		run.exits(code)
	}
}

type onAnswer struct {
	http.ResponseWriter
	do func()
}

func (o onAnswer) Write(p []byte) (int, error) {
	if strings.Contains(string(p), `"answered"`) {
		o.do()
	}
	return o.ResponseWriter.Write(p)
}

func TestAScriptUnderAnAgentUsesItsChatAndLeavesItsStateTrue(t *testing.T) {
	w := newWorld(t)
	s := w.session()
	s.send("user-prompt-submit")
	agent := w.agentIs(beckon.Working)

	w.write("app/pr.md", "\uFEFF# Fix\r\n\r\nAll of it\r\n")
	run := w.script(s.under(), "ask", "Open this?", "--draft", "pr.md")
	card := w.card()
	if card.AgentID != agent.ID || card.Summary != "Open this?" || card.Call.Plan != "# Fix\n\nAll of it\n" {
		t.Fatalf("the card is %+v, with %+v", card, card.Call)
	}
	w.agentIs(beckon.NeedsYou)
	w.answer(card, allow)
	run.printsOnly("approved\n")
	w.ends(card, beckon.Delivered, "")
	w.agentIs(beckon.Working)

	// One in the background outlives the turn, and one that is killed can say nothing.
	run = w.script(s.under(), "ask", "Still there?")
	card = w.card()
	s.send("stop")
	w.until("the turn's end is in the chat", func() bool {
		chat := w.chat(agent)
		return chat[len(chat)-1].Note == beckon.NoteTurnFinished
	})
	w.agentIs(beckon.NeedsYou)
	w.card()
	w.must(run.Process.Kill())
	w.ends(card, beckon.MovedOn, beckon.WhyWithdrawn)
	w.agentIs(beckon.Idle)

	run = w.script(s.under(), "ask", "And now?")
	w.card()
	s.die()
	run.fails(5, "agent_gone")
}

func TestOnlyTheAgentThatStartedAWorkerAnswersItAndOnlyItsQuestions(t *testing.T) {
	w := newWorld(t)
	s, other := w.session(), w.session()
	s.send("user-prompt-submit")
	other.send("user-prompt-submit")
	const tests = "BECKON_WORKER=tests"
	question := w.script(s.under(tests), "ask", "Skip the slow ones?", "--option", "Yes", "--option", "No")
	card := w.card()
	if card.Summary != "tests: Skip the slow ones?" {
		t.Fatalf("the card says %q", card.Summary)
	}
	w.script(s.under(tests), "workers", "tests", "Yes").fails(3, "this is a worker")
	w.script(s.under("BECKON_WORKER=lint"), "workers", "tests", "Yes").fails(3, "this is a worker")
	w.script(nil, "workers", "tests", "Yes").fails(3, "no agent")
	w.script(other.under(), "workers", "tests", "Yes").fails(4, "no worker")
	w.script(s.under(), "workers").prints("tests asks", "Skip the slow ones?", "- No")
	w.script(s.under(), "workers", "tests", " ").fails(2, "no pick and no text")
	w.script(s.under(), "workers", "tests", "no").prints("Handed to tests")
	question.printsOnly("No\n")
	contains(t, question.stderr.String(), "no person did")
	w.ends(card, beckon.MovedOn, beckon.WhySpawner)

	w.write("app/pr.md", "A change")
	w.script(s.under(tests), "ask", "Merge?", "--draft", "pr.md")
	w.script(s.under(tests), "port", "80", "--reason", "Serve")
	w.script(s.under(), "ask", "The agent's own?")
	w.cards(3)
	w.script(s.under(), "workers").printsOnly("No worker is waiting.\n")
}

func TestNoAnswerToASecretCarriesClearText(t *testing.T) {
	w := newWorld(t)
	run := w.script(nil, "secret", "TOKEN", "--reason", "Publish", "--file", "token")
	card := w.card()
	path := w.workspace + "/requests/" + card.ID + "/answer"
	for _, answer := range []object{
		allow, {"decision": "answer"}, answering(object{"text": "hunter2"}), {"decision": "deny", "feedback": "hunter2"},
		{"decision": "answer", "sealed": strings.Repeat("hunter22", 30)},
	} {
		w.owner.Post(path, answer).Want(422)
	}
	// It has the right shape, but wasn't encrypted to this request.
	wrong := object{"decision": "answer", "sealed": strings.TrimSuffix(card.Call.Secret.Key, "=") + strings.Repeat("A", 61)}
	actions := w.owner.Post(w.workspace+"/keys", object{"name": "Bot", "kind": "actions"}).Want(201).String("secret")
	if code := w.Bearer(actions).Post(path, wrong).Want(403).String("code"); code != "secret_needs_app" {
		t.Fatalf("an actions key got %s", code)
	}
	w.Bearer(w.key).Post(path, deny).Want(403)
	w.answer(card, wrong)
	run.fails(1, "not encrypted to this request")
	w.ends(card, beckon.Closed, beckon.WhyHookRefused)
	if left, _ := os.ReadDir(w.project); len(left) != 1 {
		t.Fatalf("the project now holds %v", left)
	}
}
