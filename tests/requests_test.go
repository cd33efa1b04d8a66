package tests

import (
	"strings"
	"testing"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func TestAskingAgainUnderTheSameIDRaisesNothingNew(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	id := ada.ask(command("ls"))
	ada.tryAsk(protocol.Ask{ID: id, Call: command("rm -rf /")}).Want(200)
	if open := maya.openRequests(); len(open) != 1 || open[0]["summary"] != "ls" {
		t.Fatalf("open: %v", open)
	}
	maya.allow(id).Want(200)
	expect(t, ada.tryAsk(protocol.Ask{ID: id, Call: command("ls")}), "state", "answered", "answer.decision", "allow")
}

func TestIdenticalCallsAreAnsweredApart(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	first, second := ada.ask(command("ls")), ada.ask(command("ls"))
	maya.allow(second).Want(200)
	if got := ada.collect(first); got.State != beckon.Open || got.Answer != nil {
		t.Errorf("the other call is %+v", got)
	}
}

func TestACloseThatOvertakesItsRequestLeavesNoCard(t *testing.T) {
	_, maya := startTeam(t)
	ada, id := maya.startAgent(beckon.RemoteOwn), beckon.NewID()
	ada.outcome(id, beckon.MovedOn, beckon.WhyTerminal)
	expect(t, ada.tryAsk(protocol.Ask{ID: id, Call: command("ls")}).Want(200), "state", "moved_on")
	maya.request(id).Want(404)
	if open := maya.openRequests(); len(open) > 0 {
		t.Errorf("a ghost: %v", open)
	}
}

func TestOneMembersKeyCannotTouchAnothersRequest(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteTeam)
	id := ada.ask(command("ls"))
	twin := maya.invite("noor@example.com", "approver").startAgent(beckon.RemoteTeam, func(who *protocol.Identity) { *who = ada.who })
	twin.outcome(id, beckon.MovedOn, beckon.WhyTerminal)
	twin.tryAsk(protocol.Ask{ID: id, Call: command("ls")}).Want(409)
	twin.Post("/v1/ingest/requests/"+id+"/collect", protocol.Collect{Agent: ada.who}).Want(404)
	twin.end()
	expect(t, maya.request(id), "state", "open")
}

func TestARefusedRequestStillShowsThatTheAgentWaits(t *testing.T) {
	_, maya := startTeam(t)
	quiet := maya.startAgent(beckon.RemoteOff)
	expect(t, quiet.tryAsk(protocol.Ask{Call: command("ls")}).Want(403), "code", "remote_off")
	expect(t, maya.Get(quiet.path), "state", "needs_you", "refusal.next.command", "beckon remote own")

	ada := maya.startAgent(beckon.RemoteOwn)
	maya.setChats(false)
	expect(t, ada.tryAsk(protocol.Ask{Call: command("ls")}).Want(403), "code", "chats_off")
	expect(t, maya.Get(ada.path), "state", "needs_you")
}

func TestAHiddenPromptIsHeldOnlyWhileTheRunnerIsElsewhere(t *testing.T) {
	stack, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	hidden := protocol.Ask{Call: command("ls"), HidesPrompt: true}
	held := func(want bool) {
		t.Helper()
		reply := ada.tryAsk(hidden).Want(200)
		if got := reply.String("state") == "open"; got != want || (!want && reply.String("why") != "handed_over") {
			t.Fatalf("held is %v: %s", got, reply.Body)
		}
	}
	held(false)
	maya.Post(maya.path+"/presence", obj{}).Want(204)
	held(true)
	stack.Advance(time.Minute)
	held(false)
	maya.Post(maya.path+"/presence", obj{"away": true}).Want(204)
	stack.Advance(time.Minute)
	held(true)
	maya.Post(maya.path+"/presence", obj{}).Want(204)
	maya.Post(maya.path+"/presence", obj{"away": false}).Want(204)
	held(false)
	hidden.TerminalIdle = true
	held(true)
}

