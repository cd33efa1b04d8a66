package opencode

import (
	"encoding/json"
	"fmt"
	"net/url"
	"strings"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

type question struct{ p payload }

func (question) Kind() beckon.RequestKind { return beckon.Question }
func (question) HidesPrompt() bool        { return false }

// asked returns none, which leaves them to the terminal, if they can't be read or one takes no free text.
// Such a question is OpenCode's own, and it reads anything but "No" as a yes to leaving plan mode.
func (q question) asked() (questions []protocol.Question) {
	var request struct {
		Questions []struct {
			Question, Header string
			Multiple         bool
			Custom           *bool
			Options          []protocol.Option
		}
	}
	if json.Unmarshal(q.p.Request, &request) != nil {
		return nil
	}
	for _, one := range request.Questions {
		if one.Custom != nil && !*one.Custom {
			return nil
		}
		questions = append(questions, protocol.Question{Header: one.Header, Text: one.Question, Multiple: one.Multiple, Options: one.Options})
	}
	return questions
}

func (q question) Describe(project.Place) protocol.Call {
	return protocol.Call{Kind: beckon.Question, Subagent: q.p.Helper, Questions: q.asked()}
}

func (q question) Reply(_ project.Place, answer protocol.Answer) (adapter.Output, string) {
	path := "/question/" + url.PathEscape(q.p.ID)
	if answer.Decision == beckon.Deny {
		return order{Post: path + "/reject"}.output(), ""
	}
	var answers [][]string
	for i, one := range q.asked() {
		var words []string
		for _, pick := range answer.Answers[i].Picks {
			words = append(words, one.Options[pick].Label)
		}
		if text := strings.TrimSpace(answer.Answers[i].Text); text != "" {
			words = append(words, text)
		}
		answers = append(answers, words)
	}
	return order{Post: path + "/reply", Body: map[string]any{"answers": answers}}.output(), digest(answers)
}

func digest(answers [][]string) string { return beckon.DeriveID(fmt.Sprintf("%q", answers)) }
