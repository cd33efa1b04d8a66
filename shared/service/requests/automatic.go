package requests

import (
	"context"
	"slices"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/rules"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/service/settle"
	"github.com/beckon/beckon/shared/store"
)

const emailRefused = "Beckon refused this call: it would send the account's email address to the network, which needs a person's decision, and nobody is being asked."

// ruling is an automatic answer, and in whose name it is given.
type ruling struct {
	answer protocol.Answer
	by     beckon.Actor
	source string
}

// answerByRule answers at once if a mode or an allow list does. Nothing is stored but the audit
// entry and a count, and no timer starts. It returns nil if a person must be asked.
func (s Service) answerByRule(ctx context.Context, c *settle.Change, ask protocol.Ask) (*protocol.Progress, error) {
	t, agent := c.Target, c.Target.Agent
	if accepted := t.Accepts() == nil; !accepted || ask.Judgement == nil {
		return nil, nil
	}
	r, err := rule(ctx, c, ask.Call.Within(t.Workspace.MaxDetail), *ask.Judgement)
	if r == nil || err != nil {
		return nil, err
	}
	if agent.Automatic.Last != ask.ID {
		entry := s.AsActor(c.Scene, r.by).Audit("request." + string(r.answer.Decision)).About(t)
		entry.SubjectID, entry.Subject, entry.Detail = ask.ID, string(ask.Call.Kind), r.source
		if err := c.CountAutomatic(ctx, ask.ID, r.answer.Decision); err != nil {
			return nil, err
		}
	}
	r.answer.ID = ask.ID
	return &protocol.Progress{
		Standing: c.Standing(ask.Agent), State: beckon.Answered, Deadline: c.Now,
		Answer: &r.answer, By: new(c.Sender(r.by.Grant(t))), Automatic: true,
	}, c.Apply(ctx)
}

func rule(ctx context.Context, c *settle.Change, call protocol.Call, j protocol.Judgement) (*ruling, error) {
	t, agent := c.Target, c.Target.Agent
	if j.SendsEmail && call.Kind == beckon.Permission && (t.Mode() == beckon.ModeBypass || agent.Unattended) {
		by := beckon.Setter{}.Actor(t.Runner, c.Now)
		return &ruling{protocol.Answer{Decision: beckon.Deny, Feedback: emailRefused}, by, "account email"}, nil
	}
	if !rules.Automatic(call, j) {
		return nil, nil
	}
	allow := protocol.Answer{Decision: beckon.Allow, Scope: beckon.Once}
	if rules.RunsInMode(t.Mode(), call, j) {
		if by, ok, err := entitled(ctx, c, agent.ModeBy); ok || err != nil {
			return &ruling{allow, by, "mode " + string(t.Mode())}, err
		}
	}
	var lists []beckon.AllowList
	var rulings []*ruling
	for _, own := range []struct {
		list   beckon.AllowList
		setter beckon.Setter
		source string
	}{{agent.Allow, agent.AllowBy, "the agent's allow list"}, {t.Project.Allow, t.Project.AllowBy, "the project's allow list"}} {
		if own.list.IsEmpty() {
			continue
		}
		by, ok, err := entitled(ctx, c, own.setter)
		if err != nil {
			return nil, err
		}
		if ok {
			lists, rulings = append(lists, own.list), append(rulings, &ruling{allow, by, own.source})
		}
	}
	if matched := rules.RunsByLists(lists, call, j); len(matched) > 0 {
		// Where both lists have a part in it, the answer is in the name of the project's setter, who may not be the runner.
		return rulings[slices.Max(matched)], nil
	}
	return nil, nil
}

// entitled returns a rule's setter, if they could give this answer themselves and haven't been demoted since.
func entitled(ctx context.Context, c *settle.Change, setter beckon.Setter) (beckon.Actor, bool, error) {
	member, err := store.Member(c.ID, setter.MemberID).Get(ctx, c.Unit)
	actor := setter.Actor(member, c.Now)
	return actor, setter.Stands(member) && actor.May(beckon.Act, c.Target, c.Now) == nil, err
}

// allowEverything puts the agent in Bypass all, along with an Allow.
func allowEverything(v *access.Visit, c *settle.Change) error {
	if v.Actor.Via != beckon.ViaApp {
		return beckon.Errorf(beckon.Refused, "mode_needs_app", "A mode is changed only in the app.")
	}
	return c.SetMode(v, beckon.ModeBypass)
}
