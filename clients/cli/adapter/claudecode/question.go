package claudecode

import (
	"encoding/json"
	"strings"

	"github.com/beckon/beckon/shared/protocol"
)

// questionsIn returns none if they can't be read or answered, which leaves them to the terminal.
func questionsIn(raw json.RawMessage) []protocol.Question {
	var asked []struct {
		Question, Header string
		MultiSelect      bool
		Options          []protocol.Option
	}
	if json.Unmarshal(raw, &asked) != nil {
		return nil
	}
	var questions []protocol.Question
	seen := map[string]bool{}
	for _, q := range asked {
		// Answers go by the question's text.
		if seen[q.Question] {
			return nil
		}
		seen[q.Question] = true
		questions = append(questions, protocol.Question{Header: q.Header, Text: q.Question, Multiple: q.MultiSelect, Options: q.Options})
	}
	return questions
}

// answered returns the input as the terminal would pass it on, with the agent's own labels, uncut.
func answered(input map[string]json.RawMessage, picks []protocol.Picks) map[string]json.RawMessage {
	answers, annotations := object{}, object{}
	for i, q := range questionsIn(input["questions"]) {
		text := strings.TrimSpace(picks[i].Text)
		switch {
		case q.Multiple:
			answers[q.Text] = list(q.Options, picks[i].Picks, text)
		case len(picks[i].Picks) == 0:
			answers[q.Text] = text
		default:
			option := q.Options[picks[i].Picks[0]]
			answers[q.Text] = option.Label
			if option.Preview != "" || text != "" {
				annotations[q.Text] = annotation{option.Preview, text}
			}
		}
	}
	// Both are replaced: the model could have filled them in itself, and they would be read as the person's.
	input["answers"], input["annotations"] = encode(answers), encode(annotations)
	return input
}

type annotation struct {
	Preview string `json:"preview,omitempty"`
	Notes   string `json:"notes,omitempty"`
}

func list(options []protocol.Option, picks []int, text string) string {
	var items []string
	for _, pick := range picks {
		items = append(items, options[pick].Label)
	}
	if text != "" {
		items = append(items, text)
	}
	for i, item := range items {
		if strings.Contains(item, ", ") || strings.Contains(item, `"`) {
			items[i] = string(encode(item))
		}
	}
	return strings.Join(items, ", ")
}
