package codex

import (
	"encoding/json"
	"strings"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

type question struct{ raced }

type asked struct {
	ID, Header, Question string
	IsSecret             bool
	Options              []protocol.Option
}

// answers is the tool's result.
type answers struct {
	ByID map[string]given `json:"answers"`
}

type given struct {
	Answers []string `json:"answers"`
}

func (a answers) digest() string { return beckon.DeriveID(string(encode(a))) }

func (question) Kind() beckon.RequestKind { return beckon.Question }

// asked returns none if they can't be read or answered, or if one is for a secret, which leaves them to the terminal.
func (q question) asked() []asked {
	var params struct{ Questions []asked }
	if json.Unmarshal(q.params, &params) != nil {
		return nil
	}
	seen := map[string]bool{}
	for _, one := range params.Questions {
		if one.IsSecret || seen[one.ID] {
			return nil
		}
		seen[one.ID] = true
	}
	return params.Questions
}

func (q question) Describe(project.Place) protocol.Call {
	call := protocol.Call{Kind: beckon.Question, Subagent: q.subagent}
	for _, one := range q.asked() {
		call.Questions = append(call.Questions, protocol.Question{Header: one.Header, Text: one.Question, Options: one.Options})
	}
	return call
}

// Reply spells the answer as the terminal does: the label, then any words as a note.
func (q question) Reply(_ project.Place, answer protocol.Answer) (adapter.Output, string) {
	result := answers{map[string]given{}}
	for i, one := range q.asked() {
		words, text := []string{}, answer.Feedback
		if answer.Decision == beckon.Reply {
			words, text = []string{"None of the above"}, answer.Answers[i].Text
			for _, pick := range answer.Answers[i].Picks {
				words[0] = one.Options[pick].Label
			}
		}
		if text = strings.TrimSpace(text); text != "" {
			words = append(words, "user_note: "+text)
		}
		result.ByID[one.ID] = given{words}
	}
	return adapter.Output{Send: func() error { return q.respond(result) }}, result.digest()
}