func TestAskAgainIsOfferedWhileTheHookCanStillAnswer(t *testing.T) {
	stack, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	ids := []string{beckon.NewID(), beckon.NewID(), beckon.NewID()}
	for i, id := range ids {
		ada.tryAsk(protocol.Ask{ID: id, Call: command("ls"), WaitSeconds: 60, Lingers: i < 2}).Want(200)
	}
	again := func(id string) string { return maya.path + "/requests/" + id + "/ask-again" }
	maya.Post(again(ids[0]), nil).Want(409)
	stack.Advance(time.Minute)
	ada.outcome(ids[1], beckon.MovedOn, beckon.WhyTerminal)

	expect(t, maya.request(ids[0]), "state", "expired", "may_ask_again", true)
	doorbell := ada.listen()
	maya.Post(again(ids[0]), nil).Want(200)
	doorbell.Await(`"ring"`)
	if got := ada.collect(ids[0]); !got.Again || got.State != beckon.Expired {
		t.Errorf("the hook is told %+v", got)
	}
	maya.Post(again(ids[1]), nil).Want(409)
	maya.Post(again(ids[2]), nil).Want(409)
}

func TestTheWorkspacesCapOnDetailHoldsWhateverTheComputerSends(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	edit := protocol.Call{
		Kind: beckon.Permission, Detail: beckon.DetailFull, Tool: "Edit", Action: protocol.Edit, Summary: "a.py",
		Changes: []protocol.Change{{Path: "a.py", Kind: "edit", Diff: "@@ -1 +1 @@\n-DEBUG\n+QUIET\n"}},
	}
	expect(t, maya.request(ada.ask(edit)), "complete", true, "call.changes.0.path", "a.py")
	maya.Patch(maya.path, obj{"max_detail": "summary"}).Want(200)
	capped := maya.request(ada.ask(edit))
	if expect(t, capped, "complete", false, "call.gaps.1", "capped"); strings.Contains(string(capped.Body), "DEBUG") {
		t.Errorf("the diff got past the cap: %s", capped.Body)
	}
	query := protocol.Call{Kind: beckon.Permission, Detail: beckon.DetailFull, Tool: "mcp__db__query", Action: protocol.MCP, Arguments: marker}
	expect(t, maya.request(ada.ask(query)), "complete", false, "call.arguments", nil)

	maya.Patch(maya.path, obj{"max_detail": "full"}).Want(200)
	expect(t, maya.request(ada.ask(query)), "complete", true, "call.arguments", marker)
}

func TestAnAPIAgentsRequestsEachSayWhoMayAnswer(t *testing.T) {
	_, maya := startTeam(t)
	noor := maya.invite("noor@example.com", "developer")
	bot := noor.startAgent("", func(who *protocol.Identity) { who.Computer = nil })
	private := bot.ask(command("private"))
	bot.who.Remote = beckon.RemoteTeam
	public := bot.ask(command("public"))

	expect(t, maya.allow(private).Want(403), "code", "only_runner")
	if chat := maya.Get(bot.path + "/chat").Want(200); strings.Contains(string(chat.Body), "private") {
		t.Errorf("the chat shows a request that is the runner's alone: %s", chat.Body)
	}
	bot.who.Remote = beckon.RemoteOwn
	bot.report()
	maya.allow(public).Want(200)
	if bot.collect(public).Answer == nil {
		t.Error("the teammate's answer didn't arrive")
	}
}

func TestTheInboxListsADayOfWhatNeededThisPerson(t *testing.T) {
	stack, maya := startTeam(t)
	noor := maya.invite("noor@example.com", "developer")
	mine, shared, private := maya.startAgent(beckon.RemoteTeam), noor.startAgent(beckon.RemoteTeam), noor.startAgent(beckon.RemoteOwn)
	mine.ask(command("yesterday"))
	stack.Advance(24 * time.Hour)
	var want []string
	for _, a := range []*agent{mine, shared, private, mine, shared} {
		if id := a.ask(question("Which colour?", "Teal")); a != private {
			want = append([]string{id}, want...)
		}
	}
	maya.answer(want[1], obj{"decision": "answer", "answers": []obj{{"picks": []int{0}}}}).Want(200)

	rows := maya.all(maya.path + "/requests?state=recent&limit=3")
	if len(rows) != len(want) {
		t.Fatalf("%d rows, want %d", len(rows), len(want))
	}
	for i, row := range rows {
		if closed := i == 1; row["id"] != want[i] || (row["call"] == nil) != closed || (closed && row["kept"] != nil) {
			t.Errorf("row %d is %v", i, row)
		}
	}
}
