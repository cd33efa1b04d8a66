package tests

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/beckon/beckon/localstack/pushservice"
	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

const pastGrace = beckon.Grace + 2*time.Second

func (p *person) choose(choices protocol.NotificationChoices) {
	p.t.Helper()
	p.Put(p.path+"/notifications", choices).Want(200)
}

func TestARequestAnsweredWithinTheGraceSendsNothing(t *testing.T) {
	stack, maya := startTeam(t)
	phone, a := maya.subscribe(pushservice.Host), maya.startAgent(beckon.RemoteOwn)
	maya.allow(a.ask(command("make"))).Want(200)
	stack.Advance(2 * time.Minute)
	phone.expect(0)
}

func TestARequestLeftInAnAbandonedTabIsAnnouncedRemindedOfAndTakenDown(t *testing.T) {
	stack, maya := startTeam(t)
	phone, a := maya.subscribe(pushservice.Host), maya.startAgent(beckon.RemoteOwn)
	maya.OpenTab(maya.workspace)
	id := a.ask(command("make"))
	stack.Advance(pastGrace)
	first := phone.expect(1)[0]
	if first.Body != "Bash: make" || first.URL != stack.URL+"/w/"+maya.workspace+"/requests/"+id || !slices.Equal(first.Buttons, []string{"allow", "deny"}) {
		t.Errorf("got %+v", first)
	}
	stack.Advance(50 * time.Minute)
	phone.expect(0)
	stack.Advance(5 * time.Minute)
	if reminder := phone.expect(1)[0]; reminder.Tag != first.Tag || !strings.HasPrefix(reminder.Title, "5 min left") {
		t.Errorf("the reminder is %+v", reminder)
	}
	stack.Advance(2 * time.Minute)
	phone.expect(0)
	stack.Advance(4 * time.Minute)
	if last := phone.expect(1)[0]; !last.Closed || last.Tag != first.Tag || !strings.HasPrefix(last.Body, "Expired") {
		t.Errorf("the last is %+v", last)
	}
}

func TestAnOutcomeIsToldOnceAndAgainIfTheTerminalHadWon(t *testing.T) {
	var apple pushservice.Service
	stack, maya := startTeam(t, stacktest.WithOutside("web.push.apple.com", &apple))
	phone, a := maya.subscribe(pushservice.Host), maya.startAgent(beckon.RemoteOwn)
	maya.subscribe("web.push.apple.com")
	id := a.ask(command("make"))
	stack.Advance(pastGrace)
	phone.expect(1)
	maya.allow(id).Want(200)
	a.collect(id)
	a.outcome(id, beckon.Delivered, "")
	if got := phone.expect(1)[0]; !got.Closed || !strings.HasPrefix(got.Body, "Allowed by") {
		t.Errorf("got %+v", got)
	}
	a.outcome(id, beckon.MovedOn, beckon.WhyTerminalDenied)
	if got := phone.expect(1)[0]; got.Body != "Denied in the terminal." {
		t.Errorf("got %+v", got)
	}
	if n := len(apple.Pushes()); n != 1 {
		t.Errorf("Safari got %d pushes, and must get none that shows nothing", n)
	}
}

func TestSomeoneWhoIsLookingIsToldWhenTheyLookAway(t *testing.T) {
	for _, remote := range []beckon.Remote{beckon.RemoteOwn, beckon.RemoteTeam} {
		t.Run(string(remote), func(t *testing.T) {
			stack, maya := startTeam(t)
			phone, a := maya.subscribe(pushservice.Host), maya.startAgent(remote)
			maya.Post(maya.path+"/presence", obj{}).Want(204)
			a.ask(command("make"))
			for range 4 {
				stack.Advance(20 * time.Second)
				maya.Post(maya.path+"/presence", obj{}).Want(204)
			}
			phone.expect(0)
			stack.Advance(2 * time.Minute)
			phone.expect(1)
		})
	}
}

