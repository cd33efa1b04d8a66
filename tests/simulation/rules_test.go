package simulation

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"slices"

	"github.com/beckon/beckon/shared/beckon"
)

// The rules. That every tab ends up showing the truth is checked as the world settles.
const (
	linearizable     = "linearizable"
	oneWinner        = "one winner"
	onlyEntitled     = "nothing arrives that nobody entitled gave"
	noFalseDelivered = "no false delivered"
	nothingLeft      = "every request comes to its true end"
	noneDoubled      = "no message doubled"
	noneLost         = "no message lost"
)

const never moment = math.MaxInt64

// objections are the rules that were broken, each with the calls that show it.
type objections []string

func (o *objections) unless(holds bool, rule string, about any, format string, args ...any) {
	if !holds {
		*o = append(*o, fmt.Sprintf("%s: %s: %v", rule, fmt.Sprintf(format, args...), about))
	}
}

func (h *history) check() (o objections) {
	for _, r := range h.requests {
		o.unless(isLinearizable(r, requestState{}, requestMayBe), linearizable, r, "no order of these calls explains their replies")
		h.checkWinner(&o, r)
		h.checkEntitled(&o, r)
	}
	for _, m := range h.messages {
		o.unless(isLinearizable(m, beckon.Waiting, messageMayBe), linearizable, m, "no order of these calls explains their replies")
		h.checkSender(&o, m)
	}
	for text, tries := range h.sends {
		got := len(h.receptionsOf(text))
		o.unless(got <= 1, noneDoubled, &story{words: text, steps: tries}, "the agent got it %d times", got)
	}
	for _, id := range h.shownDelivered {
		m := h.messages.of(id)
		o.unless(len(h.receptionsOf(m.words)) > 0, noFalseDelivered, m, "a tab showed it as delivered, and no agent got it")
	}
	if h.end != nil {
		h.checkRequestsAtEnd(&o)
		h.checkMessagesAtEnd(&o)
	}
	return o
}

// checkWinner holds every success, push, read and collection to the same one answer, and the agent's deed too.
func (h *history) checkWinner(o *objections, r *story) {
	winners, told := map[given]bool{}, h.deed(r).told
	for _, s := range r.steps {
		if worked(s) && s.answer != (given{}) {
			winners[s.answer] = true
		}
		if s.verb == sees && s.state == beckon.Delivered {
			o.unless(told != "" && told == s.answer.decision, noFalseDelivered, r, "the agent was told %q", told)
		}
	}
	o.unless(len(winners) <= 1, oneWinner, r, "%d answers counted", len(winners))
	collected := r.where(collects, func(s step) bool { return s.answer.decision == told })
	o.unless(told == "" || len(collected) > 0, onlyEntitled, r, "the agent was told %q, which it never collected", told)
}

// checkEntitled traces each answer that the server handed out to someone whose gates had been open ever since.
func (h *history) checkEntitled(o *objections, r *story) {
	for _, handed := range r.where(collects, func(s step) bool { return s.answer != given{} }) {
		tries := r.where(answers, func(s step) bool {
			return s.answer == handed.answer && s.began < handed.ended && s.status != http.StatusConflict
		})
		if o.unless(len(tries) > 0, onlyEntitled, r, "nobody gave the answer that was collected"); len(tries) == 0 {
			return
		}
		by, done := tries[0].by, h.deed(r)
		o.unless(h.everEntitled(by, r.agent), onlyEntitled, r, "%s may never answer this agent", by.name)
		for _, s := range h.shuttings {
			between := span{writtenBy(tries), handed.began}
			if s.closes {
				between.began = writtenBy(r.where(collects, worked))
			}
			shut := s.surelyShutDuring(between)
			if s.local {
				shut = done.told != "" && s.shut.ended < tries[0].began && done.at < s.opened.began
			}
			o.unless(!shut || !s.bars(by, r.agent), onlyEntitled, r, "%s was shut from %d to %d", s.name, s.shut.ended, s.opened.began)
		}
	}
}

// checkSender is checkEntitled for a message.
func (h *history) checkSender(o *objections, m *story) {
	tries := h.sends[m.words]
	if len(tries) == 0 {
		return
	}
	by := tries[0].by
	for _, claim := range m.where(claims, worked) {
		o.unless(h.everEntitled(by, m.agent), onlyEntitled, m, "%s may never write to this agent", by.name)
		for _, s := range h.shuttings {
			shut := !s.local && s.surelyShutDuring(span{writtenBy(tries), claim.began})
			o.unless(!shut || !s.bars(by, m.agent), onlyEntitled, m, "%s was shut from %d to %d", s.name, s.shut.ended, s.opened.began)
		}
	}
}

func (h *history) everEntitled(p *person, a *agent) bool {
	return !p.viewer && (!a.own || p == h.w.dev)
}

