package hook_test

import (
	"syscall"
	"testing"

	"github.com/beckon/beckon/shared/beckon"
)

func TestNoInTheTerminalClosesTheCardAndEndsTheTurn(t *testing.T) {
	s := newWorld(t).session()
	hook := s.start(asks)
	card := s.card()
	s.must(hook.Process.Signal(syscall.SIGTERM))
	hook.silent()
	s.ends(card, beckon.MovedOn, beckon.WhyTerminal)
	s.agentIs(beckon.Idle)
}

func TestYesInTheTerminalClosesTheCardBeforeTheCommandEnds(t *testing.T) {
	s := newWorld(t).session()
	s.shows("waiting")
	hook := s.start(asks)
	card := s.card()
	s.shows("busy")
	hook.silent()
	s.ends(card, beckon.MovedOn, beckon.WhyTerminal)
	s.agentIs(beckon.Working)
	s.send("post-tool-use.bash")
	s.ends(card, beckon.MovedOn, beckon.WhyTerminalAllowed)
}

func TestLaterEventsCloseTheCard(t *testing.T) {
	s := newWorld(t).session()
	for _, c := range []struct {
		event string
		why   beckon.Why
	}{
		{"post-tool-use.bash", beckon.WhyTerminalAllowed}, {"post-tool-batch", beckon.WhyTerminalDenied},
		{"stop", beckon.WhyTurnEnded}, {"user-prompt-submit", beckon.WhyTurnEnded}, {"session-end", beckon.WhyAgentGone},
	} {
		hook := s.start(asks)
		card := s.card()
		s.send(c.event)
		hook.silent()
		s.ends(card, beckon.MovedOn, c.why)
	}
}

func TestAnAnswerThatLostToTheTerminalIsCorrected(t *testing.T) {
	s := newWorld(t).session()
	for _, c := range []struct {
		request string
		answer  object
		then    string
		why     beckon.Why
	}{
		{asks, deny, "post-tool-use.bash", beckon.WhyTerminalAllowed},
		{"permission-request.bash-rule-suggestion", allow, "post-tool-batch.denied", beckon.WhyTerminalDenied},
		{
			"permission-request.ask-user-question", object{"decision": "answer", "answers": []object{{"picks": []int{1}}, {"text": "None"}}},
			"post-tool-use.ask-user-question", beckon.WhyTerminal,
		},
	} {
		hook := s.start(c.request)
		card := s.card()
		s.answer(card, c.answer)
		hook.prints(`"behavior"`)
		s.ends(card, beckon.Delivered, "")
		s.send(c.then)
		s.ends(card, beckon.MovedOn, c.why)
	}
}

func TestACallThatEndsClosesOnlyItsOwnCard(t *testing.T) {
	s := newWorld(t).session()
	first := s.start(asks)
	firstCard := s.card()
	twin := s.start(asks)
	twinCard := s.cards(2)[1]
	s.answer(twinCard, allow)
	twin.prints(allowed)

	s.send("post-tool-use.bash")
	s.send("post-tool-use.bash", running("something else"))
	s.send("post-tool-use.bash", object{"agent_id": "helper", "agent_type": "Explore"})
	s.send("subagent-stop")
	s.send("user-prompt-submit.subagent-finished")
	s.ends(twinCard, beckon.Delivered, "")
	s.answer(firstCard, deny)
	first.prints(denied)
}

func TestASubagentsHiddenPromptIsHeldOnlyWhileTheRunnerIsElsewhere(t *testing.T) {
	s := newWorld(t).session()
	const subagentAsks = "permission-request.subagent-bash"
	away := func(away bool) { s.owner.Post(s.workspace+"/presence", object{"away": away}).Want(204) }
	s.send(subagentAsks)

	away(true)
	hook := s.start(subagentAsks)
	card := s.card()
	if card.Call.Subagent != "general-purpose" {
		t.Fatalf("the card is %+v", card.Call)
	}
	s.send("stop.background-agent")
	s.answer(card, allow)
	hook.prints(allowed)

	hook = s.start(subagentAsks)
	card = s.card()
	s.cut()
	hook.silent()
	s.mend()
	s.ends(card, beckon.MovedOn, beckon.WhyHandedOver)

	hook = s.start(subagentAsks)
	card = s.card()
	away(false)
	s.Advance(2 * beckon.UsingApp)
	hook.silent()
	s.ends(card, beckon.MovedOn, beckon.WhyHandedOver)
}

func TestAnInterruptedTurnBecomesIdle(t *testing.T) {
	s := newWorld(t).session()
	s.configure("off", "summary")
	s.shows("waiting")
	s.send(asks)
	s.agentIs(beckon.NeedsYou)
	s.shows("idle")
	s.agentIs(beckon.Idle)
}
