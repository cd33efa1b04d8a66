package run

import (
	"slices"

	"github.com/beckon/beckon/clients/cli/process"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// Prompt is a call that the agent stopped for, kept until it is known whether it ran. It holds no content.
type Prompt struct {
	// Request is empty if none was raised for it.
	Request string             `json:"request,omitempty"`
	Kind    beckon.RequestKind `json:"kind"`
	Helper  string             `json:"helper,omitempty"`
	Key     string             `json:"key"`
	Phase   Phase              `json:"phase"`
	// Held says that it was Beckon's own, before the call, and that the agent hasn't yet asked about the call too.
	Held bool `json:"held,omitempty"`
	// Prefix is the one of a fixed few harmless prefixes that its command has, if any.
	Prefix string `json:"prefix,omitempty"`
	// Result is what the call should come to, if Beckon's answer is the one that counted.
	Result string `json:"result,omitempty"`
	// Asker is the script that waits, if it is no hook.
	Asker process.ID `json:"asker,omitzero"`
}

// Phase is how far a prompt has come.
type Phase string

// The phases.
const (
	// Waiting has a hook that waits for an answer. Left has none, and is the terminal's alone.
	Waiting Phase = "waiting"
	Left    Phase = "left"
	// Taken was answered in the terminal, one way or the other.
	Taken Phase = "taken"
	// Allowed and Denied are what the hook told the agent. The terminal may still have been first.
	Allowed Phase = "allowed"
	Denied  Phase = "denied"
)

// Up reports whether the agent is still waiting for a person.
func (p Prompt) Up() bool { return p.Phase == Waiting || p.Phase == Left }

// Prompt returns the one that a request was raised for, or nil if it is over.
func (s *State) Prompt(request string) *Prompt {
	if i := slices.IndexFunc(s.Prompts, func(p Prompt) bool { return p.Request == request }); i >= 0 {
		return &s.Prompts[i]
	}
	return nil
}

// Outcome tells the server how a prompt's request ended.
func (s *State) Outcome(p Prompt, outcome beckon.RequestState, why beckon.Why) {
	if p.Request != "" {
		s.Queue(protocol.Event{Type: protocol.EventOutcome, Request: p.Request, Outcome: outcome, Why: why})
	}
}

// Begun notes that a call has started, which is the terminal's doing unless Beckon has just allowed one like it.
func (s *State) Begun(helper, key string) {
	like := func(p Prompt) bool { return p.Helper == helper && p.Key == key }
	if slices.ContainsFunc(s.Prompts, func(p Prompt) bool { return like(p) && !p.Up() }) {
		return
	}
	if i := slices.IndexFunc(s.Prompts, like); i >= 0 {
		s.Prompts[i].Phase = Taken
	}
}

// Ran notes that a call ran, and corrects the outcome if that wasn't Beckon's doing.
func (s *State) Ran(helper, key, result string) {
	p, ok := s.pull(helper, key, Allowed, Taken, Left, Waiting, Denied)
	s.passed(p)
	switch {
	case !ok, p.Phase == Allowed && (p.Result == result || result == ""):
	case p.Kind == beckon.Question:
		s.Outcome(p, beckon.MovedOn, beckon.WhyTerminal)
	default:
		s.Outcome(p, beckon.MovedOn, beckon.WhyTerminalAllowed)
	}
}

// Refused notes that a call is over without having run, and corrects the outcome likewise.
func (s *State) Refused(helper, key string) {
	if p, ok := s.pull(helper, key, Denied, Taken, Left, Waiting, Allowed); ok && p.Phase != Denied {
		s.Outcome(p, beckon.MovedOn, beckon.WhyTerminalDenied)
	}
}

// pull takes out the prompt for a call. Nothing tells identical calls apart, so
// among those it takes the oldest in the first of these phases that has one.
func (s *State) pull(helper, key string, likeliest ...Phase) (Prompt, bool) {
	for _, phase := range likeliest {
		for i, p := range s.Prompts {
			if p.Helper == helper && p.Key == key && p.Phase == phase {
				s.Prompts = slices.Delete(s.Prompts, i, i+1)
				return p, true
			}
		}
	}
	return Prompt{}, false
}

// Drop forgets the prompts that are over, and closes the requests of those that Beckon didn't answer.
func (s *State) Drop(why beckon.Why, over func(Prompt) bool) {
	s.Prompts = slices.DeleteFunc(s.Prompts, func(p Prompt) bool {
		switch {
		case !over(p):
			return false
		case p.Up():
			s.Outcome(p, beckon.MovedOn, why)
		case p.Phase == Taken:
			// Its hook may not have said so yet, and can't once the prompt is gone.
			s.Outcome(p, beckon.MovedOn, beckon.WhyTerminal)
		}
		return true
	})
}

// EndTurn leaves the agent in that state, with only its helpers' prompts, since they outlive a turn.
func (s *State) EndTurn(activity beckon.AgentState) {
	s.Drop(beckon.WhyTurnEnded, func(p Prompt) bool { return p.Helper == "" })
	s.Activity = activity
}
