package tests

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func (m chatMessage) shows(t *testing.T, has, lacks string) {
	t.Helper()
	if !strings.Contains(m.text, has) || strings.Contains(m.text, lacks) {
		t.Fatalf("want %q and no %q in %q", has, lacks, m.text)
	}
}

func TestARequestIsAnnouncedAnsweredAndUpdatedInAChatApp(t *testing.T) {
	inChatApps(t, func(t *testing.T, s *chatService, maya *person) {
		s.link(maya)
		a, line := maya.startAgent(beckon.RemoteOwn), "echo 😀 <!channel> *@everyone* https://example.com"
		id, m := s.announce(a, command(line))
		m.shows(t, line, "masked")
		s.hear(utterance{user: "11", to: m, text: "allow, but not in production"}, "Nothing was answered")
		s.hear(utterance{user: "11", to: m, text: "allow"}, "")
		if got := a.collect(id).Answer; got == nil || got.Decision != beckon.Allow {
			t.Fatalf("the agent got %+v", got)
		}
		expect(t, maya.request(id), "answer.via", s.kind)
		a.outcome(id, beckon.Delivered, "")
		edited := s.about(id, true)
		if edited.shows(t, "Allowed", line); edited.words != nil {
			t.Errorf("the buttons %v are still there", edited.words)
		}
		s.hear(utterance{user: "11", to: m, text: "deny"}, "already answered")

		two := question("Which store?", "Postgres", "SQLite")
		two.Questions = append(two.Questions, question("Called what?", "db", "store").Questions...)
		id, m = s.announce(a, two)
		m.shows(t, "2. SQLite", "masked")
		s.hear(utterance{user: "11", to: m, text: "3; 1"}, "options 1 to 2")
		s.hear(utterance{user: "11", to: m, text: "2; orders"}, "")
		if got := fmt.Sprint(a.collect(id).Answer.Answers); got != "[{[1] } {[] orders}]" {
			t.Errorf("the agent got %s", got)
		}
		if shown := string(maya.Get(maya.path+"/chat-apps").Want(200).Body) + s.stack.Log(); strings.Contains(shown, chatToken) {
			t.Error("the token was shown or logged")
		}
	}, chatApps...)
}

func TestAForgedReplayedLateOrUnentitledPressAnswersNothing(t *testing.T) {
	inChatApps(t, func(t *testing.T, s *chatService, maya *person) {
		dev := maya.invite("dev@example.com", "developer")
		s.link(dev)
		id, m := s.announce(dev.startAgent(beckon.RemoteOwn), command("ls"))
		press := utterance{user: "11", to: m, text: "allow"}

		forged := s.call(press)
		for _, name := range []string{"X-Slack-Signature", "X-Telegram-Bot-Api-Secret-Token", "Authorization"} {
			forged.header.Set(name, "Basic YmVja29uOmd1ZXNz")
		}
		s.post(forged, http.StatusUnauthorized)
		s.post(webhookCall{http.Header{}, forged.body}, http.StatusUnauthorized)
		s.hear(utterance{user: "12", to: m, text: "allow"}, "can't be answered here")

		maya.Patch(maya.path+"/members/"+dev.id, obj{"role": "viewer"}).Want(200)
		refused := s.call(press)
		if told := s.post(refused, http.StatusOK); !strings.Contains(told, "Viewers") {
			t.Fatalf("a viewer was told %q", told)
		}
		maya.Patch(maya.path+"/members/"+dev.id, obj{"role": "developer"}).Want(200)
		s.post(refused, http.StatusOK)
		expect(t, dev.request(id), "state", "open")

		held := s.call(press)
		s.stack.Advance(beckon.MaxWait)
		if s.kind == "slack" {
			s.post(held, http.StatusUnauthorized)
		}
		s.hear(press, "expired")
		expect(t, dev.request(id), "state", "expired")
	}, chatApps...)
}

func TestWhatAChatAppDoesNotShowWholeCanOnlyBeRefusedThere(t *testing.T) {
	inChatApps(t, func(t *testing.T, s *chatService, maya *person) {
		s.link(maya)
		a, long, tall := maya.startAgent(beckon.RemoteOwn), command(strings.Repeat("echo a; ", 500)+"rm -r data"), command(strings.Repeat(":\n", 2000)+"rm -r data")
		long.Detail, tall.Detail = beckon.DetailFull, beckon.DetailFull
		for _, c := range []struct {
			call             protocol.Call
			has, lacks, told string
		}{
			{command("deploy --token hunter2hunter2"), "[secret]", "hunter2", "masked or cut"},
			{command("mail Maya@Example.com"), "mail [account email]", "Example.com", "masked or cut"},
			{long, "…", "rm -r", "masked or cut"},
			{tall, "…", "rm -r", "masked or cut"},
			{protocol.Call{Kind: beckon.Plan, Plan: "Rewrite it"}, "Rewrite it", "Allow", "only be refused"},
		} {
			id, m := s.announce(a, c.call)
			if m.shows(t, c.has, c.lacks); slices.Contains(m.words, "allow") {
				t.Errorf("%q offers to allow", m.text)
			}
			s.hear(utterance{user: "11", to: m, text: "allow"}, c.told)
			s.hear(utterance{user: "11", to: m, text: "Deny: not now"}, "")
			if got := a.collect(id).Answer; got.Decision != beckon.Deny || got.Feedback != "not now" {
				t.Errorf("the agent got %+v", got)
			}
		}
	}, chatApps...)
}

