package tests

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/service/requests"
	"github.com/beckon/beckon/shared/wiring"
)

func TestAnAnswerIsDeliveredOnlyOnceTheAgentConfirmsIt(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	tab, doorbell := maya.OpenTab(maya.workspace), ada.listen()

	id := ada.ask(command("npm test"))
	tab.Await(id, `"state":"open"`, "npm test")
	expect(t, maya.request(id).Want(200), "agent_id", ada.id, "kind", "permission", "complete", true, "summary", "npm test")
	expect(t, maya.Get(ada.path), "state", "needs_you", "reason", "permission")

	expect(t, maya.answer(id, obj{"decision": "deny", "feedback": "Use pnpm"}).Want(200), "state", "answered", "summary", "")
	doorbell.Await(`"ring"`)
	for range 2 {
		if got := ada.collect(id); got.Answer.Decision != beckon.Deny || got.Answer.Feedback != "Use pnpm" || !got.By.Own {
			t.Fatalf("collected %+v by %+v", got.Answer, got.By)
		}
	}
	expect(t, maya.request(id), "state", "answered")

	ada.outcome(id, beckon.Delivered, "")
	tab.Await(id, `"state":"delivered"`)
	if got := ada.collect(id); got.Answer != nil {
		t.Errorf("the feedback outlived its delivery: %+v", got.Answer)
	}
}

func TestFiftyAnswersAtOnceHaveOneWinner(t *testing.T) {
	_, maya := startTeam(t)
	people := []*person{maya, maya.invite("noor@example.com", "approver")}
	ada := maya.startAgent(beckon.RemoteTeam)
	id := ada.ask(command("make deploy"))

	replies := make([]stacktest.Response, 50)
	var group sync.WaitGroup
	for i := range replies {
		group.Go(func() {
			replies[i] = people[i%2].answer(id, obj{"decision": "deny", "feedback": strings.Repeat("x", i+1)})
		})
	}
	group.Wait()

	got, winners := ada.collect(id), 0
	for i, reply := range replies {
		if reply.Status == 200 {
			winners++
			if len(got.Answer.Feedback) != i+1 {
				t.Errorf("answer %d won, and the agent got answer %d", i, len(got.Answer.Feedback)-1)
			}
		} else if reply.Want(409); reply.Code() != "already_answered" || !strings.Contains(reply.String("detail"), got.By.Name) {
			t.Errorf("a loser isn't told who won: %s", reply.Body)
		}
	}
	if audited := maya.Get(maya.path + "/audit?action=request").Want(200).Items(); winners != 1 || len(audited) != 1 {
		t.Errorf("%d winners and %d audit entries", winners, len(audited))
	}
}

func TestSendingTheSameAnswerAgainIsHarmless(t *testing.T) {
	_, maya := startTeam(t)
	id := maya.startAgent(beckon.RemoteOwn).ask(command("ls"))
	for range 2 {
		maya.answer(id, obj{"id": "first-try", "decision": "allow"}).Want(200)
	}
	maya.answer(id, obj{"id": "first-try", "decision": "deny"}).Want(409)
	maya.answer(id, obj{"id": "other-try", "decision": "allow"}).Want(409)
}

func TestTheDeadlineHoldsEvenIfTheTimerIsLate(t *testing.T) {
	stack, maya := startTeam(t)
	id := maya.startAgent(beckon.RemoteOwn).ask(command("ls"))
	key, err := beckon.ParseKey(maya.newKey("actions"))
	if err != nil {
		t.Fatal(err)
	}
	// A function whose clock has reached the deadline, though the timer's hasn't.
	env := stack.Env(plan.API)
	env.Now = func() time.Time { return stack.Now().Add(time.Hour) }
	settler, err := wiring.Settler(env)
	if err != nil {
		t.Fatal(err)
	}
	caller := access.Caller{Credential: key, WorkspaceID: maya.workspace}
	_, err = requests.Service{Settler: settler}.Answer(t.Context(), caller, id, protocol.Answer{Decision: beckon.Allow})
	if refusal := beckon.AsError(err); refusal == nil || refusal.Code != "expired" {
		t.Errorf("a late answer got %v", err)
	}
	expect(t, maya.request(id), "state", "open")
}