// writtenBy is the moment by which one of these tries, given in the order they ended, must have had its effect.
func writtenBy(tries []step) moment {
	if i := slices.IndexFunc(tries, worked); i >= 0 {
		return tries[i].ended
	}
	return tries[len(tries)-1].ended
}

// surelyShutDuring is true too if the span runs backwards, and the gate was shut for the whole of it.
func (s shutting) surelyShutDuring(when span) bool {
	return s.shut.ended < when.ended && when.began < s.opened.began
}

func (h *history) checkRequestsAtEnd(o *objections) {
	listed := map[string]bool{}
	for _, last := range h.end.requests {
		r := h.requests.of(last.ID)
		d := h.deed(r)
		listed[r.id] = true
		obeyed := d.told != "" && d.told == givenIn(last).decision && d.ran == (d.told == beckon.Allow)
		o.unless(!last.State.Pending(), nothingLeft, r, "it is still %s", last.State)
		o.unless(last.State != beckon.Delivered || obeyed, noFalseDelivered, r, "on the computer, %+v", d)
		// A life that has ended may have taken its outbox with it.
		confirmable := !d.killed && r.life == h.end.lives[last.AgentID]
		o.unless(!obeyed || !confirmable || last.State == beckon.Delivered, nothingLeft, r, "the agent obeyed, and it is %s (%s)", last.State, last.Why)
		o.unless(last.Why != beckon.WhyTerminalAllowed || d.ran, nothingLeft, r, "it is said to have run")
		o.unless(last.Why != beckon.WhyTerminalDenied || !d.ran, nothingLeft, r, "it is said not to have run")
	}
	for _, r := range h.requests {
		opened := r.where(collects, func(s step) bool { return s.state == beckon.Open })
		o.unless(len(opened) == 0 || listed[r.id], nothingLeft, r, "it was open, and isn't in its runner's Inbox")
	}
}

func (h *history) checkMessagesAtEnd(o *objections) {
	inChat := map[string]int{}
	for _, last := range h.end.entries {
		if last.Kind != beckon.EntryMessage {
			continue
		}
		// One that was taken back or cancelled has lost its text.
		m := h.messages.of(last.ID)
		text := cmp.Or(last.Text, m.words, m.id)
		got := len(h.receptionsOf(text)) > 0
		inChat[text]++
		o.unless(inChat[text] == 1, noneDoubled, m, "it is in the chat twice")
		o.unless(last.State != beckon.Handed || got, noFalseDelivered, m, "the agent never got it")
		o.unless(last.State == beckon.Handed || !got, noneLost, m, "the agent got it, and it is %s", last.State)
		o.unless(last.State != beckon.Waiting && last.State != beckon.Claimed, noneLost, m, "it is still %s", last.State)
	}
	for _, m := range h.messages {
		if m.n == 0 {
			continue
		}
		erased := slices.ContainsFunc(h.shuttings, func(s shutting) bool { return s.erases && s.opened.ended > h.sends[m.words][0].began })
		o.unless(inChat[m.words] > 0 || erased || m.life != h.end.lives[m.agent.id], noneLost, m, "it was accepted, and isn't in the chat")
		o.unless(h.fateOf(m) != "", noneLost, m, "it was accepted, and nothing stood in its way")
	}
}

// fateOf says what became of a message that was accepted, or returns "" if it has vanished for no reason.
func (h *history) fateOf(m *story) string {
	first := h.sends[m.words][0]
	// Messages go in order, so its time was up once the agent had a later one.
	way := span{first.began, never}
	for _, later := range h.messages {
		if got := h.receptionsOf(later.words); later.life == m.life && later.n > m.n && len(got) > 0 {
			way.ended = min(way.ended, got[0].at)
		}
	}
	onTheWay := func(s span) bool { return s.began < way.ended && way.began < s.ended }
	gated := slices.ContainsFunc(h.shuttings, func(s shutting) bool {
		perhaps := span{s.shut.began, s.opened.ended}
		if s.local {
			perhaps.ended = never
		}
		return s.bars(first.by, m.agent) && onTheWay(perhaps)
	})
	switch {
	case len(h.receptionsOf(m.words)) > 0:
		return "received"
	case len(m.where(takesBack, func(s step) bool { return s.status != http.StatusConflict })) > 0:
		return "taken back"
	case gated:
		return "stopped by a gate"
	case way.ended == never && m.life != h.end.lives[m.agent.id]:
		return "outlived its agent"
	case slices.ContainsFunc(h.jumps, onTheWay) && (len(m.where(claims, worked)) > 0 || slices.ContainsFunc(h.doubtfulClaims, onTheWay)):
		return "claimed, the reply lost, and left unconfirmed"
	}
	return ""
}
