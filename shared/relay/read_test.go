package relay

import (
	"strings"
	"testing"

	"github.com/beckon/beckon/shared/protocol"
)

func TestTypedWordsAreReadAsAnAnswerOrRefused(t *testing.T) {
	for _, c := range []struct {
		words   string
		options []int
		want    string
	}{
		{" Allow. ", nil, `{"decision":"allow"}`},
		{"allow?", nil, "Type allow alone"},
		{"allowed", nil, "Type allow alone"},
		{"DENY, use staging", nil, `{"decision":"deny","feedback":"use staging"}`},
		{"deny " + strings.Repeat("é", 2000), nil, "2000 characters at most"},
		{"deny", []int{2}, `{"decision":"deny"}`},
		{"deny by default; log it", []int{2}, `[{"text":"deny by default; log it"}]`},
		{"1,3", []int{3}, `[{"picks":[0,2]}]`},
		{"2\n3 replicas", []int{2, 3}, `[{"picks":[1]},{"text":"3 replicas"}]`},
		{"8080", []int{0}, `[{"text":"8080"}]`},
		{"0", []int{2}, "options 1 to 2"},
		{"99999999999999999999", []int{2}, "options 1 to 2"},
		{"1", []int{2, 2}, "There are 2 questions"},
	} {
		answer, err := Read(c.words, c.options)
		got, _ := protocol.Encode(answer)
		if err != nil {
			got = []byte(err.Error())
		}
		if !strings.Contains(string(got), c.want) {
			t.Errorf("%.40q: got %s, want %s", c.words, got, c.want)
		}
	}
}