func TestTheTimerExpiresWhatNobodyAnsweredOrCollected(t *testing.T) {
	stack, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	ignored, uncollected, asked := ada.ask(command("a")), ada.ask(command("b")), ada.ask(question("Which?", "This"))
	maya.allow(uncollected).Want(200)

	stack.Advance(59 * time.Minute)
	expect(t, maya.request(asked), "state", "expired")
	expect(t, maya.request(ignored), "state", "open")

	tab := maya.OpenTab(maya.workspace)
	stack.Advance(time.Minute)
	for _, id := range []string{ignored, uncollected} {
		tab.Await(id, `"state":"expired"`)
		if got := ada.collect(id); got.State != beckon.Expired || got.Answer != nil {
			t.Errorf("after the deadline the agent collects %+v", got)
		}
	}
	expect(t, maya.allow(ignored).Want(409), "code", "expired")
}

func TestTheTerminalsWordCorrectsADeliveredAnswer(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	id := ada.ask(command("rm -r build"))
	maya.answer(id, obj{"decision": "deny"}).Want(200)
	ada.outcome(id, beckon.Delivered, "")

	ada.outcome(id, beckon.MovedOn, beckon.WhyTurnEnded)
	expect(t, maya.request(id), "state", "delivered")
	ada.outcome(id, beckon.MovedOn, beckon.WhyTerminalAllowed)
	ada.outcome(id, beckon.Delivered, "")
	expect(t, maya.request(id), "state", "moved_on", "why", "terminal_allowed", "answer.decision", "deny")
}

func TestAnAgentCannotClaimAnAnswerThatNobodyGave(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	id := ada.ask(command("ls"))
	ada.outcome(id, beckon.Delivered, "")
	expect(t, maya.request(id), "state", "open")
}

func TestAnIncompleteRequestCanOnlyBeDenied(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	for name, call := range map[string]protocol.Call{
		"cut":           command("echo " + strings.Repeat("é", 296)),
		"removed":       command("echo \u202egnp.sh"),
		"not_shown":     {Kind: beckon.Permission, Tool: "Write", Action: protocol.Edit, Summary: "a.txt", Changes: []protocol.Change{{Path: "a.txt", Kind: "create"}}},
		"unknown_field": {Kind: beckon.Permission, Tool: "Bash", Action: protocol.Run, Summary: "ls", Gaps: []protocol.Gap{protocol.GapUnknownField}},
	} {
		id := ada.ask(call)
		expect(t, maya.request(id), "complete", false, "call.gaps.0", name)
		expect(t, maya.allow(id).Want(403), "code", "incomplete")
		maya.answer(id, obj{"decision": "deny"}).Want(200)
	}
	maya.allow(ada.ask(command("echo " + strings.Repeat("é", 295)))).Want(200)
}

func TestLastingAnswersAreTheRunnersAlone(t *testing.T) {
	_, maya := startTeam(t)
	noor := maya.invite("noor@example.com", "developer")
	ada := noor.startAgent(beckon.RemoteTeam)
	call := command("git init")
	call.Offers = []protocol.Offer{
		{ID: "tool", Kind: "tool", Scope: beckon.ForSession, Rule: "Bash"},
		{ID: "rule", Kind: "rule", Scope: beckon.ForSession, Rule: "Bash(git init *)"},
	}
	id := ada.ask(call)

	expect(t, maya.answer(id, obj{"decision": "allow", "scope": "session"}).Want(403), "code", "only_runner")
	maya.answer(id, obj{"decision": "allow", "offer": "tool"}).Want(403)
	noor.answer(id, obj{"decision": "allow", "scope": "project"}).Want(422)
	noor.answer(id, obj{"decision": "allow", "scope": "session"}).Want(200)
	if got := ada.collect(id).Answer; got.Offer != "rule" {
		t.Errorf("a bare scope took the offer %q, and never means the whole tool", got.Offer)
	}
}

