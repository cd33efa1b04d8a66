package hook

import (
	"errors"
	"fmt"
	"slices"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/run"
	sdk "github.com/beckon/beckon/clients/sdk/go"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/rules"
)

// offerAfter is how often a person allows a harmless prefix before the card offers its rule.
const offerAfter = 3

// ruled is what the mode and the guardrails make of a prompt.
type ruled struct {
	// judgement is nil if the adapter gave none.
	judgement *protocol.Judgement
	// forced says that Beckon would ask again, whatever rule the agent stored. runs says that the mode should answer.
	forced, runs bool
	prefix       string
}

// judge looks at a prompt as the gate looked at its call.
func (a *asking) judge(s *run.State, prompt *run.Prompt) {
	if a.event.Use == nil || prompt.Kind != beckon.Permission {
		return
	}
	use, mode := a.event.Use(a.place), s.Mode(a.config)
	if why := a.guardrail(run.RulesOf(a.config, s.Project.Ref).Guardrails, s.Turn, use); why != "" {
		a.guarded = why
	}
	if a.guarded != "" {
		prompt.Kind = beckon.Guardrail
		return
	}
	a.ruled = ruled{judgement: &use.Judgement, forced: rules.ModeAsks(mode, use.Judgement), runs: rules.ModeRuns(mode, use.Judgement)}
	if use.Shell && !use.AlwaysAsk && !use.SendsEmail {
		prompt.Prefix = rules.HarmlessPrefix(use.Command)
	}
	if offerer, ok := a.event.Request.(adapter.PrefixOfferer); ok && s.Allowed[prompt.Prefix] >= offerAfter {
		a.event.Request, a.ruled.prefix = offerer.Offering(prompt.Prefix), prompt.Prefix
	}
}

// shown returns the call as its card should have it.
func (a *asking) shown() protocol.Call {
	call := a.call
	if a.guarded != "" {
		call.Kind, call.Guardrail = beckon.Guardrail, a.guarded
	}
	if a.ruled.forced {
		call.Offers = slices.DeleteFunc(slices.Clone(call.Offers), func(o protocol.Offer) bool { return o.ID != adapter.PrefixOffer })
	}
	return call
}

// checkAutomatic stands in for a person's look at the card: the call must be one that a rule may allow, by this computer's own judgement.
func (a *asking) checkAutomatic(answer protocol.Answer) error {
	switch {
	case answer.Decision == beckon.Deny && !answer.Lasts():
		return nil
	case answer.Decision != beckon.Allow, answer.Lasts(), answer.Everything:
		return refused("a rule only allows or denies one call")
	case a.ruled.judgement == nil, a.ask.Call.Kind != beckon.Permission:
		return refused("no rule answers this kind of request")
	}
	// The reply may have brought new guardrails, and a link may have changed.
	state, err := a.folder.Read()
	if err != nil {
		return errOver
	}
	switch use := a.event.Use(a.place); {
	case use.AlwaysAsk, use.SendsEmail, use.Judgement != *a.ruled.judgement:
		return refused("this call needs a person")
	case stopping(run.RulesOf(a.config, state.Project.Ref).Guardrails, use) != "":
		return refused("a guardrail matches")
	}
	return nil
}

// allowedWhileHeld reports whether the agent asks about a call that was allowed a moment ago. Each allow counts once.
func (a *asking) allowedWhileHeld() (allowed bool) {
	if !a.event.RepeatsHeld {
		return false
	}
	key := a.event.Calls[0].Key()
	err := a.folder.Update(func(s *run.State) {
		i := slices.IndexFunc(s.Prompts, func(p run.Prompt) bool {
			return p.Held && p.Phase == run.Allowed && p.Helper == a.event.Helper && p.Key == key
		})
		if allowed = i >= 0; allowed {
			s.Prompts[i].Held = false
		}
	})
	return allowed && err == nil
}

// refuseUnanswered denies a call that must not be left to the agent: nobody is at its terminal, or it would simply run.
func (a *asking) refuseUnanswered(progress protocol.Progress, cause error) error {
	held := a.event.Type == adapter.Calling
	if a.printed || (!a.unattended && (!held || a.guarded == "")) {
		return nil
	}
	reason := "Beckon refused this call: it needs a person's approval, and " + unanswered(a.config.Remote, progress, cause) + "."
	if a.guarded != "" {
		reason += " A guardrail stopped it: " + a.guarded + "."
	}
	key, waits := a.event.Calls[0].Key(), false
	err := a.folder.Update(func(s *run.State) {
		i := slices.IndexFunc(s.Prompts, func(p run.Prompt) bool { return p.Phase == run.Left && p.Helper == a.event.Helper && p.Key == key })
		if waits = i >= 0; waits {
			s.Prompts[i].Phase = run.Denied
		}
	})
	switch {
	case held:
		return errors.Join(err, a.print(a.event.Refuse(reason)))
	case waits, err != nil:
		out, _ := a.event.Request.Reply(a.place, protocol.Answer{Decision: beckon.Deny, Feedback: reason})
		return errors.Join(err, a.print(out))
	}
	return nil
}

func unanswered(remote beckon.Remote, progress protocol.Progress, cause error) string {
	switch refusal := sdk.AsError(cause); {
	case !remote.AllowsAnswers(), errors.Is(cause, errSwitchedOff):
		return "this computer takes no answers (BECKON_REMOTE is off)"
	case errors.Is(cause, sdk.ErrUnreachable):
		return "the server can't be reached"
	case refusal != nil:
		return fmt.Sprintf("the server didn't take the request (%s)", protocol.Line(refusal.Message, beckon.MaxSummaryChars))
	case cause == nil && progress.State == beckon.Expired:
		return "nobody answered in time"
	}
	return "its request ended with no answer"
}
