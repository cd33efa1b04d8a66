package courier

import (
	"os"
	"time"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/run"
	"github.com/beckon/beckon/shared/beckon"
)

// steady is how long a hint must hold, with no event meanwhile, to be believed. Hints lag behind events.
const steady = 1500 * time.Millisecond

// lookout notices what no hook reports: the death of the agent or of a script that asked, an interrupted turn, and an answer to a prompt that no hook waits on.
type lookout struct {
	terminal adapter.Terminal
	seq      int64
	since    time.Time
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
	if terminal != l.terminal || s.Seq != l.seq {
		*l = lookout{terminal, s.Seq, now}
	}
	if now.Sub(l.since) < steady || (terminal != adapter.Idle && terminal != adapter.Busy) {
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
