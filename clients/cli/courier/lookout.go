package courier

import (
	"os"
	"time"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/run"
	"github.com/beckon/beckon/shared/beckon"
)

const (
	// steady is how long a hint must hold, with no event meanwhile, to be believed. Hints lag behind events.
	steady = 1500 * time.Millisecond
	// drawing replaces it until a prompt that was left to the terminal has been seen there: it may not be up yet.
	drawing = 10 * time.Second
)

// lookout notices what no hook reports: the death of the agent or of a script that asked, an interrupted turn, and an answer to a prompt that no hook waits on.
type lookout struct {
	terminal adapter.Terminal
	seq      int64
	since    time.Time
	// left counts the prompts that no hook waits on, and undrawn says that none has shown since it last rose.
	left    int
	undrawn bool
}

// believes takes a hint, and reports whether it has held for long enough.
func (l *lookout) believes(s *run.State, terminal adapter.Terminal, now time.Time) bool {
	left := 0
	for _, p := range s.Prompts {
		if p.Phase == run.Left {
			left++
		}
	}
	l.undrawn = (l.undrawn || left > l.left) && left > 0 && terminal != adapter.Prompting
	if terminal != l.terminal || s.Seq != l.seq || left != l.left {
		l.terminal, l.seq, l.left, l.since = terminal, s.Seq, left, now
	}
	if l.undrawn {
		return now.Sub(l.since) >= drawing
	}
	return now.Sub(l.since) >= steady
}

func (l *lookout) look(s *run.State, a adapter.Adapter, now time.Time) {
	if s.Ended {
		return
	}
	if !s.Process.Running() {
		s.End()
		return
	}
	s.Drop(beckon.WhyWithdrawn, func(p run.Prompt) bool { return p.Asker.PID != 0 && !p.Asker.Running() })
	terminal := a.Terminal(s.Session, s.Process, os.Getenv)
	if !l.believes(s, terminal, now) || (terminal != adapter.Idle && terminal != adapter.Busy) {
		return
	}
	for i, p := range s.Prompts {
		if p.Phase == run.Left {
			s.Prompts[i].Phase = run.Taken
		}
	}
	if terminal == adapter.Idle && s.Activity == beckon.Working {
		s.EndTurn(beckon.Idle)
	}
}
