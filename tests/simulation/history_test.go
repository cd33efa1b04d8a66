package simulation

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// journal is what the actors saw and did, which the wire can't know.
type journal struct {
	operations int
	shuttings  []shutting
	jumps      []span
	deeds      []deed
	receptions []reception
	sightings  []sighting
	// shownDelivered has the ids of the messages that a tab showed as delivered. One whose chat is being erased comes with no text.
	shownDelivered []string
	// end is nil if the world hasn't settled.
	end *ending
}

// deed is what became of a command on the computer.
type deed struct {
	command string
	// told is what Beckon's client told the agent, if anything, by the moment at.
	told beckon.Decision
	at   moment
	ran  bool
	// killed says that the hook may have died between telling the agent and noting that it had.
	killed bool
}

// reception is a message in the hands of an agent.
type reception struct {
	agent *agent
	text  string
	at    moment
}

// sighting is a request as a tab was shown it.
type sighting struct {
	span
	protocol.Request
}

// ending is what the server says once the world has settled.
type ending struct {
	requests []protocol.Request
	entries  []protocol.Entry
	lives    map[string]string
}

func (w *world) did(d deed) {
	d.at = w.wire.now()
	w.note(func(j *journal) { j.deeds = append(j.deeds, d) })
}

func (w *world) received(a *agent, text string) {
	w.note(func(j *journal) { j.receptions = append(j.receptions, reception{a, text, w.wire.now()}) })
}

// given names an answer. Nobody here gives a request two.
type given struct {
	member   string
	decision beckon.Decision
}

func givenIn(r protocol.Request) given {
	if r.Answer == nil {
		return given{}
	}
	return given{r.Answer.ByID, r.Answer.Decision}
}

// step is one call's bearing on one request or message, or one sight of it.
type step struct {
	call
	verb verb
	// code is a refusal's, and state what a success said of a request.
	code   string
	state  beckon.RequestState
	answer given
}

type verb string

const (
	collects  verb = "asks or collects"
	answers   verb = "answers"
	reports   verb = "reports the outcome"
	sees      verb = "sees"
	sends     verb = "sends"
	claims    verb = "claims"
	confirms  verb = "confirms"
	takesBack verb = "takes back"
)

func (s step) String() string {
	who := "the agent"
	if s.by != nil {
		who = s.by.name
	} else if s.verb == sees {
		who = "a tab"
	}
	return fmt.Sprintf("%d-%d %s %s: %d %s%s %s %s", s.began, s.ended, who, s.verb, s.status, s.code, s.state, s.answer.member, s.answer.decision)
}

// story is all that happened to one request, or to one entry of a chat.
type story struct {
	id string
	// words are the command, or the message's text.
	words string
	// agent is nil if no call about the request ever succeeded.
	agent *agent
	life  string
	// n is a message's place in its chat.
	n     int64
	steps []step
}

func (s *story) String() string {
	text := fmt.Sprintf("%s %q", s.id, s.words)
	for _, step := range slices.SortedFunc(slices.Values(s.steps), func(a, b step) int { return int(a.ended - b.ended) }) {
		text += "\n\t" + step.String()
	}
	return text
}

func (s *story) where(v verb, also func(step) bool) []step {
	return slices.DeleteFunc(slices.Clone(s.steps), func(step step) bool { return step.verb != v || !also(step) })
}

func worked(s step) bool { return succeeded(s.status) }

type stories map[string]*story

func (all stories) of(id string) *story {
	if all[id] == nil {
		all[id] = &story{id: id}
	}
	return all[id]
}

func (s *story) add(step step) { s.steps = append(s.steps, step) }

// history is a world's past, sorted by what it is about.
type history struct {
	journal
	w                  *world
	requests, messages stories
	// sends has the tries at sending each text, and doubtfulClaims the claims that failed on the server.
	sends          map[string][]step
	doubtfulClaims []span
}