func TestAChatAppWithoutContentGetsALinkAndAnswersNothing(t *testing.T) {
	s, maya := startChat(t, telegramApp)
	s.link(maya)
	a := maya.startAgent(beckon.RemoteOwn)
	_, before := s.announce(a, command("ls"))
	maya.Patch(s.path(maya), obj{"content": false}).Want(200)
	_, after := s.announce(a, command("echo "+marker))
	after.shows(t, "An agent needs you", marker)
	for _, m := range []*chatMessage{before, after} {
		s.hear(utterance{user: "11", to: m, text: "allow"}, "can't be answered here")
	}
}

func TestOnlyAnOpenGroupAnswersForWhoeverLinkedIt(t *testing.T) {
	inChatApps(t, func(t *testing.T, s *chatService, maya *person) {
		a := maya.startAgent(beckon.RemoteOwn)
		s.hear(utterance{user: "11", group: "Ops", text: s.code(maya, "group")}, "Linked to")
		_, m := s.announce(a, command("ls"))
		s.hear(utterance{user: "12", group: "Ops", to: m, text: "allow"}, "isn't linked")
		s.hear(utterance{user: "12", group: "Ops", to: &chatMessage{id: "999"}, text: "lunch?"}, "")
		s.hear(utterance{user: "11", group: "Ops", to: m, text: "deny"}, "")

		s.hear(utterance{user: "11", group: "Ops", text: s.code(maya, "open_group")}, "Anyone in this group")
		_, m = s.announce(a, command("pwd"))
		s.hear(utterance{user: "12", group: "Ops", text: "deny"}, "")
		s.hear(utterance{user: "12", group: "Ops", to: m, text: "allow"}, "")
		expect(t, maya.Get(maya.path+"/audit"), "items.0.action", "request.allow", "items.0.email", maya.email, "items.0.via", s.kind, "items.0.key", "user12 (12) in Ops")
	}, telegramApp, signalApp)
}

func TestALinkCodeWorksOnceSoonAndInItsKindOfChat(t *testing.T) {
	s, maya := startChat(t, telegramApp)
	used, seen, old := s.code(maya, "account"), s.code(maya, "account"), s.code(maya, "account")
	s.hear(utterance{user: "11", text: used}, "Linked to")
	s.hear(utterance{user: "12", text: used}, "unknown, used")
	s.hear(utterance{user: "11", group: "Ops", text: seen}, "now void")
	s.hear(utterance{user: "12", text: seen}, "unknown, used")
	seen = s.code(maya, "group")
	s.hear(utterance{user: "11", group: "Ops", text: seen, anonymous: true}, "sent anonymously")
	s.hear(utterance{user: "12", group: "Ops", text: seen}, "unknown, used")
	s.stack.Advance(beckon.PairingLifetime)
	s.hear(utterance{user: "12", text: old}, "unknown, used")
}

func TestAnUncollectedAnswerDiesWithItsLink(t *testing.T) {
	s, maya := startChat(t, telegramApp)
	dev := maya.invite("dev@example.com", "developer")
	a := dev.startAgent(beckon.RemoteOwn)
	for _, end := range []func(){
		func() {
			link := dev.Get(dev.path + "/chat-apps").String("items.1.links.0.id")
			dev.Delete(dev.path + "/notifications/channels/" + link).Want(204)
			s.link(dev)
		},
		func() {
			maya.Patch(s.path(maya), obj{"content": false}).Want(200)
			maya.Patch(s.path(maya), obj{"content": true}).Want(200)
		},
		func() {
			dev.Delete(s.path(dev)).Want(403)
			maya.Delete(s.path(maya)).Want(204)
			maya.Put(s.path(maya), s.settings).Want(200)
		},
	} {
		s.link(dev)
		id, m := s.announce(a, command("ls"))
		s.hear(utterance{user: "11", to: m, text: "allow"}, "")
		end()
		if got := a.collect(id); got.Answer != nil || got.Why != beckon.WhyNotEntitled {
			t.Fatalf("the agent got %+v", got)
		}
	}
	s.link(dev)
	_, m := s.announce(a, command("ls"))
	maya.Delete(maya.path + "/members/" + dev.id).Want(204)
	s.hear(utterance{user: "11", to: m, text: "allow"}, "isn't linked")
}

func TestAChatAccountNeedsItsMembersRecentSignIn(t *testing.T) {
	s, maya := startChat(t, slackApp)
	s.link(maya)
	maya.key = maya.newKey("report")
	s.stack.Advance(beckon.RecentSignIn - 2*time.Minute)
	_, m := s.announce(maya.startAgent(beckon.RemoteOwn), command("ls"))
	s.stack.Advance(2 * time.Minute)
	s.hear(utterance{user: "11", to: m, text: "allow"}, "must sign in")
	maya.Post(s.path(maya)+"/codes", obj{"kind": "account"}).Want(403)
}

