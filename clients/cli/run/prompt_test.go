package run

import (
	"slices"
	"testing"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func TestACallThatBeganAndWasInterruptedClosesItsRequest(t *testing.T) {
	s := State{Life: "life", Prompts: []Prompt{{Request: "request", Key: "key", Phase: Waiting}}}
	s.Begun("", "key")
	s.EndTurn(beckon.Idle)
	if len(s.queued) != 1 || !slices.ContainsFunc(s.queued[0].Events, func(e protocol.Event) bool {
		return e.Request == "request" && e.Outcome == beckon.MovedOn && e.Why == beckon.WhyTerminal
	}) {
		t.Errorf("it queued %+v", s.queued)
	}
}