func TestANotificationOffersAllowOnlyForWhatItShowsWhole(t *testing.T) {
	stack, maya := startTeam(t)
	phone, a := maya.subscribe(pushservice.Host), maya.startAgent(beckon.RemoteOwn)
	var ids []string
	for _, call := range []protocol.Call{
		command("echo " + strings.Repeat("𠮷", 290)), command("ls\nrm -r build"), command("deploy --token hunter2"),
		command("echo " + strings.Repeat("﷽", 12) + "; rm -r data"), command("ls" + strings.Repeat("\t", 30) + "; rm -r data"),
		{Kind: beckon.Plan, Plan: "Do it"}, {Kind: beckon.Permission, Tool: "Write", Action: protocol.Edit, Summary: "a.txt"}, question("Which?", "This"),
	} {
		ids = append(ids, a.ask(call))
	}
	stack.Advance(pastGrace)
	for _, got := range phone.expect(len(ids)) {
		if slices.Contains(got.Buttons, "allow") || strings.Contains(got.Body, "hunter2") {
			t.Errorf("got %+v", got)
		}
	}
	press := func(id, decision string) stacktest.Response {
		return maya.Post(maya.path+"/requests/"+id+"/answer?push=true", obj{"decision": decision})
	}
	for _, id := range ids {
		press(id, "allow").Want(403)
		press(id, "deny").Want(200)
	}
	id := a.ask(command("make"))
	press(id, "allow").Want(200)
	if got := a.collect(id).Answer; got == nil || got.Decision != beckon.Allow {
		t.Errorf("the agent got %+v", got)
	}
	expect(t, maya.Get(maya.path+"/audit"), "items.0.action", "request.allow", "items.0.via", "push")
}

func TestOnlyThoseWhoMayAnswerAreToldAndOthersAfterTheProjectsTime(t *testing.T) {
	stack, maya := startTeam(t)
	dev, eager, other := maya.invite("dev@example.com", "developer"), maya.invite("eager@example.com", "approver"), maya.invite("other@example.com", "approver")
	demoted, viewer := maya.invite("demoted@example.com", "approver"), maya.invite("vic@example.com", "viewer")
	phones := map[*person]*browser{}
	for _, p := range []*person{dev, eager, other, demoted, viewer} {
		phones[p] = p.subscribe(pushservice.Host)
		p.choose(protocol.NotificationChoices{All: p == eager || p == viewer})
	}
	told := func(counts map[*person]int) {
		t.Helper()
		for p, phone := range phones {
			phone.expect(counts[p])
		}
	}
	shared, private := dev.startAgent(beckon.RemoteTeam), dev.startAgent(beckon.RemoteOwn)
	expect(t, maya.Patch(maya.projectOf(shared), obj{"escalate_minutes": 5}).Want(200), "escalate_minutes", 5.0)
	shared.ask(command("make"))
	private.ask(command("make"))
	stack.Advance(pastGrace)
	told(map[*person]int{dev: 2, eager: 1})
	maya.Patch(maya.path+"/members/"+demoted.id, obj{"role": "developer"}).Want(200)
	stack.Advance(6 * time.Minute)
	told(map[*person]int{other: 1})
}

func TestQuietHoursHoldARequestUntilTheyEnd(t *testing.T) {
	stack, maya := startTeam(t)
	phone, a := maya.subscribe(pushservice.Host), maya.startAgent(beckon.RemoteOwn)
	there := stack.Now().In(sure(time.LoadLocation("Asia/Kathmandu")))
	maya.choose(protocol.NotificationChoices{Zone: "Asia/Kathmandu", QuietFrom: there.Add(-23 * time.Hour).Format("15:04"), QuietUntil: there.Add(10 * time.Minute).Format("15:04")})
	a.ask(command("make"))
	stack.Advance(5 * time.Minute)
	phone.expect(0)
	stack.Advance(6 * time.Minute)
	phone.expect(1)
}

