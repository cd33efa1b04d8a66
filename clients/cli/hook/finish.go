package hook

import (
	"context"
	"errors"
	"reflect"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/clients/cli/handover"
	"github.com/beckon/beckon/clients/cli/run"
	sdk "github.com/beckon/beckon/clients/sdk/go"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// finish gives the agent its answer, if there is one that may count, and tells the server how things went.
func (a *asking) finish(signalled context.Context, progress protocol.Progress, err error) error {
	var out adapter.Output
	var result string
	if err == nil && progress.State == beckon.Answered {
		if err = a.check(&progress); err == nil {
			out, result = a.event.Request.Reply(a.place, *progress.Answer)
		}
	}
	// Printing is under the folder's lock, so no later event about this call can be recorded ahead of it.
	recordErr := a.folder.Update(func(s *run.State) {
		prompt := s.Prompt(a.ask.ID)
		if prompt != nil && progress.Automatic && signalled.Err() == nil {
			if a.tries > 1 {
				// An earlier try may yet arrive, when no rule answers it.
				s.Outcome(*prompt, beckon.MovedOn, beckon.WhyWithdrawn)
			}
			// No request was raised, so there is no answer to confirm, and the server never showed the agent as waiting.
			prompt.Request, prompt.Prefix, a.raised = "", "", false
			if s.Seq == a.ask.Seq {
				s.Reported = a.before
			}
		}
		switch {
		case prompt == nil:
		case signalled.Err() != nil:
			s.Drop(beckon.WhyTerminal, func(p run.Prompt) bool { return p.Request == a.ask.ID })
			// With no helper's name on it, that No also ended the turn, and no event will say so.
			if a.event.Helper == "" {
				s.Activity = beckon.Idle
			}
		case errors.Is(err, errTerminalFirst), prompt.Phase == run.Taken, a.watch.promptGone(a.terminal()):
			prompt.Phase = run.Taken
			s.Outcome(*prompt, beckon.MovedOn, beckon.WhyTerminal)
		case err == nil && progress.State == beckon.Answered:
			if err = a.print(out); err != nil {
				a.leave(s, prompt, err)
				break
			}
			prompt.Phase, prompt.Result = run.Allowed, result
			if progress.Answer.Decision == beckon.Deny {
				prompt.Phase = run.Denied
			}
			if progress.Answer.Offer == adapter.PrefixOffer {
				s.Granted = append(s.Granted, a.ruled.prefix)
			}
			s.Outcome(*prompt, beckon.Delivered, "")
		case err == nil && progress.State == beckon.Expired && a.ask.Lingers:
			// The server would go on offering to ask again, with no hook left to do it.
			a.leave(s, prompt, nil)
		case err == nil && progress.State != beckon.Open:
			prompt.Phase = run.Left
		default:
			a.leave(s, prompt, err)
		}
	})
	if signalled.Err() != nil || errors.Is(err, errTerminalFirst) || errors.Is(err, errOver) {
		err = nil
	}
	return errors.Join(err, recordErr, a.folder.CallCourier())
}

// leave gives the prompt up to the terminal while the server may still think that this hook waits.
func (a *asking) leave(s *run.State, prompt *run.Prompt, cause error) {
	prompt.Phase = run.Left
	switch {
	case errors.Is(cause, errSwitchedOff):
		s.Outcome(*prompt, beckon.Closed, beckon.WhyComputerOff)
	case errors.Is(cause, errRefused):
		s.Outcome(*prompt, beckon.Closed, beckon.WhyHookRefused)
	case errors.Is(cause, errOver):
		s.Outcome(*prompt, beckon.MovedOn, beckon.WhyAgentGone)
	case !a.raised && a.tries == 1 && sdk.Final(cause):
		// Beckon refused it, so there is nothing to close. After more tries, an earlier one may have got through, or may yet.
		prompt.Request = ""
	default:
		s.Outcome(*prompt, beckon.MovedOn, beckon.WhyHandedOver)
	}
	if !a.raised {
		// The state was to travel with the request.
		s.Reported = run.Status{}
	}
}

// check holds an answer to this computer's own setting and to the call that was sent, whatever the server made of them.
func (a *asking) check(progress *protocol.Progress) error {
	if progress.Answer == nil || progress.By == nil {
		return refused("it is empty")
	}
	admitted, own := handover.Admits(config.Load(), *progress.By)
	answer, err := progress.Answer.For(a.ask.Call)
	switch {
	case !admitted:
		return refused("this computer's setting doesn't admit who gave it")
	case progress.Automatic:
		return a.checkAutomatic(*progress.Answer)
	case err != nil:
		return refused("it doesn't fit the request")
	case answer.Lasts() && !own:
		return refused("only the runner gives lasting answers")
	case answer.Decision == beckon.Allow && !reflect.DeepEqual(a.call, a.event.Request.Describe(a.place)):
		return refused("a file or link has changed since the card was made")
	}
	progress.Answer = &answer
	return nil
}
