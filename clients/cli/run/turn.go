package run

import (
	"os"

	"github.com/beckon/beckon/shared/beckon"
)

// callsFile has a byte for each call that counts towards the cap. Adding one costs far less than saving the state.
const callsFile = "calls"

// maxFailing bounds how many different calls' failures are remembered.
const maxFailing = 200

// Turn is what modes and guardrails count between one instruction and the next. It holds no content.
type Turn struct {
	// Failures counts, by key, how often in a row a call has failed.
	Failures map[string]int `json:"failures,omitempty"`
	Planned  bool           `json:"planned,omitempty"`
}

// BeginTurn starts the counts afresh.
func (s *State) BeginTurn() { s.Turn, s.recount = Turn{}, true }

// CountCall adds one to Calls.
func (f Folder) CountCall() error {
	file, err := os.OpenFile(f.path(callsFile), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = file.WriteString(".")
	return err
}

// Calls returns how many were counted since the turn began, or since a person last let the agent continue.
func (f Folder) Calls() int {
	info, err := os.Stat(f.path(callsFile))
	if err != nil {
		return 0
	}
	return int(info.Size())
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
		s.recount = true
		delete(s.Turn.Failures, p.Key)
	}
	if p.Prefix != "" {
		if s.Allowed == nil {
			s.Allowed = map[string]int{}
		}
		s.Allowed[p.Prefix]++
	}
}