func TestARunnerWhoIsAwayHearsOfFinishedTurnsAndErrors(t *testing.T) {
	_, maya := startTeam(t)
	phone, a := maya.subscribe(pushservice.Host), maya.startAgent(beckon.RemoteOwn)
	a.setState(beckon.Idle)
	phone.expect(0)
	a.setState(beckon.Working)
	a.report(protocol.Event{Type: protocol.EventState, State: beckon.Idle, TerminalIdle: true})
	phone.expect(1)
	maya.Post(maya.path+"/presence", obj{"away": true}).Want(204)
	for state, words := range map[beckon.AgentState]string{beckon.Idle: "has finished", beckon.Failed: "stopped with an error"} {
		a.setState(beckon.Working)
		a.setState(state)
		if got := phone.expect(1)[0]; !strings.HasSuffix(got.Title, words) {
			t.Errorf("got %+v", got)
		}
	}
}

func TestASignInAboutToLapseIsWarnedOfOnceAndThenNothingIsSent(t *testing.T) {
	stack, maya := startTeam(t)
	phone := maya.subscribe(pushservice.Host)
	maya.key = maya.newKey("report")
	stack.Advance(beckon.RecentSignIn - beckon.LapseWarning - time.Hour)
	phone.expect(0)
	stack.Advance(2 * time.Hour)
	if got := phone.expect(1)[0]; got.Title != "Sign in to Beckon again" {
		t.Errorf("got %+v", got)
	}
	stack.Advance(beckon.RecentSignIn)
	maya.startAgent(beckon.RemoteOwn).ask(command("make"))
	stack.Advance(pastGrace)
	phone.expect(0)
}

func TestADeadABusyAFailingAndASlowServiceEachHoldUpNoOther(t *testing.T) {
	var busy, failing atomic.Int32
	release := make(chan struct{})
	answer := func(host string, status func() int) stacktest.Option {
		return stacktest.WithOutside(host+".notify.windows.com", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "600")
			w.WriteHeader(status())
		}))
	}
	stack, maya := startTeam(t,
		answer("slow", func() int { <-release; return 201 }),
		answer("dead", func() int { return 410 }),
		answer("busy", func() int { return map[bool]int{true: 429, false: 201}[busy.Add(1) == 1] }),
		answer("failing", func() int { failing.Add(1); return 500 }),
	)
	ids := map[string]string{}
	for _, host := range []string{"slow", "dead", "busy", "failing"} {
		ids[host] = maya.subscribe(host + ".notify.windows.com").id
	}
	phone := maya.subscribe(pushservice.Host)
	maya.startAgent(beckon.RemoteOwn).ask(command("make"))
	go func() {
		defer close(release)
		stacktest.Eventually(t, "the push that isn't slow", func() bool { return len(maya.Get("/_local/pushes").Items()) > 0 })
	}()
	stack.Advance(pastGrace)
	for range 5 {
		stack.Advance(time.Minute)
	}
	settings := maya.Get(maya.path + "/notifications").Want(200)
	expect(t, settings, "channels.1.id", ids["busy"], "channels.1.problem", nil, "channels.2.failures", 3.0, "channels.2.problem", "The browser's push service answered 500.")
	if busy.Load() != 1 || failing.Load() != 3 {
		t.Errorf("the busy service was called %d times and the failing one %d", busy.Load(), failing.Load())
	}
	if stack.Advance(6 * time.Minute); busy.Load() != 2 {
		t.Errorf("after its wait the busy service has been called %d times", busy.Load())
	}
	phone.expect(1)
	expect(t, maya.Post(maya.path+"/notifications/channels/"+ids["failing"]+"/test", nil).Want(409), "code", "channel_failed")
}

func TestAnOutcomeWaitsForNoSlowerChannel(t *testing.T) {
	release := make(chan struct{})
	stack, maya := startTeam(t, stacktest.WithOutside("slow.notify.windows.com", http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-release })))
	maya.subscribe("slow.notify.windows.com")
	phone, id := maya.subscribe(pushservice.Host), maya.startAgent(beckon.RemoteOwn).ask(command("make"))
	go func() {
		defer close(release)
		stacktest.Eventually(t, "the announcement", func() bool { return len(maya.Get("/_local/pushes").Items()) == 1 })
		maya.allow(id).Want(200)
		stacktest.Eventually(t, "its outcome", func() bool { return len(maya.Get("/_local/pushes").Items()) == 2 })
	}()
	stack.Advance(pastGrace)
	if <-release; !phone.expect(2)[1].Closed {
		t.Error("the second push isn't the outcome")
	}
}

