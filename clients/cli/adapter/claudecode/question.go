package claudecode

import (
	"encoding/json"
	"slices"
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
		var parts []string
		for _, pick := range slices.Sorted(slices.Values(picks[i].Picks)) {
			parts = append(parts, q.Options[pick].Label)
			if preview := q.Options[pick].Preview; preview != "" && !q.Multiple {
				annotations[q.Text] = object{"preview": preview}
			}
		}
		if text := strings.TrimSpace(picks[i].Text); text != "" {
			parts = append(parts, text)
		}
		for j, part := range parts {
			if (q.Multiple || len(parts) > 1) && (strings.Contains(part, ", ") || strings.Contains(part, `"`)) {
				parts[j] = string(encode(part))
			}
		}
		answers[q.Text] = strings.Join(parts, ", ")
	}
	input["answers"] = encode(answers)
	// The model could have filled these in itself, and they would be read as the person's.
	delete(input, "annotations")
	if len(annotations) > 0 {
		input["annotations"] = encode(annotations)
	}
	return input
}
