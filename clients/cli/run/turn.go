package run

import "github.com/beckon/beckon/shared/beckon"

// maxFailing bounds how many different calls' failures are remembered.
const maxFailing = 200

// Turn is what modes and guardrails count between one instruction and the next. It holds no content.
type Turn struct {
	// Calls is counted only under a cap, and since a person last let the agent continue.
	Calls int `json:"calls,omitempty"`
	// Failures counts, by key, how often in a row a call has failed.
	Failures map[string]int `json:"failures,omitempty"`
	Planned  bool           `json:"planned,omitempty"`
}

// Fail notes that a call failed.
func (t *Turn) Fail(key string) {
	if t.Failures == nil || (len(t.Failures) >= maxFailing && t.Failures[key] == 0) {
		t.Failures = map[string]int{}
	}
	t.Failures[key]++
}

// passed notes that a person let a call run.
func (s *State) passed(p Prompt) {
	if p.Kind == beckon.Guardrail {
		s.Turn.Calls = 0
		delete(s.Turn.Failures, p.Key)
	}
	if p.Prefix != "" {
		if s.Allowed == nil {
			s.Allowed = map[string]int{}
		}
		s.Allowed[p.Prefix]++
	}
}
