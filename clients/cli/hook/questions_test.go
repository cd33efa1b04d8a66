package hook_test

import (
	"slices"
	"syscall"
	"testing"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func TestAQuestionsMarkerClearsHoweverTheQuestionEnds(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*session, *hookRun){
		"answered in the terminal": func(s *session, _ *hookRun) { s.send("post-tool-use.ask-user-question") },
		"cancelled":                func(s *session, hook *hookRun) { s.must(hook.Process.Signal(syscall.SIGTERM)) },
		"the turn ends":            func(s *session, _ *hookRun) { s.send("stop") },
		"the context is cleared":   func(s *session, _ *hookRun) { s.send("session-end.clear") },
		"a restart": func(s *session, _ *hookRun) {
			resumed := s.session()
			resumed.id = s.id
			resumed.send("session-start", object{"source": "resume"})
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newWorld(t).session()
			hook := s.start("permission-request.ask-user-question")
			s.card()
			if agent := s.agentIs(beckon.NeedsYou); agent.Reason != beckon.Question {
				t.Fatalf("it waits for a %s", agent.Reason)
			}
			end(s, hook)
			hook.silent()
			s.cards(0)
			s.until("the marker has gone", func() bool {
				return !slices.ContainsFunc(s.agents(), func(a protocol.Agent) bool { return a.Reason != "" })
			})
		})
	}
}
