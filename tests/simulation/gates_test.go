package simulation

import (
	"context"
	"math/rand/v2"
	"net/http"

	"github.com/beckon/beckon/shared/beckon"
)

// gate says in the manual's terms, and with none of the server's code, whom it shuts out.
type gate struct {
	name string
	set  func(open bool)
	// bars reports whether the gate, when shut, keeps this person from this agent.
	bars func(*person, *agent) bool
	// closes says that shutting it closes the agent's requests too, and erases that it empties every chat.
	closes, erases bool
	// local is a setting on the computer, which the server hears of late or never.
	local bool
}

// shutting is one time that a gate was shut: perhaps from shut.began to opened.ended, and surely from shut.ended to opened.began.
type shutting struct {
	*gate
	shut, opened span
}

func (w *world) newGates(hooked *claudeCode) []*gate {
	patch := func(p *person, path, field string, shut, open any) func(bool) {
		return func(opening bool) {
			value := map[bool]any{false: shut, true: open}[opening]
			if status := p.insist(w.t.Context(), 0, http.MethodPatch, path, object{field: value}, nil); !succeeded(status) {
				w.t.Errorf("setting %s to %v: status %d", field, value, status)
			}
		}
	}
	script := w.agents[0]
	gates := []*gate{
		{
			name: "Agent chats", set: patch(w.maya, "", "agent_chats", false, true), closes: true, erases: true,
			bars: func(*person, *agent) bool { return true },
		},
		{
			name: "lockdown", set: patch(w.maya, "", "lockdown", true, false),
			bars: func(p *person, _ *agent) bool { return p != w.maya },
		},
		{
			name: "role", set: patch(w.maya, "/members/"+w.noor.id, "role", "viewer", "approver"),
			bars: func(p *person, _ *agent) bool { return p == w.noor },
		},
		{
			name: "named approvers", set: patch(w.maya, "/projects/"+script.project, "approvers", []string{}, nil),
			bars: func(p *person, a *agent) bool { return p != w.maya && a.project == script.project },
		},
		{
			name: "remote setting", local: true,
			set: func(open bool) {
				hooked.configure(map[bool]beckon.Remote{false: beckon.RemoteOwn, true: beckon.RemoteTeam}[open])
			},
			bars: func(p *person, a *agent) bool { return p != w.dev && a == hooked.agent },
		},
	}
	for _, on := range []*agent{script, hooked.agent} {
		gates = append(gates, &gate{
			name: "computer's switch", set: patch(w.dev, "/computers/"+on.computer, "answers", false, true), closes: true,
			bars: func(_ *person, a *agent) bool { return a == on },
		})
	}
	return gates
}

// flipGate shuts one gate and opens it again, often at once, when only its epoch tells that it was ever shut.
func (w *world) flipGate(ctx context.Context, random *rand.Rand) {
	s, shutFor := shutting{gate: pick(random, w.gates...)}, pick(random, 0, 0, 10, 30)
	for left := 20 + random.IntN(100); left > 0 && !w.flipWanted.Load(); left-- {
		if !w.pause(ctx, 1) {
			return
		}
	}
	defer w.flipWanted.Store(false)
	set := func(open bool) span {
		began := w.wire.now()
		s.set(open)
		return span{began, w.wire.now()}
	}
	s.shut = set(false)
	w.pause(ctx, shutFor)
	s.opened = set(true)
	w.note(func(j *journal) { j.shuttings = append(j.shuttings, s) })
}

// awaitFlip asks for a gate to be flipped now, and gives that some time.
func (w *world) awaitFlip(ctx context.Context) {
	w.flipWanted.Store(true)
	for left := 40; left > 0 && w.flipWanted.Load(); left-- {
		w.pause(ctx, 1)
	}
}
