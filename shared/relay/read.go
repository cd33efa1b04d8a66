package relay

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

const (
	allowWord = "allow"
	denyWord  = "deny"
	maxChars  = 2000
)

func unclear(format string, args ...any) error {
	return beckon.Errorf(beckon.Invalid, "invalid", "Nothing was answered. "+format, args...)
}

// Read returns the answer in a button's word or a typed reply. Options counts those of each question, if the request has any.
func Read(words string, options []int) (protocol.Answer, error) {
	words = strings.TrimSpace(words)
	rest := strings.TrimLeftFunc(words, unicode.IsLetter)
	first := strings.ToLower(strings.TrimSuffix(words, rest))
	rest = strings.TrimLeft(rest, " \n:,.!")
	switch {
	case utf8.RuneCountInString(words) > maxChars:
		return protocol.Answer{}, unclear("An answer has %d characters at most.", maxChars)
	case first == denyWord && (rest == "" || len(options) == 0):
		return protocol.Answer{Decision: beckon.Deny, Feedback: rest}, nil
	case len(options) > 0:
		return readPicks(words, options)
	case first == allowWord && rest == "":
		return protocol.Answer{Decision: beckon.Allow}, nil
	}
	return protocol.Answer{}, unclear("Type allow alone, or deny and any feedback.")
}

// LooksLikeAnswer reports whether the words would allow, deny or pick options, if they were a reply.
func LooksLikeAnswer(words string) bool {
	_, err := Read(words, nil)
	return err == nil || strings.Trim(words, "0123456789,; ") == ""
}

func readPicks(words string, options []int) (protocol.Answer, error) {
	answer, parts := protocol.Answer{Decision: beckon.Reply}, []string{words}
	if len(options) > 1 {
		parts = strings.FieldsFunc(words, func(r rune) bool { return r == ';' || r == '\n' })
	}
	if len(parts) != len(options) {
		return answer, unclear("There are %d questions: answer each, with ; between them.", len(options))
	}
	for i, part := range parts {
		if options[i] == 0 || strings.Trim(part, "0123456789, ") != "" {
			answer.Answers = append(answer.Answers, protocol.Picks{Text: strings.TrimSpace(part)})
			continue
		}
		var picks protocol.Picks
		for number := range strings.FieldsSeq(strings.ReplaceAll(part, ",", " ")) {
			n, _ := strconv.Atoi(number)
			if n < 1 || n > options[i] {
				return answer, unclear("Question %d has options 1 to %d.", i+1, options[i])
			}
			picks.Picks = append(picks.Picks, n-1)
		}
		answer.Answers = append(answer.Answers, picks)
	}
	return answer, nil
}
