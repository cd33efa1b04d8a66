package tests

import (
	"encoding/base64"
	"strings"
	"testing"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/store"
)

// marker is in every piece of content that these tests send.
const marker = "quokka"

// fill gives the agent one of everything that is content, and returns the routes that show it.
func fill(p *person, a *agent) (routes []string) {
	p.t.Helper()
	p.Patch(p.path+"/projects/"+p.Get(a.path).String("project_id"), obj{"work_details": true}).Want(200)
	answered, denied := a.ask(question("Which "+marker+"?", marker)), a.ask(command("cat "+marker))
	p.answer(answered, obj{"decision": "answer", "answers": []obj{{"picks": []int{0}, "text": marker}}}).Want(200)
	p.answer(denied, obj{"decision": "deny", "feedback": marker}).Want(200)
	open := a.ask(command("echo " + marker))
	a.report(
		protocol.Event{Type: protocol.EventReply, Text: marker},
		protocol.Event{Type: protocol.EventNote, Note: beckon.NoteError, Text: marker},
		protocol.Event{Type: protocol.EventWork, Text: marker},
		protocol.Event{Type: protocol.EventTodos, Todos: []protocol.Todo{{Text: marker, Status: "pending"}}},
	)
	p.say(a, marker).Want(201)
	routes = []string{
		a.path + "/chat", a.path + "/chat?newest=true", a.path + "/todos", a.path + "/work",
		p.path + "/requests?state=open", p.path + "/requests?state=recent", p.path + "/requests/" + open, p.path + "/requests/" + answered,
	}
	for _, route := range routes {
		if reply := p.Get(route).Want(200); !strings.Contains(string(reply.Body), marker) {
			p.t.Fatalf("%s shows no content to begin with: %s", route, reply.Body)
		}
	}
	return append(routes, a.path, p.path+"/requests/"+denied, p.path+"/audit", p.path+"/audit.csv")
}

func wantNoContent(t *testing.T, p *person, routes []string) {
	t.Helper()
	for _, route := range routes {
		if reply := p.Get(route).Want(200); strings.Contains(string(reply.Body), marker) {
			t.Errorf("%s still shows content: %s", route, reply.Body)
		}
	}
}

func TestContentIsInNoTableOrLogInClear(t *testing.T) {
	stack, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	fill(maya, ada)
	ada.Post("/v1/ingest/requests", obj{"agent": ada.who, "id": marker, "call": obj{"kind": marker}}).Want(422)
	for _, moment := range []string{"open", "closed"} {
		stored := stack.Dump() + stack.Log()
		if !strings.Contains(stored, ada.id) {
			t.Fatal("the dump doesn't even hold the agent")
		}
		// Bytes are stored as base 64, where a word has one of three spellings.
		for _, spelling := range []string{marker, b64(marker), b64(marker[1:4]) + b64(marker[4:])[:2], b64(marker[2:5]) + b64(marker[5:])[:1]} {
			if strings.Contains(stored, spelling) {
				t.Errorf("while %s, content is stored as %q", moment, spelling)
			}
		}
		stack.Advance(time.Hour)
	}
}

func b64(text string) string { return base64.RawStdEncoding.EncodeToString([]byte(text)) }

func TestEndingAnAgentErasesItsContent(t *testing.T) {
	stack, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	routes := fill(maya, ada)
	ada.end()
	wantNoContent(t, maya, routes)

	// A day later even the unreadable items are gone.
	stack.Advance(beckon.InboxAge + time.Minute)
	if left := stack.Dump(); strings.Contains(left, `"sealed"`) || strings.Contains(left, `"kept"`) {
		t.Errorf("left behind: %s", left)
	}
}

func TestSwitchingAgentChatsOffAndOnBringsNothingBack(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	routes := fill(maya, ada)
	open := maya.openRequests()[0]["id"].(string)

	maya.setChats(false)
	ada.reply("while off: " + marker)
	wantNoContent(t, maya, routes)
	maya.setChats(true)
	wantNoContent(t, maya, routes)
	expect(t, maya.request(open), "state", "closed", "why", "chats_off")
	if got := ada.take(); len(got) > 0 {
		t.Errorf("a cancelled message arrived: %q", got)
	}

	ada.reply("A fresh start.")
	for _, query := range []string{"", "?newest=true", "?limit=1"} {
		expect(t, maya.Get(ada.path+"/chat"+query), "items.0.text", "A fresh start.", "next", nil)
	}
}

func TestAComputerSetToOffStoresNoContent(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOff)
	ada.reply(marker)
	ada.who.Remote = beckon.RemoteOwn
	ada.report(protocol.Event{Type: protocol.EventWork, Text: marker}, protocol.Event{Type: protocol.EventNote, Note: beckon.NoteInstruction, Text: marker})
	maya.Patch(maya.path+"/projects/"+maya.Get(ada.path).String("project_id"), obj{"work_details": true}).Want(200)
	wantNoContent(t, maya, []string{ada.path + "/chat", ada.path + "/work"})
}

func TestHoweverARequestEndsItsContentAndFeedbackAreDeleted(t *testing.T) {
	for name, end := range map[string]func(maya *person, ada *agent, id string){
		"delivered":      func(_ *person, ada *agent, id string) { ada.outcome(id, beckon.Delivered, "") },
		"moved on":       func(_ *person, ada *agent, id string) { ada.outcome(id, beckon.MovedOn, beckon.WhyTerminal) },
		"expired":        func(maya *person, _ *agent, _ string) { maya.stack.Advance(beckon.MaxWait) },
		"its agent ends": func(_ *person, ada *agent, _ string) { ada.end() },
		"computer off":   func(maya *person, ada *agent, _ string) { toggle(maya, maya.computerOf(ada), "answers", false) },
		"chats off":      func(maya *person, _ *agent, _ string) { maya.setChats(false) },
	} {
		t.Run(name, func(t *testing.T) {
			stack, maya := startTeam(t)
			kept := func() (contents int, feedback bool) {
				all, err := store.Contents(maya.workspace, "").All(t.Context(), gatesOf(maya).DB.Begin())
				if err != nil {
					t.Fatal(err)
				}
				return len(all), strings.Contains(stack.Dump(), `"words"`)
			}
			ada := maya.startAgent(beckon.RemoteOwn)
			ids := []string{ada.ask(command("ls")), ada.ask(command("ls"))}
			maya.answer(ids[0], obj{"decision": "deny", "feedback": marker}).Want(200)
			if contents, feedback := kept(); contents != 1 || !feedback {
				t.Fatalf("with one open and one answered: %d contents, feedback %v", contents, feedback)
			}
			if name == "delivered" {
				maya.allow(ids[1]).Want(200)
			}
			for _, id := range ids {
				end(maya, ada, id)
			}
			if contents, feedback := kept(); contents > 0 || feedback {
				t.Errorf("afterwards: %d contents, feedback %v", contents, feedback)
			}
		})
	}
}