func (w *world) history() *history {
	h := &history{w: w, requests: stories{}, messages: stories{}, sends: map[string][]step{}}
	w.note(func(j *journal) { h.journal = *j })
	for _, c := range w.wire.recorded() {
		s := step{call: c}
		if !succeeded(c.status) {
			s.code = decode[protocol.Problem](c.reply).Code
		}
		if path, ok := strings.CutPrefix(c.path, "/v1/ingest/"); ok {
			h.addAgents(s, strings.Split(path, "/"))
		} else {
			h.addPersons(s, strings.Split(strings.TrimPrefix(c.path, w.path+"/"), "/"))
		}
	}
	for _, seen := range h.sightings {
		h.requests.of(seen.ID).add(step{call: call{span: seen.span, status: http.StatusOK}, verb: sees, state: seen.State, answer: givenIn(seen.Request)})
	}
	return h
}

func (h *history) addAgents(s step, path []string) {
	switch path[0] {
	case "requests":
		ask, progress := decode[protocol.Ask](s.sent), decode[protocol.Progress](s.reply)
		if len(path) > 1 {
			ask.ID = path[1]
		} else {
			h.requests.of(ask.ID).words = ask.Call.Summary
		}
		r := h.requests.of(ask.ID)
		if s.verb, s.state = collects, progress.State; progress.Answer != nil {
			s.answer = given{progress.By.MemberID, progress.Answer.Decision}
		}
		if r.life = ask.Agent.Life; worked(s) {
			r.agent = h.agent(progress.Standing.AgentID)
		}
		r.add(s)
	case "report":
		for _, event := range decode[protocol.Report](s.sent).Events {
			switch event.Type {
			case protocol.EventOutcome:
				s.verb, s.state = reports, event.Outcome
				h.requests.of(event.Request).add(s)
			case protocol.EventReceipt:
				s.verb, s.state = confirms, ""
				h.messages.of(event.Message).add(s)
			}
		}
	case "messages":
		if s.verb = claims; inDoubt(s.status) {
			h.doubtfulClaims = append(h.doubtfulClaims, s.span)
		}
		claimed := decode[protocol.Claimed](s.reply)
		for _, item := range claimed.Items {
			m := h.messages.of(item.ID)
			m.words, m.agent = item.Text, h.agent(claimed.Standing.AgentID)
			m.add(s)
		}
	}
}

func (h *history) addPersons(s step, path []string) {
	switch {
	case path[0] == "requests":
		s.verb, s.answer = answers, given{s.by.id, decode[protocol.Answer](s.sent).Decision}
		h.requests.of(path[1]).add(s)
	case path[0] == "agents" && s.method == http.MethodDelete:
		s.verb = takesBack
		h.messages.of(path[3]).add(s)
	case path[0] == "agents":
		text := decode[protocol.NewMessage](s.sent).Text
		s.verb = sends
		h.sends[text] = append(h.sends[text], s)
		if entry := decode[protocol.Entry](s.reply); worked(s) {
			m := h.messages.of(entry.ID)
			m.words, m.agent, m.life, m.n = text, h.agent(path[1]), entry.Life, entry.N
			m.add(s)
		}
	}
}

func (h *history) agent(id string) *agent {
	return h.w.agents[slices.IndexFunc(h.w.agents, func(a *agent) bool { return a.id == id })]
}

func (h *history) deed(r *story) deed {
	if i := slices.IndexFunc(h.deeds, func(d deed) bool { return d.command == r.words }); i >= 0 {
		return h.deeds[i]
	}
	return deed{}
}

func (h *history) receptionsOf(text string) []reception {
	return slices.DeleteFunc(slices.Clone(h.receptions), func(r reception) bool { return r.text != text })
}

// decode leaves empty what the JSON doesn't have, as a failure's reply has none of a success's fields.
func decode[T any](data []byte) (value T) {
	_ = json.Unmarshal(data, &value)
	return value
}
