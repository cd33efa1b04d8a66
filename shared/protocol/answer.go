package protocol

import (
	"slices"
	"strings"

	"github.com/beckon/beckon/shared/beckon"
)

// Answer is what a person says to a request.
type Answer struct {
	ID         string          `json:"id,omitempty" pattern:"^[A-Za-z0-9_-]{8,64}$" doc:"Any id of your own. Sending the same answer again under it is harmless."`
	Decision   beckon.Decision `json:"decision" enum:"allow,deny,answer"`
	Scope      beckon.Scope    `json:"scope,omitempty" enum:"once,session,project" doc:"Once if left out. With no offer named, takes the first rule offered for the scope."`
	Offer      string          `json:"offer,omitempty" maxLength:"32" doc:"The id of one of the call's offers."`
	Everything bool            `json:"everything,omitempty" doc:"With allow: also put the agent in Bypass all."`
	Feedback   string          `json:"feedback,omitempty" maxLength:"2000" doc:"With deny: what the agent gets as the tool's result."`
	Answers    []Picks         `json:"answers,omitempty" maxItems:"4" doc:"With answer: one for each question."`
	Sealed     string          `json:"sealed,omitempty" maxLength:"22000" doc:"With answer, to a secret: the value, encrypted to the request's key. Only the app gives one."`
}

// Picks answers one question.
type Picks struct {
	Picks []int  `json:"picks,omitempty" maxItems:"6" doc:"Indexes of options, from 0."`
	Text  string `json:"text,omitempty" maxLength:"2000"`
}

// ErrIncomplete refuses an Allow for a call that the card doesn't wholly show.
var ErrIncomplete = &beckon.Error{
	Kind: beckon.Refused, Code: "incomplete",
	Message: "This request can't be shown whole, so it can only be denied here. Approve it in the terminal.",
}

// For checks that the answer fits the call, and returns it with its scope and offer spelled out.
// The server does this when an answer is given, and the hook again on the call that it sent.
func (a Answer) For(call Call) (Answer, error) {
	switch {
	case a.Decision != beckon.Deny && a.Feedback != "":
		return a, beckon.BadField("feedback", "goes only with the decision deny")
	case a.Decision != beckon.Reply && len(a.Answers) > 0:
		return a, beckon.BadField("answers", "goes only with the decision answer")
	case a.Decision != beckon.Allow && a.Lasts():
		return a, beckon.BadField("scope", "goes only with the decision allow")
	case a.Everything && (a.Decision != beckon.Allow || call.Kind != beckon.Permission):
		return a, beckon.BadField("everything", "goes only with allowing a permission")
	case a.Sealed != "" && (a.Decision != beckon.Reply || call.Kind != beckon.Secret):
		return a, beckon.BadField("sealed", "goes only with answering a secret")
	case call.Kind == beckon.Secret:
		return a, a.forSecret(call)
	case a.Decision == beckon.Deny:
		return a, nil
	case (call.Kind == beckon.Question) != (a.Decision == beckon.Reply):
		return a, beckon.BadField("decision", "a %s doesn't take %q", call.Kind, a.Decision)
	case a.Decision == beckon.Reply:
		return a, a.answersEach(call.Questions)
	case a.Decision != beckon.Allow:
		return a, beckon.BadField("decision", "must be allow, deny or answer")
	case !call.Complete():
		return a, ErrIncomplete
	case !a.Lasts():
		a.Scope = beckon.Once
		return a, nil
	}
	return a.withOffer(call.Offers)
}

// Lasts reports whether the answer reaches beyond this call.
func (a Answer) Lasts() bool { return a.Offer != "" || (a.Scope != "" && a.Scope != beckon.Once) }

func (a Answer) withOffer(offers []Offer) (Answer, error) {
	i := slices.IndexFunc(offers, func(o Offer) bool {
		if a.Offer == "" {
			return o.Kind == "rule" && o.Scope == a.Scope
		}
		return o.ID == a.Offer && (a.Scope == "" || a.Scope == o.Scope)
	})
	if i < 0 {
		return a, beckon.BadField("scope", "this request offers no such lasting answer; see its call's offers")
	}
	a.Offer, a.Scope = offers[i].ID, offers[i].Scope
	return a, nil
}

func (a Answer) answersEach(questions []Question) error {
	if len(a.Answers) != len(questions) {
		return beckon.BadField("answers", "there are %d questions and %d answers", len(questions), len(a.Answers))
	}
	for i, q := range questions {
		picks := slices.Sorted(slices.Values(a.Answers[i].Picks))
		switch n := len(picks); {
		case n == 0 && strings.TrimSpace(a.Answers[i].Text) == "":
			return beckon.BadField("answers", "question %d has no pick and no text", i+1)
		case n > 1 && !q.Multiple:
			return beckon.BadField("answers", "question %d takes one pick", i+1)
		case n > 0 && (picks[0] < 0 || picks[n-1] >= len(q.Options)):
			return beckon.BadField("answers", "question %d has options 0 to %d", i+1, len(q.Options)-1)
		case len(slices.Compact(picks)) != n:
			return beckon.BadField("answers", "question %d has the same pick twice", i+1)
		}
	}
	return nil
}
