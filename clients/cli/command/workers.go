package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/beckon/beckon/clients/cli/script"
	"github.com/beckon/beckon/shared/protocol"
)

func workersCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "workers [WORKER ANSWER]",
		Short: "List or answer the questions of the workers that this agent started",
		Long: `For an agent: list or answer the questions of the workers that it started with BECKON_WORKER=NAME.
WORKER is that name, or the question's id. ANSWER is an option's label, or else words of your own.
The worker is told that no person answered. Drafts, ports and secrets are for people alone.`,
	}
	cmd.SetFlagErrorFunc(misuse)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) != 0 && len(args) != 2 {
			return misuse(cmd, fmt.Errorf("it takes no arguments or two, and got %d", len(args)))
		}
		open, err := script.WorkerQuestions()
		if err != nil {
			return exitError{exitRefused, err}
		}
		if len(args) == 2 {
			return answerWorker(newConsole(cmd), open, args[0], args[1])
		}
		listWorkers(newConsole(cmd), open)
		return nil
	}
	return cmd
}

func listWorkers(c console, open []script.WorkerQuestion) {
	if len(open) == 0 {
		c.say("No worker is waiting.")
	}
	for _, q := range open {
		c.say("%s asks (%s):\n  | %s", q.Worker, q.Request, strings.ReplaceAll(q.Question.Text, "\n", "\n  | "))
		for _, option := range q.Question.Options {
			c.say("  - %s", oneLine(option.Label))
		}
	}
}

func answerWorker(c console, open []script.WorkerQuestion, worker, answer string) error {
	open = slices.DeleteFunc(open, func(q script.WorkerQuestion) bool { return q.Worker != worker && q.Request != worker })
	switch len(open) {
	case 0:
		return exitError{exitUnknown, fmt.Errorf("no worker %q of this agent's is waiting", worker)}
	case 1:
	default:
		return exitError{exitUsage, fmt.Errorf("%s has %d questions, so give an id from `beckon workers`", worker, len(open))}
	}
	picks := protocol.Picks{Text: answer}
	if i := findOption(open[0].Question, answer); i >= 0 {
		picks = protocol.Picks{Picks: []int{i}}
	}
	if err := open[0].Answer(picks); err != nil {
		return scriptFailure(err)
	}
	c.say("Handed to %s.", open[0].Worker)
	return nil
}
