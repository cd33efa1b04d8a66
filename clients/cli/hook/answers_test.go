package hook_test

import (
	"encoding/json"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func TestAllowReachesTheAgent(t *testing.T) {
	s := newWorld(t).session()
	hook := s.start(asks)
	card := s.card()
	if card.Summary != "touch made.txt" || !card.Complete || card.Project != "app" || card.Branch != "main" {
		t.Fatalf("the card is %+v", card)
	}
	s.agentIs(beckon.NeedsYou)
	s.answer(card, allow)
	hook.prints(allowed)
	s.send("post-tool-use.bash")
	s.send("post-tool-batch")
	s.send("stop")
	s.agentIs(beckon.Idle)
	s.ends(card, beckon.Delivered, "")
}

func TestALoneEventWorksThroughAShellWithSettingsInTheEnvironment(t *testing.T) {
	s := newWorld(t).session()
	s.must(os.RemoveAll(s.home + "/.beckon"))
	s.env = []string{"HOME=" + s.home, "BECKON_SERVER=" + s.line, "BECKON_KEY=" + s.key, "BECKON_REMOTE=own"}
	hook := s.launch(s.input(asks, object{"cwd": "/no/such/folder"}), "/bin/sh", "-c", `"$0" hook claude-code; true`, binary)
	card := s.card()
	s.answer(card, object{"decision": "deny", "feedback": "Use <make> instead"})
	hook.prints(denied, `"message":"Use <make> instead"`)
	s.ends(card, beckon.Delivered, "")
	s.agentIs(beckon.Working)
}

func TestALastingAnswerAddsTheRuleOnTheCard(t *testing.T) {
	s := newWorld(t).session()
	for scope, destination := range map[string]string{"session": "session", "project": "localSettings"} {
		hook := s.start("permission-request.bash-rule-suggestion")
		card := s.card()
		if rule := card.Call.Offers[0].Rule; rule != "Bash(git init *)" {
			t.Fatalf("the card offers %q", rule)
		}
		s.answer(card, object{"decision": "allow", "scope": scope})
		hook.prints(`"updatedPermissions":[{"type":"addRules","rules":[{"toolName":"Bash","ruleContent":"git init *"}],"behavior":"allow","destination":"` + destination + `"}]`)
	}
}

func TestQuestionsAndPlansAreAnsweredAsSuch(t *testing.T) {
	s := newWorld(t).session()
	hook := s.start("permission-request.ask-user-question")
	question := s.card()
	s.answer(question, object{"decision": "answer", "answers": []object{{"picks": []int{0}}, {"picks": []int{0, 1}}}})
	hook.prints(`"answers":{"Which checks?":"\"Lint, strict\", Tests","Which database?":"SQLite"}`, `"questions":[`)
	s.send("post-tool-use.ask-user-question")

	hook = s.start("permission-request.exit-plan-mode")
	plan := s.card()
	if question.Kind != beckon.Question || plan.Kind != beckon.Plan || plan.Call.Plan == "" {
		t.Fatalf("the cards are %+v and %+v", question, plan)
	}
	s.answer(plan, allow)
	hook.prints(`"behavior":"allow"`, `"updatedInput":{"plan":`)
	s.send("post-tool-use.exit-plan-mode")
	s.send("stop")
	s.agentIs(beckon.Idle)
	s.ends(question, beckon.Delivered, "")
	s.ends(plan, beckon.Delivered, "")
}

func TestAQuestionThatCannotBeShownIsLeftToTheTerminal(t *testing.T) {
	s := newWorld(t).session()
	s.send("permission-request.ask-user-question", object{"tool_input": object{"questions": []object{{"question": "Which?"}}}})
	agent := s.agentIs(beckon.NeedsYou)
	s.until("the chat says so", func() bool {
		return slices.ContainsFunc(s.chat(agent), func(e protocol.Entry) bool { return e.Note == beckon.NoteQuestionLeft })
	})
	s.cards(0)
}

func TestTheAnswerArrivesWithEveryPushDropped(t *testing.T) {
	s := newWorld(t).session()
	s.SetFaults(stacktest.Faults{DropPushes: true})
	hook := s.start(asks)
	s.answer(s.card(), allow)
	hook.prints(allowed)
}

func TestARequestOutlastsOutagesAndIsDeliveredOnlyOnceItIs(t *testing.T) {
	s := newWorld(t).session()
	dropped := s.cut()
	hook := s.start(asks)
	s.until("the hook has tried twice", func() bool { return dropped.Load() >= 2 })
	s.mend()
	card := s.card()

	dropped = s.cut()
	s.answer(card, allow)
	s.until("the hook has tried again", func() bool { return dropped.Load() >= 2 })
	s.ends(card, beckon.Answered, "")
	s.mend()
	hook.prints(allowed)
	s.ends(card, beckon.Delivered, "")
}

func TestExpiryIsSilence(t *testing.T) {
	s := newWorld(t).session()
	hook := s.start(asks)
	card := s.card()
	s.Advance(beckon.MaxWait + time.Second)
	hook.silent()
	s.ends(card, beckon.Expired, "")
}

func TestAskAgainRaisesAFreshRequestWhileThePromptIsUp(t *testing.T) {
	for name, status := range map[string]string{"a status that says so": "waiting", "a status that can't be read": ""} {
		t.Run(name, func(t *testing.T) {
			s := newWorld(t).session()
			s.shows("waiting")
			hook := s.start(asks)
			first := s.card()
			s.shows(status)
			var toldOfExpiry atomic.Bool
			s.overhear(func(path, reply string) {
				if strings.HasSuffix(path, "/collect") && strings.Contains(reply, `"state":"expired"`) {
					toldOfExpiry.Store(true)
				}
			})
			s.Advance(beckon.MaxWait + time.Second)
			s.until("the hook hears of the expiry", toldOfExpiry.Load)
			s.owner.Post(s.workspace+"/requests/"+first.ID+"/ask-again", nil).Want(200)
			second := s.card()
			s.answer(second, allow)
			hook.prints(allowed)
			s.ends(second, beckon.Delivered, "")
			s.ends(first, beckon.Expired, "")
		})
	}
}

func TestAskAgainIsWithdrawnWhenTheHookLeavesAPromptThatNeverShowed(t *testing.T) {
	s := newWorld(t).session()
	s.shows("busy")
	hook := s.start(asks)
	card := s.card()
	s.Advance(beckon.MaxWait + time.Second)
	hook.silent()
	s.shows("waiting")
	s.until("asking again is no longer offered", func() bool {
		now := s.reread(card)
		return now.State == beckon.Expired && !now.MayAskAgain
	})
	s.agentIs(beckon.NeedsYou)
}

// forge makes the server claim an answer that it would never pass on.
func (w *world) forge(answer protocol.Answer, by protocol.Sender) {
	w.meddle(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		if !strings.HasSuffix(r.URL.Path, "/collect") {
			next.ServeHTTP(rw, r)
			return
		}
		_ = json.NewEncoder(rw).Encode(protocol.Progress{State: beckon.Answered, Answer: &answer, By: &by})
	})
}

