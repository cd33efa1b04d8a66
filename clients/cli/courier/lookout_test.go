package courier

import (
	"os"
	"testing"
	"time"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/process"
	"github.com/beckon/beckon/clients/cli/run"
	"github.com/beckon/beckon/shared/beckon"
)

type hinting struct {
	adapter.Adapter
	hint adapter.Terminal
}

func (h hinting) Terminal(string, process.ID, func(string) string) adapter.Terminal { return h.hint }

func TestAPromptLeftToTheTerminalIsGivenTimeToShow(t *testing.T) {
	type stretch struct {
		hint  adapter.Terminal
		lasts time.Duration
		want  beckon.AgentState
	}
	for name, stretches := range map[string][]stretch{
		"drawn late, then answered": {
			{adapter.Idle, 5 * time.Second, beckon.NeedsYou}, {adapter.Prompting, time.Minute, beckon.NeedsYou},
			{adapter.Idle, time.Second, beckon.NeedsYou}, {adapter.Idle, time.Second, beckon.Idle},
		},
		"answered between two looks": {{adapter.Idle, 11 * time.Second, beckon.Idle}},
	} {
		t.Run(name, func(t *testing.T) {
			var l lookout
			s, now := run.State{Activity: beckon.Idle, Prompts: []run.Prompt{{Phase: run.Waiting}}}, time.Now()
			s.Process = process.Find(os.Getpid())
			watch := func(hint adapter.Terminal, lasts time.Duration) {
				for end := now.Add(lasts); now.Before(end); now = now.Add(100 * time.Millisecond) {
					l.look(&s, hinting{hint: hint}, now)
				}
			}
			// A hidden prompt's hook waits on a slow server, and then leaves with no event.
			watch(adapter.Idle, time.Minute)
			s.Prompts[0].Phase = run.Left

			for i, step := range stretches {
				if watch(step.hint, step.lasts); s.Status().State != step.want {
					t.Fatalf("after stretch %d the agent is %s, want %s", i, s.Status().State, step.want)
				}
			}
		})
	}
}
