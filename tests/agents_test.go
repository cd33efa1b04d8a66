package tests

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func TestLateAndRepeatedEventsNeverMoveAStateBack(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	state := func(seq int64, s beckon.AgentState) protocol.Event {
		return protocol.Event{Seq: seq, Type: protocol.EventState, State: s}
	}
	reply := protocol.Event{Seq: 6, Type: protocol.EventReply, Text: "Done."}
	ada.report(state(7, beckon.Idle), reply, state(5, beckon.Failed))
	ada.report(state(4, beckon.Working), reply)
	expect(t, maya.Get(ada.path), "state", "idle")
	if chat := maya.Get(ada.path + "/chat").Items(); len(chat) != 1 {
		t.Errorf("chat: %v", chat)
	}

	ada.report(protocol.Event{Seq: 8, Type: protocol.EventEnd})
	if standing := ada.report(state(9, beckon.Working)); !standing.Ended {
		t.Error("an ended agent isn't told so")
	}
	ada.tryAsk(protocol.Ask{Call: command("ls")}).Want(409)
	if open := maya.Get(maya.path + "/agents").Items(); len(open) > 0 {
		t.Errorf("revived: %v", open)
	}
}

func TestAResumedSessionKeepsItsNameAndStartsAfresh(t *testing.T) {
	for _, endTold := range []bool{true, false} {
		t.Run(map[bool]string{true: "after its end", false: "before its end is told"}[endTold], func(t *testing.T) {
			_, maya := startTeam(t)
			old := maya.startAgent(beckon.RemoteOwn)
			name, id := old.report().Name, old.ask(command("ls"))
			old.reply("An old reply.")
			if endTold {
				old.end()
			}
			resumed := maya.startAgent(beckon.RemoteOwn, func(who *protocol.Identity) { who.Session, who.Computer = old.who.Session, old.who.Computer })
			old.end()

			agents := maya.Get(maya.path + "/agents")
			expect(t, agents, "items.0.id", old.id, "items.0.name", name, "items.0.state", "working")
			expect(t, maya.request(id), "state", "moved_on", "why", "agent_gone")
			if chat := maya.Get(resumed.path + "/chat").Items(); len(agents.Items()) != 1 || len(chat) > 0 {
				t.Errorf("agents %s, chat %v", agents.Body, chat)
			}
		})
	}
}

func TestASilentAgentIsOfflineThenCarriesOnOrEnds(t *testing.T) {
	stack, maya := startTeam(t)
	sleeper, lost := maya.startAgent(beckon.RemoteOwn), maya.startAgent(beckon.RemoteOwn)
	sleeper.reply("Before the nap.")
	stack.Advance(29 * time.Minute)
	expect(t, maya.Get(sleeper.path), "state", "working")

	tab := maya.OpenTab(maya.workspace)
	stack.Advance(2 * time.Minute)
	tab.Await(sleeper.id, `"offline"`)
	stack.Advance(71 * time.Hour)
	sleeper.report()
	expect(t, maya.Get(sleeper.path), "state", "working")
	expect(t, maya.Get(sleeper.path+"/chat"), "items.0.text", "Before the nap.")

	stack.Advance(time.Hour)
	expect(t, maya.Get(lost.path), "state", "ended")
	if agents := maya.Get(maya.path + "/agents").Items(); len(agents) != 1 || !lost.report().Ended {
		t.Errorf("open agents: %v", agents)
	}
}

func TestNamesAreUniqueAmongOpenAgents(t *testing.T) {
	_, maya := startTeam(t)
	first := maya.startAgent(beckon.RemoteOwn)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 15 {
				maya.startAgent(beckon.RemoteOwn, func(who *protocol.Identity) { who.Computer = first.who.Computer })
			}
		})
	}
	group.Wait()
	names := map[any]bool{}
	for _, agent := range maya.all(maya.path + "/agents?limit=50") {
		names[agent["name"]] = true
	}
	if len(names) != 121 {
		t.Fatalf("121 agents have %d names", len(names))
	}

	second := maya.startAgent(beckon.RemoteOwn)
	expect(t, maya.Patch(first.path, obj{"name": " Release\u202e bot "}).Want(200), "name", "Release bot")
	expect(t, maya.Patch(second.path, obj{"name": "RELEASE BOT"}).Want(409), "code", "name_taken")
	first.end()
	maya.Patch(second.path, obj{"name": "RELEASE BOT"}).Want(200)
}

func TestThoseWhoMayNotReadSeeOnlyNameProjectRunnerAndState(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.invite("noor@example.com", "developer").startAgent(beckon.RemoteOwn, func(who *protocol.Identity) { who.Branch = "acquisition" })
	ada.ask(command("ls"))
	seen := maya.Get(ada.path).Want(200)
	expect(t, seen, "project", "shop", "state", "needs_you", "may_read", false, "refusal.code", "only_runner")
	for _, hidden := range []string{"acquisition", "Linux", "permission"} {
		if strings.Contains(string(seen.Body), hidden) {
			t.Errorf("%q shows in %s", hidden, seen.Body)
		}
	}
}

func TestANewerComputersFieldsAndEventsAreSkipped(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	ada.Post("/v1/ingest/report", obj{"agent": ada.who, "mood": "good", "events": []obj{
		{"seq": 2, "type": "sneeze", "loud": true}, {"seq": 3, "type": "state", "state": "idle"},
	}}).Want(200)
	expect(t, maya.Get(ada.path), "state", "idle")
	// Not so in a call, where the field would be something that the card doesn't show.
	ada.Post("/v1/ingest/requests", obj{"agent": ada.who, "id": beckon.NewID(), "call": obj{"kind": "permission", "as_root": true}}).Want(422)
}
