package command

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func allowCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "allow ID",
		Short: "Allow a request, or pass a guardrail",
		Long:  "Allow a request, or pass a guardrail. `beckon requests ID` shows all that it would do. Only the app approves a plan.",
		Args:  takes(1, 1),

		ValidArgsFunction: openRequests(func(r protocol.Request) bool {
			return r.Complete && r.Kind != beckon.Question && r.Kind != beckon.Plan && r.Kind != beckon.Secret
		}),
	}
	scope := cmd.Flags().String("scope", "once", "once, or session or project to take the rule that the agent offers")
	_ = cmd.RegisterFlagCompletionFunc("scope", cobra.FixedCompletions([]string{"once", "session", "project"}, cobra.ShellCompDirectiveNoFileComp)) // The flag exists.
	return acting(cmd, func(ctx context.Context, a *actor, args []string) error {
		return a.respond(ctx, args[0], "Allowed", protocol.Answer{Decision: beckon.Allow, Scope: beckon.Scope(*scope)})
	})
}

func denyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "deny ID",
		Short: "Deny a request",
		Args:  takes(1, 1),

		ValidArgsFunction: openRequests(func(protocol.Request) bool { return true }),
	}
	feedback := cmd.Flags().String("feedback", "", "what the agent is told")
	return acting(cmd, func(ctx context.Context, a *actor, args []string) error {
		return a.respond(ctx, args[0], "Denied", protocol.Answer{Decision: beckon.Deny, Feedback: *feedback})
	})
}

func answerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "answer ID [PICK...]",
		Short: "Answer a question",
		Long: `Answer a question, with one PICK for each of its parts. A PICK is an option's label or else its number,
from 1; several go with commas between them, and "" is none. ` + "`beckon requests ID`" + ` shows the options.`,
		Example: `  beckon answer ID Postgres
  beckon answer ID 2 1,3
  beckon answer ID --text "Neither: use what is there"`,
		Args: takes(1, many),

		ValidArgsFunction: openRequests(func(r protocol.Request) bool { return r.Kind == beckon.Question }),
	}
	texts := cmd.Flags().StringArray("text", nil, "words of your own, instead of a pick or with it; repeat it for each part")
	return acting(cmd, func(ctx context.Context, a *actor, args []string) error {
		request, err := a.Request(ctx, args[0])
		if err != nil {
			return err
		}
		answer := protocol.Answer{Decision: beckon.Reply}
		// Of a request that is no longer open, the server says what became.
		if request.Call != nil {
			if answer.Answers, err = parseAnswers(request.Call.Questions, args[1:], *texts); err != nil {
				return exitError{exitUsage, fmt.Errorf("%w; see `beckon requests %s`", err, request.ID)}
			}
		}
		return a.respond(ctx, args[0], "Answered", answer)
	})
}

func (a *actor) respond(ctx context.Context, id, done string, answer protocol.Answer) error {
	request, err := a.Respond(ctx, id, answer)
	if err != nil {
		return err
	}
	return a.print(request, func() { a.say("%s %s's request.", done, oneLine(request.Agent)) })
}

func parseAnswers(questions []protocol.Question, picks, texts []string) ([]protocol.Picks, error) {
	if len(questions) == 0 {
		return nil, errors.New("this is no question, so allow or deny it")
	}
	if given := max(len(picks), len(texts)); given != len(questions) {
		return nil, fmt.Errorf("it takes %d answers, one for each part, and got %d", len(questions), given)
	}
	answers := make([]protocol.Picks, len(questions))
	for i, text := range texts {
		answers[i].Text = text
	}
	for i, pick := range picks {
		words := strings.FieldsFunc(pick, func(r rune) bool { return r == ',' })
		// A label may have a comma of its own.
		if findOption(questions[i], pick) >= 0 {
			words = []string{pick}
		}
		for _, word := range words {
			index := findOption(questions[i], word)
			if index < 0 {
				return nil, fmt.Errorf("question %d has no option %q, and words of your own go after --text", i+1, word)
			}
			answers[i].Picks = append(answers[i].Picks, index)
		}
	}
	return answers, nil
}

// findOption tries labels before numbers, since a label may be a number.
func findOption(q protocol.Question, word string) int {
	word = strings.TrimSpace(word)
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		if i := slices.IndexFunc(q.Options, func(o protocol.Option) bool { return same(o.Label, word) }); i >= 0 {
			return i
		}
	}
	if n, err := strconv.Atoi(word); err == nil && n >= 1 && n <= len(q.Options) {
		return n - 1
	}
	return -1
}
