package simulation

import (
	"net/http"

	"github.com/anishathalye/porcupine"

	"github.com/beckon/beckon/shared/beckon"
)

// The models say what one request and one message may do, as if each call took effect at one moment between its start
// and its end. Deadlines and gates end either at moments that clocks disagree on, so the models learn of such an end
// from the first call that has written it down, and rules_test.go holds the gates to account.

type requestState struct {
	answer given
	over   bool
}

// requestMayBe returns the states that a request may be in after the step: none if the step is impossible.
func requestMayBe(r requestState, s step) []any {
	open := r == requestState{}
	switch {
	case s.verb == answers && worked(s):
		return when(open || r.answer == s.answer, requestState{s.answer, r.over})
	case s.code == "already_answered":
		return when(r.answer != given{} && r.answer != s.answer, r)
	// A try that has written can still be refused, if it runs again and finds a gate shut.
	case s.verb == answers && open && (inDoubt(s.status) || s.status == http.StatusForbidden):
		return []any{r, requestState{answer: s.answer}}
	case !worked(s):
		return []any{r}
	case s.verb == reports:
		return []any{requestState{r.answer, true}}
	case s.state.Pending():
		return when(!r.over && r.answer == s.answer, r)
	case s.verb == sees:
		return when(r.answer == s.answer, r)
	}
	return when(s.state != beckon.Delivered || r.answer != given{}, requestState{r.answer, true})
}

func messageMayBe(m beckon.MessageState, s step) []any {
	switch {
	case s.verb == claims:
		return when(m == beckon.Waiting || m == beckon.Claimed, beckon.Claimed)
	case s.verb == confirms && worked(s):
		return when(m == beckon.Claimed || m == beckon.Handed, beckon.Handed)
	case s.verb == takesBack && worked(s):
		return when(m == beckon.Waiting || m == beckon.TakenBack, beckon.TakenBack)
	// A claim that failed may have taken it, and names no message.
	case s.code == "already_delivered" && m == beckon.Waiting:
		return []any{beckon.Claimed}
	case s.code == "already_delivered":
		return when(m != beckon.TakenBack, m)
	}
	return []any{m}
}

func when(possible bool, state any) []any {
	if possible {
		return []any{state}
	}
	return nil
}

// isLinearizable reports whether the story's steps can be put in an order that the model and their times both allow.
func isLinearizable[State comparable](s *story, first State, mayBe func(State, step) []any) bool {
	model := porcupine.NondeterministicModel{
		Init:  func() []any { return []any{first} },
		Step:  func(state, input, _ any) []any { return mayBe(state.(State), input.(step)) },
		Equal: func(a, b any) bool { return a == b },
	}
	var operations []porcupine.Operation
	for _, step := range s.steps {
		// A push has no known start, so it would fit almost anywhere, and only slow the search.
		if step.began > 0 {
			operations = append(operations, porcupine.Operation{Input: step, Call: step.began, Return: step.ended})
		}
	}
	return porcupine.CheckOperations(model.ToModel(), operations)
}