func TestAnOutcomeThatFailsIsTriedThreeTimes(t *testing.T) {
	var calls atomic.Int32
	stack, maya := startTeam(t, stacktest.WithOutside("down.notify.windows.com", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if calls.Add(1) > 1 {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	})))
	maya.subscribe("down.notify.windows.com")
	phone, id := maya.subscribe(pushservice.Host), maya.startAgent(beckon.RemoteOwn).ask(command("make"))
	stack.Advance(pastGrace)
	maya.allow(id).Want(200)
	phone.expect(2)
	for range 4 {
		stack.Advance(2 * time.Minute)
	}
	if phone.expect(0); calls.Load() != 1+3 {
		t.Errorf("the service was called %d times", calls.Load())
	}
}

func TestAnOutcomeWaitsAsLongAsTheServiceAsks(t *testing.T) {
	var calls atomic.Int32
	stack, maya := startTeam(t, stacktest.WithOutside("busy.notify.windows.com", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if calls.Add(1) == 2 {
			w.Header().Set("Retry-After", "300")
			w.WriteHeader(http.StatusTooManyRequests)
		}
	})))
	maya.subscribe("busy.notify.windows.com")
	phone, id := maya.subscribe(pushservice.Host), maya.startAgent(beckon.RemoteOwn).ask(command("make"))
	stack.Advance(pastGrace)
	maya.allow(id).Want(200)
	phone.expect(2)
	for _, want := range []int32{2, 3, 3} {
		if stack.Advance(3 * time.Minute); calls.Load() != want {
			t.Fatalf("the service has been called %d times, want %d", calls.Load(), want)
		}
	}
	phone.expect(0)
}

func TestAChannelEndsWhenRemovedOrSignedOutEverywhere(t *testing.T) {
	stack, maya := startTeam(t)
	removed, kept, a := maya.subscribe(pushservice.Host), maya.subscribe(pushservice.Host), maya.startAgent(beckon.RemoteOwn)
	maya.Post(maya.path+"/notifications/channels/"+kept.id+"/test", nil).Want(204)
	kept.expect(1)
	maya.Delete(maya.path + "/notifications/channels/" + removed.id).Want(204)
	expect(t, maya.Get(maya.path+"/notifications"), "channels.0.id", kept.id)
	maya.Post("/auth/logout", obj{"everywhere": true}).Want(200)
	a.ask(command("make"))
	stack.Advance(pastGrace)
	removed.expect(0)
	kept.expect(0)
}

func TestARemovedMembersChannelsAreDeleted(t *testing.T) {
	stack, maya := startTeam(t)
	dev := maya.invite("dev@example.com", "developer")
	phone := dev.subscribe(pushservice.Host)
	stored := func() bool { return strings.Contains(stack.Dump(), phone.subscription.Endpoint) }
	before := stored()
	maya.Delete(maya.path + "/members/" + dev.id).Want(204)
	if stack.Advance(beckon.RecentSignIn); !before || stored() {
		t.Errorf("stored before: %v, after: %v", before, stored())
	}
}

func TestBadNotificationSettingsAreRefused(t *testing.T) {
	_, maya := startTeam(t)
	for _, endpoint := range []string{
		"http://fcm.googleapis.com/a", "https://fcm.googleapis.com.example.com/a", "https://fcm.googleapis.com@example.com/a",
		"https://example.com/.push.apple.com", "https://fcm.googleapis.com:8443/a", "https://notpush.apple.com/a", "",
	} {
		in := newBrowser(maya, pushservice.Host).subscription
		in.Endpoint = endpoint
		maya.Post(maya.path+"/notifications/channels", in).Want(422)
	}
	for _, choices := range []protocol.NotificationChoices{{Zone: "Mars/Olympus"}, {QuietFrom: "22:00"}, {DigestAt: "25:00"}} {
		maya.Put(maya.path+"/notifications", choices).Want(422)
	}
}
