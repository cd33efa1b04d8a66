package requests

import (
	"cmp"
	"context"
	"sync"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/channel"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/service/settle"
	"github.com/beckon/beckon/shared/store"
)

// Answer is the one path by which a request is answered, whatever the channel.
//
// Its transaction writes the request, its content's deletion and the audit entry, and no item that
// other answers share. It need not hold the gates' records: the grant is checked again at collection.
func (s Service) Answer(ctx context.Context, caller access.Caller, id string, answer protocol.Answer) (protocol.Request, error) {
	answer.ID = cmp.Or(answer.ID, beckon.NewID())
	return store.Retry(ctx, func() (view protocol.Request, err error) {
		v, t, err := s.EnterRequest(ctx, caller, id, access.Answerers)
		if err != nil {
			return view, err
		}
		r, c := t.Request, s.Change(v.Scene, t)
		if err := v.May(beckon.Answering(r.Kind), t); err != nil {
			return view, err
		}
		repeated := r.Answer != nil && r.Answer.ID == answer.ID && r.Answer.Grant.MemberID == v.Actor.ID && r.Answer.Decision == answer.Decision
		if repeated {
			c.Tell(r)
		} else if err := give(ctx, v, c, answer); err != nil {
			return view, err
		}
		ring := s.RingLater(ctx, v.ID, r.AgentID)
		if err := c.Commit(ctx); err != nil {
			return view, err
		}
		var group sync.WaitGroup
		group.Go(ring)
		c.Publish(ctx)
		group.Wait()
		if !repeated {
			s.Metrics.Answered(ctx, v.Now.Sub(r.CreatedAt))
		}
		return v.RequestView(ctx, v.Actor, t)
	})
}

var (
	errPlanNeedsApp  = beckon.Errorf(beckon.Refused, "plan_needs_app", "A plan is approved only in the app or the terminal. From here it can only be refused.")
	errDraftNeedsApp = beckon.Errorf(beckon.Refused, errPlanNeedsApp.Code, "A draft is approved only in the app. From here it can only be refused.")
	errMasked        = beckon.Errorf(beckon.Refused, protocol.ErrIncomplete.Code, "Part of this request is masked or cut here, so it can only be denied. Open it in Beckon.")
	errErased        = beckon.Errorf(beckon.Conflict, string(beckon.Closed), "This request's content has been erased. Answer it in the terminal.")
)

func give(ctx context.Context, v *access.Visit, c *settle.Change, answer protocol.Answer) error {
	t, r := c.Target, c.Target.Request
	if state, why := r.StateAt(t, v.Now); state != beckon.Open {
		return noLongerOpen(r, state, why)
	}
	if store.Content(v.ID, r).In(v.Unit) == nil {
		// It closed between the two reads, and reading again tells how.
		return store.ErrConflict
	}
	call, err := v.Call(ctx, t)
	if call == nil {
		return cmp.Or(err, error(errErased))
	}
	switch {
	case answer.Decision == beckon.Allow && answer.Lasts() && v.Actor.ID != r.RunnerID:
		return beckon.Errorf(beckon.Refused, "only_runner", "Only %s, who runs this agent, can give an answer that lasts. You can allow it once.", t.RunnerName())
	case answer.Decision == beckon.Allow && r.Kind == beckon.Plan && v.Actor.Via != beckon.ViaApp:
		if call.Script {
			return errDraftNeedsApp
		}
		return errPlanNeedsApp
	case answer.Decision != beckon.Deny && !sawAll(v.Actor, call):
		return errMasked
	case answer.Decision != beckon.Deny && r.Kind == beckon.Secret && v.Actor.Via != beckon.ViaApp:
		return beckon.Errorf(beckon.Refused, "secret_needs_app", "A secret is given only in the app, which encrypts it. From here it can only be refused.")
	}
	if answer, err = answer.For(*call); err != nil {
		return err
	}
	if answer.Everything {
		if err := cmp.Or(v.Actor.MayLoosen(t), allowEverything(v, c)); err != nil {
			return err
		}
	}
	r.State = beckon.Answered
	r.Answer = &beckon.Answer{ID: answer.ID, Decision: answer.Decision, Scope: answer.Scope, At: v.Now, Grant: v.Actor.Grant(t)}
	if r.Answer.Words, err = c.Seal(ctx, access.WordsLabel(v.ID, r), answer); err != nil {
		return err
	}
	if r.Kept, err = c.Seal(ctx, access.KeptLabel(v.ID, r), call.Kept(answer.Answers)); err != nil {
		return err
	}
	c.SaveRequest(r, beckon.Open)
	entry := v.Audit("request." + string(answer.Decision)).About(t)
	entry.SubjectID, entry.Subject, entry.Detail = r.ID, protocol.KindName(r.Kind, call.Script), string(answer.Scope)
	entry.WaitedMS = max(1, v.Now.Sub(r.CreatedAt).Milliseconds())
	return nil
}

// sawAll reports whether the place that the actor answers from showed as much of the call as the app's card does.
func sawAll(a beckon.Actor, call *protocol.Call) bool {
	if a.Via == beckon.ViaPush {
		_, whole := channel.Glance(call)
		return whole
	}
	return a.Speaker == nil || a.Speaker.SawAll
}

// noLongerOpen tells the loser of a race who won, or what else became of the request.
func noLongerOpen(r *beckon.Request, state beckon.RequestState, why beckon.Why) error {
	switch {
	case state == beckon.Answered || state == beckon.Delivered:
		return beckon.Errorf(beckon.Conflict, "already_answered", "%s has already answered this.", r.Answer.Grant.Name)
	case state == beckon.Expired:
		return beckon.Errorf(beckon.Conflict, string(state), "This request has expired. The agent's own prompt has taken over.")
	case state == beckon.MovedOn:
		return beckon.Errorf(beckon.Conflict, string(state), "The agent has moved on: it no longer waits for this.")
	case why == beckon.WhyChatsOff:
		return beckon.Errorf(beckon.Conflict, string(state), "This request was closed when Agent chats was switched off.")
	}
	return beckon.Errorf(beckon.Conflict, string(state), "This request was closed, and can be answered only in the terminal.")
}

// AskAgain has the hook that outwaited an expired request raise a fresh one.
func (s Service) AskAgain(ctx context.Context, caller access.Caller, id string) (protocol.Request, error) {
	return store.Retry(ctx, func() (view protocol.Request, err error) {
		v, t, err := s.EnterRequest(ctx, caller, id, access.PeopleAndScripts)
		if err != nil {
			return view, err
		}
		r, c := t.Request, s.Change(v.Scene, t)
		if err := v.May(beckon.Answering(r.Kind), t); err != nil {
			return view, err
		}
		if !r.Again && !r.MayAskAgain(t, v.Now) {
			return view, beckon.Errorf(beckon.Conflict, "cannot_ask_again", "Only an expired request whose prompt is still up can be asked again.")
		}
		if !r.Again {
			c.CatchUp(r)
			r.Again = true
			c.SaveRequest(r, r.State)
			v.Audit("request.ask_again").About(t).SubjectID = r.ID
		}
		c.Ring()
		if err := c.Apply(ctx); err != nil {
			return view, err
		}
		return v.RequestView(ctx, v.Actor, t)
	})
}