func TestTheHookRefusesWhatTheServerShouldNotHaveSent(t *testing.T) {
	yes, teammate := protocol.Answer{Decision: beckon.Allow}, "a-teammate"
	for name, c := range map[string]struct {
		remote, command, by string
		answer              protocol.Answer
	}{
		"a teammate on an own computer": {"own", "ls", teammate, yes},
		"a teammate's lasting answer":   {"team", "ls", teammate, protocol.Answer{Decision: beckon.Allow, Scope: beckon.ForSession}},
		"an incomplete call":            {"own", "ls \u202e", "", yes},
		"an offer that wasn't made":     {"own", "ls", "", protocol.Answer{Decision: beckon.Allow, Offer: "bypass"}},
		"an unknown decision":           {"own", "ls", "", protocol.Answer{Decision: "yes"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newWorld(t).session()
			s.configure(c.remote, "full")
			hook := s.start(asks, running(c.command))
			card := s.card()
			if runner, _ := beckon.ParseKey(s.key); c.by == "" {
				c.by = runner.MemberID
			}
			s.forge(c.answer, protocol.Sender{MemberID: c.by, Own: true})
			hook.silent()
			s.ends(card, beckon.Closed, beckon.WhyHookRefused)
		})
	}
}

func TestTheSettingIsReadAgainWhenAnAnswerArrives(t *testing.T) {
	s := newWorld(t).session()
	hook := s.start(asks)
	card := s.card()
	s.overhear(func(_, reply string) {
		if strings.Contains(reply, `"answered"`) {
			s.configure("off", "full")
		}
	})
	s.answer(card, allow)
	hook.silent()
	s.until("the request is closed", func() bool {
		return s.owner.Get(s.workspace+"/requests/"+card.ID).String("state") != string(beckon.Answered)
	})
}

func TestAnAllowIsRefusedIfThePathNowLeadsElsewhere(t *testing.T) {
	s := newWorld(t).session()
	hook := s.start("permission-request.write", object{"tool_input": object{"file_path": s.project + "/notes", "content": "x"}})
	card := s.card()
	s.must(os.Symlink("../.bashrc", s.project+"/notes"))
	s.answer(card, allow)
	hook.silent()
	s.ends(card, beckon.Closed, beckon.WhyHookRefused)
}

func TestSummarySendsNoFileContent(t *testing.T) {
	s := newWorld(t).session()
	s.configure("own", "summary")
	s.write("app/config.py", "DEBUG = True\n")
	sent := s.tap()
	s.start("permission-request.edit")
	if card := s.card(); card.Complete || card.Summary != "config.py" || strings.Contains(sent(), "DEBUG") || strings.Contains(sent(), s.home) {
		t.Fatalf("the card is %+v, from %s", card, sent())
	}
}

func TestAHugeInputIsAnIncompleteRequestThatCanBeDenied(t *testing.T) {
	s := newWorld(t).session()
	huge := strings.Repeat("<\"\x01\n", 1<<20)
	for name, input := range map[string]object{asks: {"command": huge}, "permission-request.write": {"file_path": "big", "content": huge}} {
		hook := s.start(name, object{"tool_input": input})
		card := s.card()
		if card.Complete {
			t.Fatal("the card is complete")
		}
		s.answer(card, deny)
		hook.prints(denied)
	}
	s.send("post-tool-use.bash", object{"tool_response": huge})
	s.send("stop", object{"last_assistant_message": huge})
	agent := s.agentIs(beckon.Idle)
	if !slices.ContainsFunc(s.chat(agent), func(e protocol.Entry) bool { return strings.HasSuffix(e.Text, "…") }) {
		t.Fatal("the chat has no reply that is marked as cut")
	}
}
