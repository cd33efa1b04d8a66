package tests

import (
	"bytes"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// chatToken is every stand-in's token, in a shape that suits all three.
const chatToken = "xoxb-4242:not-a-real-token"

// chatMessage is a message of the bot's as it now stands, with the words of its buttons.
type chatMessage struct {
	chat, id, text string
	words          []string
	edited         bool
}

// utterance is what a person does: sending text, as a reply if `to` is set, or pressing its button.
type utterance struct {
	user, group, text string
	to                *chatMessage
	// anonymous is a Telegram group's administrator, posting under its name.
	anonymous bool
}

// dialect is one service: its API, and the calls that it makes to a webhook.
type dialect struct {
	kind, host string
	settings   obj
	serve      func(*chatService, http.ResponseWriter, *http.Request)
	deliver    func(*chatService, utterance) webhookCall
}

type webhookCall struct {
	header http.Header
	body   []byte
}

// chatService stands in for a chat app.
type chatService struct {
	dialect
	t               *testing.T
	stack           *stacktest.Stack
	webhook, secret string

	mu       sync.Mutex
	messages []chatMessage
	// told is the last thing said to a person that wasn't about a request: a refusal, or that they are linked.
	told    string
	limited bool
	events  int
	// receipt shapes what a Signal bridge says of a message that it has sent.
	receipt func(obj) any
}

func (s *chatService) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.serve(s, w, r)
}

// decode fails the test on a field that the service's documentation, as copied into the struct, doesn't have.
func (s *chatService) decode(r *http.Request, into any) {
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil || !strings.HasPrefix(r.Header.Get("Content-Type"), "application/json") {
		s.t.Errorf("%s was sent what it doesn't take: %v", s.kind, err)
	}
}

func (s *chatService) demand(holds bool, rule string) {
	if !holds {
		s.t.Errorf("%s: %s", s.kind, rule)
	}
}

func respond(w http.ResponseWriter, status int, body any) {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

// keep adds a message, or edits the one with its id.
func (s *chatService) keep(m chatMessage) {
	i := slices.IndexFunc(s.messages, func(old chatMessage) bool { return old.id == m.id && old.chat == m.chat })
	s.demand(m.edited == (i >= 0), "only a message that was sent can be edited")
	switch {
	case i >= 0:
		s.messages[i] = m
	case strings.Contains(m.text, "/requests/"):
		s.messages = append(s.messages, m)
	default:
		s.told = m.text
	}
}

// about waits for the message about a request, before or after its edit.
func (s *chatService) about(requestID string, edited bool) (m chatMessage) {
	s.t.Helper()
	stacktest.Eventually(s.t, "a message about the request", func() bool {
		s.stack.Advance(0)
		s.mu.Lock()
		defer s.mu.Unlock()
		i := slices.IndexFunc(s.messages, func(m chatMessage) bool { return strings.Contains(m.text, requestID) && m.edited == edited })
		if i >= 0 {
			m = s.messages[i]
		}
		return i >= 0
	})
	return m
}

// announce raises a request, and lets its grace pass.
func (s *chatService) announce(a *agent, call protocol.Call) (string, *chatMessage) {
	s.t.Helper()
	id := a.ask(call)
	s.stack.Advance(beckon.Grace + time.Second)
	return id, new(s.about(id, false))
}

// post makes a call to the webhook, and returns what the person was told.
func (s *chatService) post(call webhookCall, wantStatus int) string {
	s.t.Helper()
	s.mu.Lock()
	s.told = ""
	s.mu.Unlock()
	request, _ := http.NewRequestWithContext(s.t.Context(), http.MethodPost, s.webhook, bytes.NewReader(call.body))
	request.Header = call.header
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != wantStatus {
		s.t.Fatalf("the webhook answered %d, want %d", response.StatusCode, wantStatus)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.told
}

func (s *chatService) next() int {
	s.events++
	return s.events
}

func (s *chatService) call(u utterance) webhookCall {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.deliver(s, u)
}

// hear delivers what someone did, and checks that they are told this, or nothing if it is empty.
func (s *chatService) hear(u utterance, told string) {
	s.t.Helper()
	if got := s.post(s.call(u), http.StatusOK); !strings.Contains(got, told) || (told == "" && got != "") {
		s.t.Fatalf("%q was answered with %q, want %q", u.text, got, told)
	}
}

func (s *chatService) path(p *person) string { return p.path + "/chat-apps/" + s.kind }

func (s *chatService) code(p *person, kind string) string {
	s.t.Helper()
	return p.Post(s.path(p)+"/codes", obj{"kind": kind}).Want(201).String("command")
}

// link ties the account 11 to the person.
func (s *chatService) link(p *person) {
	s.t.Helper()
	s.hear(utterance{user: "11", text: s.code(p, "account")}, "Linked to")
}

// startChat starts a team whose owner has connected the app, with content.
func startChat(t *testing.T, d dialect) (*chatService, *person) {
	t.Helper()
	s := &chatService{dialect: d, t: t, receipt: func(r obj) any { return r }}
	stack, maya := startTeam(t, stacktest.WithOutside(d.host, s))
	s.stack, s.webhook = stack, stack.URL+"/v1/webhooks/"+maya.workspace+"/"+d.kind
	if given, ok := maya.Put(s.path(maya), d.settings).Want(200).Value("webhook").(string); ok {
		s.secret, _, _ = strings.Cut(strings.TrimPrefix(given, "http://beckon:"), "@")
	}
	return s, maya
}

func inChatApps(t *testing.T, test func(*testing.T, *chatService, *person), dialects ...dialect) {
	t.Helper()
	t.Parallel()
	for _, d := range dialects {
		t.Run(d.kind, func(t *testing.T) {
			s, maya := startChat(t, d)
			test(t, s, maya)
		})
	}
}
