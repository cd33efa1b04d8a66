package relay

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/channel"
	"github.com/beckon/beckon/shared/chatapp"
	"github.com/beckon/beckon/shared/protocol"
)

const addressMark = "[account email]"

// worded reports whether describe spells out this kind of request. Any other gets a link.
func worded(kind beckon.RequestKind) bool {
	return kind == beckon.Permission || kind == beckon.Guardrail || kind == beckon.Question || kind == beckon.Plan
}

// word returns an open request as a message, and whether that shows all of it.
func word(card channel.Card, room func(string) int, addresses ...string) (m chatapp.Message, whole bool) {
	call := card.Call
	text := describe(call)
	// Masking comes first, since half a secret has no shape.
	masked, _ := protocol.Mask(text)
	for _, address := range addresses {
		if address != "" {
			masked = regexp.MustCompile("(?i)"+regexp.QuoteMeta(address)).ReplaceAllLiteralString(masked, addressMark)
		}
	}
	m = chatapp.Message{Title: heading(card), Body: protocol.Prose(masked, room(masked)), Note: timeLeft(card), Link: card.URL}
	whole = m.Body == text
	deny := chatapp.Button{Label: "Deny", Word: denyWord}
	switch {
	case call.Kind == beckon.Plan && call.Script:
		m.Note += " A draft is approved only in Beckon."
		m.Buttons, m.Prompt = []chatapp.Button{deny}, "To refuse, type deny and any feedback."
	case call.Kind == beckon.Plan:
		m.Note += " A plan is approved only in Beckon or the terminal."
		m.Buttons, m.Prompt = []chatapp.Button{{Label: "Keep planning", Word: denyWord}}, "To keep planning, type deny and any feedback."
	case call.Kind != beckon.Question && !call.Complete():
		m.Note += " This can't be shown whole, so approve it in the terminal."
		m.Buttons, m.Prompt = []chatapp.Button{deny}, "To refuse, type deny and any feedback."
	case !whole:
		m.Note += " Part of this is masked or cut here, so only Beckon or the terminal can accept it."
		m.Buttons, m.Prompt = []chatapp.Button{deny}, "To refuse, type deny."
	case call.Kind == beckon.Question:
		m.Buttons, m.Prompt = choices(call.Questions)
	default:
		m.Buttons, m.Prompt = []chatapp.Button{{Label: "Allow once", Word: allowWord}, deny}, "Type allow, or deny and any feedback."
	}
	return m, whole
}

func heading(card channel.Card) string {
	return protocol.Masked(card.Project+": "+channel.Title(card.Agent, card.Kind), 200)
}

func timeLeft(card channel.Card) string {
	left := fmt.Sprintf("%d min left.", max(1, card.Left.Round(time.Minute)/time.Minute))
	if card.Reminder {
		return "Still waiting: " + left
	}
	return left
}

func choices(questions []protocol.Question) (buttons []chatapp.Button, prompt string) {
	switch {
	case len(questions) != 1:
		return nil, "Type an answer to each question, with ; between them: numbers, or your own words."
	case len(questions[0].Options) == 0:
		return nil, "Type your answer."
	case questions[0].Multiple:
		return nil, "Type the numbers, such as 1, 2, or your own words."
	}
	for i, option := range questions[0].Options {
		number := strconv.Itoa(i + 1)
		buttons = append(buttons, chatapp.Button{Label: number + ". " + option.Label, Word: number})
	}
	return buttons, "Type a number, or your own words."
}

// describe spells out every part of a call that bears on what it does.
func describe(call *protocol.Call) string {
	outside := map[bool]string{true: "Outside the project"}
	lines := slices.Concat(
		[]string{labelled("Subagent: ", call.Subagent), labelled("Guardrail: ", call.Guardrail), call.Tool, call.Summary, outside[call.Outside]},
		call.Notes, []string{call.Arguments, call.Title, call.Plan},
	)
	for _, change := range call.Changes {
		lines = append(lines, change.Kind+" "+change.Path, labelled("Moved to ", change.MovedTo), outside[change.Outside])
		if change.Replacements > 0 {
			lines = append(lines, fmt.Sprintf("In %d places", change.Replacements))
		}
		lines = append(lines, change.Diff)
	}
	for _, q := range call.Questions {
		lines = append(lines, q.Header, q.Text)
		for i, option := range q.Options {
			lines = append(lines, fmt.Sprintf("  %d. %s%s", i+1, option.Label, labelled(" - ", option.Description)), option.Preview)
		}
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

func labelled(label, text string) string {
	if text == "" {
		return ""
	}
	return label + text
}
