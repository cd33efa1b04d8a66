package tests

import (
	"strings"
	"testing"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func TestASocketAddressWorksOnceAndBriefly(t *testing.T) {
	stack, maya := startTeam(t)
	ticket := func() string { return maya.Post(maya.path+"/socket", nil).Want(201).String("url") }
	used, late, stolen := ticket(), ticket(), ticket()
	maya.Dial(used)
	elsewhere := stack.Stranger()
	elsewhere.Header.Set("Origin", "https://elsewhere.example")
	if _, status := elsewhere.TryDial(stolen); status != 403 {
		t.Errorf("another site's page got %d", status)
	}
	if _, status := maya.TryDial(used); status != 401 {
		t.Errorf("a second use got %d", status)
	}
	stack.Advance(time.Minute)
	if _, status := maya.TryDial(late); status != 401 {
		t.Errorf("a late use got %d", status)
	}
}

func TestAnAgentsSocketIsOnlyItsDoorbell(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	doorbell := ada.listen()
	doorbell.Send(protocol.Subscribe{Action: "subscribe"})
	doorbell.Await("not_a_tab")
	maya.answer(ada.ask(command(marker)), obj{"decision": "deny", "feedback": marker}).Want(200)
	doorbell.Await(`"ring"`)
	if frames := strings.Join(doorbell.Frames(), ""); strings.Contains(frames, marker) {
		t.Errorf("content reached a report key's socket: %s", frames)
	}
}

func TestATabHearsOfWhatItShowsAndWhatNeedsItsPerson(t *testing.T) {
	_, maya := startTeam(t)
	noor := maya.invite("noor@example.com", "developer")
	watched, unwatched := noor.startAgent(beckon.RemoteTeam), noor.startAgent(beckon.RemoteTeam)
	tab := maya.Dial(maya.Post(maya.path+"/socket", nil).String("url"))
	tab.Send(protocol.Subscribe{Action: "subscribe", Watch: &protocol.Watch{Agent: watched.id}})
	tab.Await(`"subscribed"`)

	unwatched.reply("Off screen.")
	unwatched.setState(beckon.Failed)
	watched.reply("On screen.")
	unwatched.ask(command("needs anyone"))
	tab.Await("On screen.")
	tab.Await("needs anyone")
	if frames := strings.Join(tab.Frames(), ""); strings.Contains(frames, "Off screen.") || strings.Contains(frames, `"error"`) {
		t.Errorf("pushed what isn't on screen: %s", frames)
	}
}

func TestContentTooLargeForAFrameIsReadOverHTTP(t *testing.T) {
	_, maya := startTeam(t)
	ada, tab := maya.startAgent(beckon.RemoteOwn), maya.OpenTab(maya.workspace)
	call := command(strings.Repeat("<", beckon.MaxFullBytes))
	call.Detail = beckon.DetailFull
	id := beckon.NewID()
	call.Arguments = call.Summary
	body, err := protocol.Encode(protocol.Ask{Agent: ada.who, ID: id, Call: call})
	if err != nil {
		t.Fatal(err)
	}
	ada.Post("/v1/ingest/requests", body).Want(200)
	tab.Await(id, `"partial":true`, `"state":"open"`)
	expect(t, maya.request(id), "complete", true, "call.summary", call.Summary)
}
