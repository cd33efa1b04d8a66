package sdk

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// Permission is something that the program wants to do. What a person allows is what this shows, so leave nothing out.
type Permission struct {
	Tool    string
	Command string
	// Input is shown as JSON.
	Input any
	// Description is shown as the agent's own words.
	Description string
}

// Approve waits for a person. The error is nil only if they allowed it.
func (a *Agent) Approve(ctx context.Context, p Permission, w ...Waiting) (Decision, error) {
	call := protocol.Call{Kind: beckon.Permission, Tool: p.Tool, Action: protocol.Run, Summary: p.Command, Description: p.Description}
	if p.Input != nil || p.Command == "" {
		input, err := protocol.Encode(p.Input)
		if err != nil {
			return Decision{}, fmt.Errorf("the input can't be shown as JSON: %w", err)
		}
		if call.Action, call.Arguments = protocol.Other, protocol.Arguments(input); p.Input == nil {
			call.Arguments = "{}"
		}
	}
	return a.Request(ctx, call, w...)
}

// ApprovePlan waits for a person in the app. The error is nil only if they approved.
func (a *Agent) ApprovePlan(ctx context.Context, plan string, w ...Waiting) (Decision, error) {
	return a.Request(ctx, protocol.Call{Kind: beckon.Plan, Plan: plan}, w...)
}

// Ask puts a question with up to six options. The person may type words of their own instead, or as well.
func (a *Agent) Ask(ctx context.Context, text string, options []string, w ...Waiting) (Choice, error) {
	question := protocol.Question{Text: text}
	for _, label := range options {
		question.Options = append(question.Options, protocol.Option{Label: label})
	}
	decision, err := a.Request(ctx, protocol.Call{Kind: beckon.Question, Questions: []protocol.Question{question}}, w...)
	if err != nil {
		return Choice{}, err
	}
	return decision.Choices[0], nil
}

// Request raises any request, and waits for it. Ending the context withdraws it.
//
// Anything but an allow or an answer is an error: *DeniedError, *UnansweredError, *Error, ErrUnreachable or the context's.
func (a *Agent) Request(ctx context.Context, call protocol.Call, waiting ...Waiting) (Decision, error) {
	ctx, done := a.within(ctx)
	defer done()
	w, who, over := a.beginWait(waiting)
	defer over()
	ask := protocol.Ask{Agent: who, ID: beckon.NewID(), Seq: a.beginAsking(), Call: call.Fit(a.detail)}
	if w.Timeout != 0 {
		ask.WaitSeconds = max(1, int(math.Ceil(min(w.Timeout, beckon.MaxWait).Seconds())))
	}
	var deadline time.Time
	progress, err := a.client.Await(ctx, Wait{
		Ask: ask, SocketURL: a.Standing().SocketURL,
		Done: func(p protocol.Progress) bool {
			a.hear(p.Standing)
			deadline = time.Now().Add(p.Deadline.Sub(p.Standing.Now))
			return p.State != beckon.Open
		},
		Patience: a.patienceUntil(&deadline),
	})

	var decision Decision
	outcome := protocol.Event{Type: protocol.EventOutcome, Request: ask.ID, Outcome: beckon.MovedOn, Why: beckon.WhyTurnEnded}
	if err == nil {
		decision, err = a.client.Decide(ask, call, progress)
	}
	switch unanswered, _ := errors.AsType[*UnansweredError](err); {
	case unanswered != nil && unanswered.Why == beckon.WhyHookRefused:
		outcome.Outcome, outcome.Why = beckon.Closed, beckon.WhyHookRefused
	case progress.State == beckon.Answered:
		outcome.Outcome, outcome.Why = beckon.Delivered, ""
	}
	events := []protocol.Event{outcome}
	if a.count(&a.asking, -1) == 0 {
		events = append(events, protocol.Event{Type: protocol.EventState, State: beckon.Working})
	}
	a.confirm(events...)
	return decision, err
}

// patienceUntil holds on to an open request until its deadline. Await counts from the first failure since a reply.
func (a *Agent) patienceUntil(deadline *time.Time) func(raised bool) time.Duration {
	var counted time.Time
	var left time.Duration
	return func(raised bool) time.Duration {
		if !raised {
			return a.patience
		}
		if !counted.Equal(*deadline) {
			counted, left = *deadline, time.Until(*deadline)
		}
		return max(left, min(a.patience, briefly))
	}
}

func (a *Agent) beginAsking() (seq int64) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.asking++
	a.seq++
	return a.seq
}
