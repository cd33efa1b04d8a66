package simulation

import (
	"slices"
	"strings"
)

// commonOutcomes come up within a few hundred operations, and rareOutcomes within some thousands.
var (
	commonOutcomes = []string{
		"answer: already_answered", "answer: viewer", "answer: only_runner", "answer: taken",
		"request: delivered", "request: moved_on turn_ended", "request: expired",
		"hook: printed allow", "message: received", "message: taken back", "message: stopped by a gate",
	}
	rareOutcomes = []string{
		"answer: chats_off", "answer: lockdown", "answer: not_approver", "answer: computer_off", "answer: expired", "answer: moved_on",
		"answer: won, though its call failed",
		"request: closed chats_off", "request: closed computer_off", "request: closed not_entitled", "request: closed hook_refused",
		"request: moved_on terminal_allowed", "request: moved_on terminal_denied",
		"hook: printed deny", "hook: lost to the terminal", "hook: handed over a message",
		"send: already_sent", "take back: already_delivered", "message: claimed more than once", "message: outlived its agent",
		"message: claimed, the reply lost, and left unconfirmed",
		"gate: Agent chats", "gate: lockdown", "gate: role", "gate: named approvers", "gate: remote setting", "gate: computer's switch",
	}
)

// tally counts the world's faults, and what came of them.
func (h *history) tally() tally {
	t := tally{"operations": h.operations, "AWS calls": len(h.w.stack.Calls())}
	for fault, n := range h.w.chaos.Counts() {
		t["fault: "+string(fault)] = n
	}
	for _, s := range h.shuttings {
		t["gate: "+s.name]++
	}
	for _, last := range h.end.requests {
		t[strings.TrimSpace("request: "+string(last.State)+" "+string(last.Why))]++
		tries := h.requests.of(last.ID).where(answers, func(s step) bool { return s.answer == givenIn(last) })
		t.count("answer: won, though its call failed", slices.ContainsFunc(tries, func(s step) bool { return inDoubt(s.status) }))
	}
	for _, r := range h.requests {
		for _, s := range r.where(answers, func(s step) bool { return !inDoubt(s.status) }) {
			t.count("answer: taken", worked(s))
			t.count("answer: "+s.code, !worked(s))
		}
	}
	for _, tries := range h.sends {
		t.count("send: already_sent", slices.ContainsFunc(tries, func(s step) bool { return s.code == "already_sent" }))
	}
	for _, d := range h.deeds {
		if strings.HasPrefix(d.command, "echo ") && d.told != "" {
			t["hook: printed "+string(d.told)]++
			t.count("hook: lost to the terminal", d.ran != (d.told == "allow"))
		}
	}
	for _, m := range h.messages {
		if m.n > 0 {
			fate := h.fateOf(m)
			t["message: "+fate]++
			_, hooked := m.agent.program.(*claudeCode)
			t.count("hook: handed over a message", hooked && fate == "received")
		}
		t.count("message: claimed more than once", len(m.where(claims, worked)) > 1)
		t.count("take back: already_delivered", len(m.where(takesBack, func(s step) bool { return s.code == "already_delivered" })) > 0)
	}
	return t
}

func (t tally) count(name string, happened bool) {
	if happened {
		t[name]++
	}
}
