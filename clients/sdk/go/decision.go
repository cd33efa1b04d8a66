package sdk

import (
	"fmt"
	"strings"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// Decision is a yes: an allow, or a question's answers.
type Decision struct {
	By protocol.Sender
	// Answer is as it came, with its scope and offer spelled out.
	Answer protocol.Answer
	// Choices has one entry for each question.
	Choices []Choice
}

// Choice answers one question.
type Choice struct {
	// Picks are indexes of options, and Labels their words as the program gave them.
	Picks  []int
	Labels []string
	// Text is what the person typed.
	Text string
}

// DeniedError is a person's no.
type DeniedError struct {
	By       protocol.Sender
	Feedback string
}

func (e *DeniedError) Error() string {
	return strings.TrimSuffix(fmt.Sprintf("%s said no: %s", e.By.SafeName(), e.Feedback), ": ")
}

// UnansweredError is a wait that ended with no answer that counts: it expired, was closed, or was moved on from.
type UnansweredError struct {
	State beckon.RequestState
	Why   beckon.Why
}

func (e *UnansweredError) Error() string {
	if e.State == beckon.Expired {
		return "nobody answered in time"
	}
	return fmt.Sprintf("the request ended with no answer: %s (%s)", e.State, e.Why)
}

// Decide reads how a request ended, and checks its answer against what was asked and who was to answer.
// The call is the one that the ask's was fitted from. An answer that fails is closed, for the reason hook_refused.
func (c *Client) Decide(ask protocol.Ask, call protocol.Call, p protocol.Progress) (Decision, error) {
	if p.State != beckon.Answered {
		return Decision{}, &UnansweredError{p.State, p.Why}
	}
	refused := &UnansweredError{beckon.Closed, beckon.WhyHookRefused}
	if p.Answer == nil || p.By == nil || !c.admits(ask.Agent, *p.By) {
		return Decision{}, refused
	}
	d := Decision{By: *p.By}
	var err error
	if d.Answer, err = p.Answer.For(ask.Call); err != nil {
		return Decision{}, refused
	}
	if d.Answer.Decision == beckon.Deny {
		return Decision{}, &DeniedError{d.By, d.Answer.Feedback}
	}
	for i, answer := range d.Answer.Answers {
		choice := Choice{Picks: answer.Picks, Text: answer.Text}
		for _, pick := range answer.Picks {
			choice.Labels = append(choice.Labels, call.Questions[i].Options[pick].Label)
		}
		d.Choices = append(d.Choices, choice)
	}
	return d, nil
}

// admits goes by the member that the key names, and not by the server's word that this is the runner.
func (c *Client) admits(who protocol.Identity, by protocol.Sender) bool {
	key, err := beckon.ParseKey(c.key)
	return who.Remote == beckon.RemoteTeam || (err == nil && by.MemberID == key.MemberID)
}
