package run

import (
	"os"
	"testing"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func TestAChangeThatIsCutShortHasItsEventsSentOnlyIfItsStateWasSaved(t *testing.T) {
	// A folder in the way stops a change where a kill might: just before the state is written, or just after.
	for obstacle, saved := range map[string]bool{"next": false, outboxDir + "/000000000101": true} {
		f := For(t.TempDir(), "claude-code", "session")
		must := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		must(f.Enter(func(s *State) { s.Begin(Agent{}) }))
		must(f.Update(func(s *State) { s.Seq = 100 }))
		must(os.Mkdir(f.path(obstacle), 0o700))
		if f.Update(func(s *State) { s.Outcome(Prompt{Request: "request"}, beckon.Delivered, "") }) == nil {
			t.Fatalf("%s stopped nothing", obstacle)
		}
		must(os.Remove(f.path(obstacle)))

		must(f.Update(func(*State) {}))
		batch, err := f.NextBatch()
		must(err)
		sent := len(batch.Events) > 0 && batch.Events[len(batch.Events)-1].Type == protocol.EventOutcome
		if sent != saved {
			t.Errorf("stopped by %s, the outbox has %+v", obstacle, batch.Events)
		}
	}
}
