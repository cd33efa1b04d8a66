package claudecode

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// request is a PermissionRequest event, which questions and plans raise too.
type request struct {
	toolCall
	suggestions json.RawMessage
	subagent    string
	// prefix, if set, is offered as a rule for the session.
	prefix string
}

func newRequest(p payload, subagent string) request {
	return request{toolCall: p.toolCall, suggestions: p.Suggestions, subagent: subagent}
}

func (r request) Kind() beckon.RequestKind {
	switch r.Tool {
	case questionTool:
		return beckon.Question
	case planTool:
		return beckon.Plan
	}
	return beckon.Permission
}

func (r request) Offering(prefix string) adapter.Request {
	r.prefix = prefix
	return r
}

// HidesPrompt holds for a subagent in the background, and the event doesn't say which kind this is.
func (r request) HidesPrompt() bool { return r.subagent != "" }

func (r request) Describe(place project.Place) protocol.Call {
	d := describer{adapter.Card{Call: protocol.Call{Kind: r.Kind(), Subagent: r.subagent}, Place: place}, adapter.FieldsOf(r.Input)}
	switch d.Kind {
	case beckon.Question:
		d.Questions = questionsIn(d.input["questions"])
	case beckon.Plan:
		d.Plan = d.text("plan")
		d.input.Skip("planFilePath")
		// It grants permissions along with the plan, which the card doesn't show.
		if string(d.input["allowedPrompts"]) == "[]" {
			d.input.Skip("allowedPrompts")
		}
		d.done()
	default:
		d.permission(r.toolCall)
		for _, o := range r.offers(place) {
			d.Offers = append(d.Offers, o.Offer)
		}
	}
	return d.Call
}

func (r request) Reply(place project.Place, answer protocol.Answer) (out adapter.Output, result string) {
	if answer.Decision == beckon.Deny {
		return decide(object{"behavior": "deny", "message": r.refusal(answer)}), ""
	}
	decision := object{"behavior": "allow"}
	// An allow counts for a question or a plan only if it comes with the input.
	switch r.Kind() {
	case beckon.Question:
		input := answered(adapter.FieldsOf(r.Input), answer.Answers)
		decision["updatedInput"], result = input, digest(input["answers"])
	case beckon.Plan:
		decision["updatedInput"] = r.Input
	default:
		for _, o := range r.offers(place) {
			if o.ID == answer.Offer {
				decision["updatedPermissions"] = []update{o.update}
			}
		}
	}
	return decide(decision), result
}

func (r request) refusal(answer protocol.Answer) string {
	usual := map[beckon.RequestKind]string{
		beckon.Question: "The user chose not to answer.",
		beckon.Plan:     "The user didn't approve this plan. Keep planning.",
	}
	return cmp.Or(strings.TrimSpace(answer.Feedback), usual[r.Kind()], adapter.Denial(answer))
}
