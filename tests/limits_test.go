package tests

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/store"
)

func TestBadInputIsRefusedByName(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	answer := maya.path + "/requests/" + ada.ask(command("ls")) + "/answer"
	for _, c := range []struct {
		path   string
		body   any
		status int
		names  string
	}{
		{answer, obj{"decision": "maybe"}, 422, "decision"},
		{answer, obj{}, 422, "decision"},
		{answer, obj{"decision": "allow", "scop": "session"}, 422, "scop"},
		{answer, obj{"decision": "allow", "feedback": "but careful"}, 422, "feedback"},
		{answer, obj{"decision": "deny", "feedback": strings.Repeat("é", 2001)}, 422, "feedback"},
		{answer, obj{"decision": "answer", "answers": []obj{{"text": strings.Repeat("é", 2001)}}}, 422, "2000"},
		{answer, []byte(`{"decision":`), 422, "JSON"},
		{answer, []byte(strings.Repeat("[", 100_000)), 422, "depth"},
		{answer, obj{"decision": strings.Repeat("x", beckon.MaxBodyBytes)}, 413, "256 KB"},
		{ada.path + "/messages", obj{"text": " \u200b\n"}, 422, "text"},
		{ada.path + "/messages", obj{"text": strings.Repeat("😀", 2001)}, 422, "2000"},
	} {
		if reply := maya.Post(c.path, c.body).Want(c.status); !strings.Contains(reply.String("detail"), c.names) || reply.Code() == "" {
			t.Errorf("the refusal doesn't name %s: %s", c.names, reply.Body)
		}
	}
	maya.say(ada, strings.Repeat("😀", 2000)).Want(201)
	maya.Get(maya.path + "/agents?cursor=!").Want(422)
	for _, id := range []string{"%25", "%23", "%00", "%ff", strings.Repeat("x", 3000)} {
		maya.Get(maya.path + "/agents/" + id).Want(404)
		maya.Get("/v1/workspaces/" + id + "/requests").Want(404)
		maya.Delete(ada.path + "/messages/1-" + id).Want(404)
	}
	expect(t, ada.Post("/v1/ingest/report", obj{"agent": ada.who, "events": []obj{{"seq": 9, "type": "outcome"}}}).Want(422), "code", "invalid")
}

func TestAnAgentHasAHundredOpenRequestsAndFiftyWaitingMessagesAtMost(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	var id string
	for range beckon.MaxOpenRequests {
		id = ada.ask(command("ls"))
	}
	expect(t, ada.tryAsk(protocol.Ask{Call: command("ls")}).Want(429), "code", "too_many_requests")
	maya.allow(id).Want(200)
	ada.ask(command("ls"))

	for range beckon.MaxWaitingMessages {
		id = maya.say(ada, "hello").Want(201).String("id")
	}
	expect(t, maya.say(ada, "hello").Want(429), "code", "too_many_messages")
	maya.Delete(ada.path + "/messages/" + id).Want(204)
	maya.say(ada, "hello").Want(201)

	ada.end()
	if open := maya.openRequests(); len(open) > 0 {
		t.Errorf("%d requests outlived their agent", len(open))
	}
}

func TestAChatKeepsItsNewestThousandEntries(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	for n := 0; n < 1040; {
		var events []protocol.Event
		for range protocol.MaxEvents {
			n++
			events = append(events, protocol.Event{Type: protocol.EventReply, Text: fmt.Sprint(n)})
		}
		ada.report(events...)
	}
	chat := maya.all(ada.path + "/chat?limit=500")
	if len(chat) != 1000 || chat[0]["text"] != "41" || chat[999]["text"] != "1040" {
		t.Fatalf("%d entries, from %v", len(chat), chat[0]["text"])
	}
	newest := maya.Get(ada.path + "/chat?newest=true&limit=2")
	expect(t, newest, "items.0.text", "1039", "items.1.text", "1040")
	expect(t, maya.Get(ada.path+"/chat?newest=true&limit=2&cursor="+newest.String("next")), "items.1.text", "1038")
}

func TestWorkDetailsKeepTheNewestTwoHundred(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	maya.Patch(maya.path+"/projects/"+maya.Get(ada.path).String("project_id"), obj{"work_details": true}).Want(200)
	for n := 0; n < 220; {
		var events []protocol.Event
		for range 20 {
			n++
			events = append(events, protocol.Event{Type: protocol.EventWork, Text: fmt.Sprint(n)})
		}
		ada.report(events...)
	}
	if work := maya.all(ada.path + "/work?limit=500"); len(work) != 200 || work[0]["text"] != "21" {
		t.Fatalf("%d entries, from %v", len(work), work[0]["text"])
	}
}

func TestAWorkspaceHasFiveThousandOpenAgentsAtMost(t *testing.T) {
	_, maya := startTeam(t)
	u := gatesOf(maya).DB.Begin()
	store.AgentTally(maya.workspace).Overwrite(u, &beckon.Tally{N: 4999})
	commit(t, u)
	last := maya.startAgent(beckon.RemoteOwn)
	next := last.who
	next.Session = beckon.NewID()
	if full := last.Post("/v1/ingest/report", obj{"agent": next}).Want(429); !strings.Contains(full.String("detail"), "5000") {
		t.Errorf("the limit isn't named: %s", full.Body)
	}
	last.end()
	last.Post("/v1/ingest/report", obj{"agent": next}).Want(200)
}

func TestAFittedCallIsTakenHoweverLongItsListsWere(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	notes, changes, offers := command("ls"), command("ls"), command("ls")
	notes.Notes = slices.Repeat([]string{"Overwrites a"}, 11)
	changes.Changes = slices.Repeat([]protocol.Change{{Path: "a", Kind: "create"}}, 101)
	offers.Offers = slices.Repeat([]protocol.Offer{{ID: "a", Kind: "rule", Scope: beckon.ForSession, Rule: "ls"}}, 11)
	maya.allow(ada.ask(notes.Fit(beckon.DetailFull))).Want(403)
	maya.allow(ada.ask(changes.Fit(beckon.DetailFull))).Want(403)
	maya.allow(ada.ask(offers.Fit(beckon.DetailFull))).Want(200)
}

func TestACompressedBodyIsNeverUnpacked(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	if _, err := writer.Write([]byte(`{"text":"hello"}`)); err != nil || writer.Close() != nil {
		t.Fatal(err)
	}
	maya.Header.Set("Content-Encoding", "gzip")
	maya.Post(ada.path+"/messages", packed.Bytes()).Want(422)
}

func TestALongReplyIsCutWithAMarkBetweenCharacters(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	ada.reply(strings.Repeat("語", beckon.MaxReplyBytes))
	text := maya.Get(ada.path + "/chat").String("items.0.text")
	if len(text) > beckon.MaxReplyBytes || len(text) < beckon.MaxReplyBytes-6 || !strings.HasSuffix(text, "語…") || !utf8.ValidString(text) {
		t.Errorf("%d bytes, ending %q", len(text), text[len(text)-9:])
	}
}