func TestAQuestionTakesOnlyAnAnswerThatFitsIt(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	id := ada.ask(question("Which database?", "SQLite", "Postgres"))
	maya.allow(id).Want(422)
	for _, answers := range [][]obj{{}, {{}}, {{"picks": []int{2}}}, {{"picks": []int{-1}}}, {{"picks": []int{0, 1}}}, {{"text": " "}}, {{"picks": []int{0}}, {"picks": []int{0}}}} {
		maya.answer(id, obj{"decision": "answer", "answers": answers}).Want(422)
	}
	maya.answer(id, obj{"decision": "answer", "answers": []obj{{"picks": []int{1}, "text": "version seventeen"}}}).Want(200)
	if got := ada.collect(id).Answer.Answers[0]; got.Picks[0] != 1 || got.Text != "version seventeen" {
		t.Errorf("the agent got %+v", got)
	}
	ada.outcome(id, beckon.Delivered, "")
	chat := maya.Get(ada.path + "/chat").Want(200)
	expect(t, chat, "items.0.request.kept.question", "Which database?", "items.0.request.kept.picked.0", "Postgres")
	if text := string(chat.Body); strings.Contains(text, "seventeen") || strings.Contains(text, "SQLite") {
		t.Errorf("the chat kept free text or the other options: %s", text)
	}
	ada.tryAsk(protocol.Ask{Call: question("Which?")}).Want(422)
}

func TestOnlyTheAppApprovesAPlan(t *testing.T) {
	_, maya := startTeam(t)
	ada, script := maya.startAgent(beckon.RemoteOwn), maya.script()
	plan := protocol.Call{Kind: beckon.Plan, Plan: "1. Add a login page."}
	id := ada.ask(plan)
	expect(t, script.allow(id).Want(403), "code", "plan_needs_app")
	maya.allow(id).Want(200)
	script.answer(ada.ask(plan), obj{"decision": "deny", "feedback": "Too vague"}).Want(200)
}

func TestAScriptsDraftIsCalledADraft(t *testing.T) {
	_, maya := startTeam(t)
	id := maya.startAgent(beckon.RemoteOwn).ask(protocol.Call{Kind: beckon.Plan, Title: "Send it?", Plan: "Dear all", Script: true})
	expect(t, maya.script().allow(id).Want(403), "code", "plan_needs_app", "detail", "A draft is approved only in the app. From here it can only be refused.")
	maya.allow(id).Want(200)
	expect(t, maya.Get(maya.path+"/audit?action=request").Want(200), "items.0.subject", "draft")
}

func TestACollaboratorReadsAndAnswersQuestionsAndNothingElse(t *testing.T) {
	_, maya := startTeam(t)
	vic := maya.invite("vic@example.com", "viewer")
	ada, other := maya.startAgent(beckon.RemoteTeam), maya.startAgent(beckon.RemoteTeam)
	vic.Get(ada.path + "/chat").Want(403)
	maya.Patch(maya.startAgent(beckon.RemoteOwn).path, obj{"collaborators": []string{vic.id}}).Want(403)
	maya.Patch(ada.path, obj{"collaborators": []string{vic.id}}).Want(200)

	vic.Get(ada.path + "/chat").Want(200)
	vic.Get(other.path + "/chat").Want(403)
	vic.allow(ada.ask(command("ls"))).Want(403)
	vic.say(ada, "hello").Want(403)
	vic.Patch(ada.path, obj{"name": "Mine"}).Want(403)
	pick := obj{"decision": "answer", "answers": []obj{{"picks": []int{0}}}}
	first, second := ada.ask(question("Which?", "This")), ada.ask(question("And?", "That"))
	vic.answer(first, pick).Want(200)
	vic.answer(second, pick).Want(200)
	if ada.collect(first).Answer == nil {
		t.Error("a collaborator's answer didn't arrive")
	}

	maya.Patch(ada.path, obj{"collaborators": []string{}}).Want(200)
	vic.Get(ada.path + "/chat").Want(403)
	maya.Patch(ada.path, obj{"collaborators": []string{vic.id}}).Want(200)
	if got := ada.collect(second); got.Answer != nil || got.Why != beckon.WhyNotEntitled {
		t.Errorf("sharing again revived an answer: %+v", got)
	}
}
