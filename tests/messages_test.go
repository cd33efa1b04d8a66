package tests

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func TestMessagesArriveOnceAndInOrder(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	doorbell := ada.listen()
	for _, text := range []string{"one", "two", "two", "three"} {
		expect(t, maya.Post(ada.path+"/messages", obj{"text": text, "nonce": "nonce-of-" + text}).Want(201), "state", "waiting")
	}
	doorbell.Await(`"ring"`)
	if lost := ada.claim(); len(lost) != 3 {
		t.Fatalf("claimed %v", lost)
	}
	if got := ada.take(); !slices.Equal(got, []string{"one", "two", "three"}) {
		t.Fatalf("a repeated claim gave %q", got)
	}
	if again := ada.take(); len(again) > 0 || ada.report().Queued > 0 {
		t.Errorf("delivered twice: %q", again)
	}
	expect(t, maya.Get(ada.path+"/chat"), "items.2.text", "three", "items.2.state", "delivered")
}

func TestTakeBackRacingDeliveryIsNeverBothAndNeverNeither(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	var takenBack, delivered int
	for round := range 200 {
		id := maya.say(ada, fmt.Sprint("message ", round)).Want(201).String("id")
		var undo stacktest.Response
		var got []string
		racers := []func(){func() { undo = maya.Delete(ada.path + "/messages/" + id) }, func() { got = ada.take() }}
		// Most rounds race. The first two don't, so that each outcome is seen whatever the scheduler does.
		var group sync.WaitGroup
		for i := range racers {
			if group.Go(racers[(round+i)%2]); round < 2 {
				group.Wait()
			}
		}
		group.Wait()
		switch {
		case undo.Status == 204 && len(got) == 0:
			takenBack++
		case undo.Status == 409 && len(got) == 1:
			delivered++
		default:
			t.Fatalf("round %d: Take back gave %d and the agent got %q", round, undo.Status, got)
		}
	}
	states := map[any]int{}
	for _, entry := range maya.all(ada.path + "/chat?limit=100") {
		states[entry["state"]]++
	}
	if takenBack == 0 || delivered == 0 || states["taken_back"] != takenBack || states["delivered"] != delivered {
		t.Errorf("%d taken back and %d delivered, but the chat shows %v", takenBack, delivered, states)
	}
}

func TestAMessageWaitsWhileARequestIsOpen(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	id := ada.ask(command("ls"))
	maya.say(ada, "yes, go ahead").Want(201)
	if got := ada.take(); len(got) > 0 {
		t.Fatalf("handed over during a request: %q", got)
	}
	maya.allow(id).Want(200)
	if got := ada.take(); len(got) != 1 {
		t.Errorf("after the answer the agent got %q", got)
	}
}

func TestAnUnconfirmedMessageSaysSoAndIsNotSentAgain(t *testing.T) {
	stack, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	id := maya.say(ada, "hello").Want(201).String("id")
	ada.claim()
	stack.Advance(time.Minute)
	expect(t, maya.Get(ada.path+"/chat"), "items.0.state", "unconfirmed")
	if again := ada.claim(); len(again) > 0 {
		t.Errorf("sent again: %v", again)
	}
	ada.report(protocol.Event{Type: protocol.EventReceipt, Message: id, Receipt: beckon.Handed})
	expect(t, maya.Get(ada.path+"/chat"), "items.0.state", "delivered")
}

func TestAMessageIsCancelledIfAGateShutsBeforeItIsClaimed(t *testing.T) {
	_, maya := startTeam(t)
	noor := maya.invite("noor@example.com", "approver")
	ada := maya.startAgent(beckon.RemoteTeam)
	flip := func(path, field string, values ...any) {
		for _, value := range values {
			maya.Patch(maya.path+path, obj{field: value}).Want(200)
		}
	}
	noor.say(ada, "from someone demoted").Want(201)
	flip("/members/"+noor.id, "role", "viewer", "approver")
	maya.say(ada, "from the runner").Want(201)
	if got := ada.take(); !slices.Equal(got, []string{"from the runner"}) {
		t.Errorf("the agent got %q", got)
	}
	maya.say(ada, "before the switch").Want(201)
	flip("/computers/"+maya.Get(ada.path).String("computer_id"), "answers", false, true)
	expect(t, maya.Get(ada.path+"/chat"), "items.0.state", "cancelled", "items.2.state", "cancelled")
	if got := ada.take(); len(got) > 0 {
		t.Errorf("the agent got %q", got)
	}
}

func TestAStopIsForThisTurnOnly(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	first := maya.Post(ada.path+"/stop", nil).Want(201).String("id")
	expect(t, maya.Post(ada.path+"/stop", nil).Want(201), "id", first)
	ada.setState(beckon.Idle)
	expect(t, maya.Post(ada.path+"/stop", nil).Want(409), "code", "not_working")
	ada.setState(beckon.Working)
	if stale := ada.claim(); len(stale) > 0 {
		t.Fatalf("the next turn would be stopped: %v", stale)
	}
	ada.ask(command("ls"))
	maya.Post(ada.path+"/stop", nil).Want(201)
	if got := ada.claim(); len(got) != 1 || got[0].Kind != beckon.EntryStop {
		t.Errorf("claimed %v", got)
	}
}

func TestAnAgentThatTakesNoMessagesSaysSo(t *testing.T) {
	_, maya := startTeam(t)
	mute := maya.startAgent(beckon.RemoteOwn, func(who *protocol.Identity) { who.Abilities = nil })
	expect(t, maya.say(mute, "hello").Want(409), "code", "cannot_message")
	expect(t, maya.Post(mute.path+"/stop", nil).Want(409), "code", "cannot_stop")
}

func TestSendingAgainAddsNothingEvenOnceTheChatIsErased(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	for nonce, erase := range map[string]func(){
		"chats-went-off":  func() { maya.setChats(false); maya.setChats(true) },
		"session-resumed": func() { ada.who.Life = beckon.NewID(); ada.setState(beckon.Idle) },
	} {
		message := obj{"text": "Deploy it", "nonce": nonce}
		maya.Post(ada.path+"/messages", message).Want(201)
		if got := ada.take(); len(got) != 1 {
			t.Fatalf("%s: the agent got %q", nonce, got)
		}
		erase()
		expect(t, maya.Post(ada.path+"/messages", message).Want(409), "code", "already_sent")
		if again := ada.take(); len(again) > 0 {
			t.Errorf("%s: delivered twice: %q", nonce, again)
		}
	}
}
