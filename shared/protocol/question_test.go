package protocol_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func TestASummarisedQuestionHasNoCodeAndNoDescriptions(t *testing.T) {
	call := protocol.Call{Kind: beckon.Question, Questions: []protocol.Question{{
		Text:    "Keep this?\n```go\nsecret()\n```\n" + strings.Repeat("語", 300),
		Options: []protocol.Option{{Label: strings.Repeat("😀", 100), Description: "Why", Preview: "keep()"}},
	}}}
	if full := call.Fit(beckon.DetailFull); !reflect.DeepEqual(full.Questions, call.Questions) {
		t.Errorf("in full it is %+v", full.Questions)
	}
	q := call.Fit(beckon.DetailSummary).Questions[0]
	if !strings.HasPrefix(q.Text, "Keep this? 語") || utf8.RuneCountInString(q.Text) != 200 {
		t.Errorf("its text is %q", q.Text)
	}
	if option := q.Options[0]; utf8.RuneCountInString(option.Label) != 80 || option.Description+option.Preview != "" {
		t.Errorf("its option is %+v", option)
	}
}

func TestOnlyUpToFourQuestionsOfUpToSixOptionsAreShown(t *testing.T) {
	for _, c := range []struct {
		questions, options int
		text               string
		shown              bool
	}{{4, 6, "Which?", true}, {5, 1, "Which?", false}, {1, 7, "Which?", false}, {1, 0, "Which?", false}, {0, 1, "Which?", false}, {1, 1, " ", false}} {
		q := protocol.Question{Text: c.text, Options: slices.Repeat([]protocol.Option{{Label: "This"}}, c.options)}
		call := protocol.Call{Kind: beckon.Question, Questions: slices.Repeat([]protocol.Question{q}, c.questions)}
		if got := call.Fit(beckon.DetailFull).Showable(); got != c.shown {
			t.Errorf("%+v: shown is %v", c, got)
		}
	}
}