func TestAChatAppsRateLimitIsWaitedOut(t *testing.T) {
	inChatApps(t, func(t *testing.T, s *chatService, maya *person) {
		s.link(maya)
		s.limited = true
		id := maya.startAgent(beckon.RemoteOwn).ask(command("ls"))
		s.stack.Advance(beckon.Grace + time.Second)
		if s.stack.Advance(10 * time.Second); s.limited || len(s.messages) > 0 {
			t.Fatalf("limited is %v, and %d messages were sent", s.limited, len(s.messages))
		}
		s.stack.Advance(2 * time.Minute)
		s.about(id, false)
	}, chatApps...)
}

func TestConnectingNamesWhatIsWrongAndKeepsWhatWasThere(t *testing.T) {
	inChatApps(t, func(t *testing.T, s *chatService, maya *person) {
		s.link(maya)
		faults := [][3]string{{"token", "xoxb-1:wrong", "refused"}}
		if s.kind == "signal" {
			faults = append(faults, [3]string{"address", "http://bridge.test", "https"}, [3]string{"number", "+15550199", "isn't registered"},
				[3]string{"address", strings.Replace(s.stack.URL, "http:", "https:", 1), "public internet"})
		}
		for _, fault := range faults {
			settings := maps.Clone(s.settings)
			settings[fault[0]] = fault[1]
			if told := maya.Put(s.path(maya), settings).Want(422).String("detail"); !strings.Contains(told, fault[2]) {
				t.Errorf("%v: told %q", fault, told)
			}
		}
		maya.Put(s.path(maya), s.settings).Want(200)
		if listed := maya.Get(maya.path + "/chat-apps").Body; !strings.Contains(string(listed), "user11") {
			t.Errorf("the link is missing from %s", listed)
		}
	}, chatApps...)
}

func TestAnAnswerThatRepliesToNothingIsToldThatItDidNothing(t *testing.T) {
	inChatApps(t, func(t *testing.T, s *chatService, maya *person) {
		s.link(maya)
		id, _ := s.announce(maya.startAgent(beckon.RemoteOwn), command("ls"))
		for words, told := range map[string]string{"Allow": "as a reply", "deny: later": "as a reply", "1, 2": "as a reply", "good morning": ""} {
			s.hear(utterance{user: "11", text: words}, told)
		}
		expect(t, maya.request(id), "state", "open")
	}, telegramApp, signalApp)
}

// The bridge's source has done so since July 2026.
func TestASignalBridgeMayListItsReceiptsAndNameFailuresInThem(t *testing.T) {
	s, maya := startChat(t, signalApp)
	s.receipt = func(r obj) any { return []obj{r} }
	s.link(maya)
	a := maya.startAgent(beckon.RemoteOwn)
	id, m := s.announce(a, command("ls"))
	s.hear(utterance{user: "11", to: m, text: "allow"}, "")
	s.about(id, true)

	s.receipt = func(r obj) any {
		r["errors"] = obj{"recipients": []obj{{"uuid": "11", "reason": "UNREGISTERED_FAILURE"}}}
		return []obj{r}
	}
	link := maya.Get(maya.path + "/notifications").String("channels.0.id")
	expect(t, maya.Post(maya.path+"/notifications/channels/"+link+"/test", nil).Want(409), "detail", "The Signal bridge couldn't deliver the message.")
}

func TestSwitchingChatsOffTakesTheContentOutOfAMessageAndItsReminder(t *testing.T) {
	s, maya := startChat(t, telegramApp)
	s.link(maya)
	_, m := s.announce(maya.startAgent(beckon.RemoteOwn, func(who *protocol.Identity) { who.Project.Name = "@everyone" }), command("echo "+marker))
	s.stack.Advance(beckon.MaxWait - beckon.ReminderLead + time.Minute)
	maya.Patch(maya.path, obj{"agent_chats": false}).Want(200)
	if s.stack.Advance(0); len(s.messages) != 2 {
		t.Fatalf("got %+v", s.messages)
	}
	for _, closed := range s.messages {
		closed.shows(t, "Closed", marker)
	}
	s.hear(utterance{user: "11", to: m, text: "allow"}, "Agent chats")
}

func TestLockdownStopsAChatAccountsAnswersAndItsNews(t *testing.T) {
	s, maya := startChat(t, slackApp)
	dev := maya.invite("dev@example.com", "developer")
	s.link(dev)
	a := dev.startAgent(beckon.RemoteOwn)
	id, m := s.announce(a, command("ls"))
	maya.Patch(maya.path, obj{"lockdown": true}).Want(200)
	s.hear(utterance{user: "11", to: m, text: "allow"}, "lockdown")
	expect(t, dev.request(id), "state", "open")
	a.ask(command("pwd"))
	if s.stack.Advance(pastGrace); len(s.messages) != 1 {
		t.Errorf("got %+v", s.messages)
	}
}
