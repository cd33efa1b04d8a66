package command

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func requestsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "requests [ID]",
		Short: "List the open requests, or show one whole",
		Args:  takes(0, 1),

		ValidArgsFunction: openRequests(func(protocol.Request) bool { return true }),
	}
	only := cmd.Flags().String("agent", "", "list only this agent's, by its name or id")
	_ = cmd.RegisterFlagCompletionFunc("agent", completing(agentNames)) // The flag exists.
	return acting(cmd, func(ctx context.Context, a *actor, args []string) error {
		if len(args) == 1 {
			request, err := a.Request(ctx, args[0])
			if err != nil {
				return err
			}
			return a.print(request, func() { a.showRequest(request) })
		}
		requests, err := a.Requests(ctx)
		if err != nil {
			return err
		}
		if cmd.Flags().Changed("agent") {
			agent, err := a.Agent(ctx, *only)
			if err != nil {
				return err
			}
			requests = slices.DeleteFunc(requests, func(r protocol.Request) bool { return r.AgentID != agent.ID })
		}
		slices.SortFunc(requests, func(x, y protocol.Request) int { return x.CreatedAt.Compare(y.CreatedAt) })
		return a.print(protocol.List[protocol.Request]{Items: requests}, func() {
			rows := [][]string{{"ID", "AGENT", "PROJECT", "KIND", "UNTIL", "SUMMARY"}}
			for _, r := range requests {
				rows = append(rows, []string{r.ID, r.Agent, r.Project, kindOf(r), r.Deadline.Local().Format(time.TimeOnly), caveat(r) + r.Summary})
			}
			a.table(rows)
		})
	})
}

func kindOf(r protocol.Request) string {
	return protocol.KindName(r.Kind, r.Call != nil && r.Call.Script || r.Kept != nil && r.Kept.Script)
}

// caveat warns when the summary is less than what an allow would allow.
func caveat(r protocol.Request) string {
	switch c := r.Call; {
	case !r.Complete:
		return "[incomplete] "
	case c == nil || r.Kind == beckon.Question || r.Kind == beckon.Port:
		return ""
	case c.Summary != r.Summary || len(c.Notes) > 0 || !slices.Contains([]protocol.Action{protocol.Run, protocol.Read, protocol.Fetch, protocol.Search}, c.Action):
		return "[more] "
	}
	return ""
}

func openRequests(keep func(protocol.Request) bool) cobra.CompletionFunc {
	return completing(func(ctx context.Context, a *actor) (offers [][2]string, _ error) {
		requests, err := a.Requests(ctx)
		for _, r := range requests {
			if keep(r) {
				offers = append(offers, [2]string{r.ID, r.Agent + ", " + r.Summary})
			}
		}
		return offers, err
	})
}

// showRequest sets the agent's text behind a bar, so that none of it can pass for a line of Beckon's.
func (c console) showRequest(r protocol.Request) {
	c.say("%s", oneLine(fmt.Sprintf("A %s request from %s in %s: %s", kindOf(r), r.Agent, r.Project, r.State)))
	part := func(name, text string) {
		if text != "" {
			c.say("\n%s\n  | %s", oneLine(name), strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n  | "))
		}
	}
	if r.Answer != nil {
		part("Answer", fmt.Sprintf("%s, by %s", r.Answer.Decision, r.Answer.By))
	}
	call := cmp.Or(r.Call, &protocol.Call{})
	part("Guardrail", call.Guardrail)
	part("Tool", call.Tool)
	if call.Outside {
		part("Summary (outside the project)", call.Summary)
	} else {
		part("Summary", call.Summary)
	}
	part("Notes", strings.Join(call.Notes, "\n"))
	part("In the agent's words", call.Description)
	part("Arguments", call.Arguments)
	for _, change := range call.Changes {
		path := change.Path
		if change.MovedTo != "" {
			path += " → " + change.MovedTo
		}
		part("File to "+change.Kind, path+"\n"+change.Diff)
	}
	if call.Title != "" || call.Port != nil || call.Secret != nil {
		part("Asks", call.Headline())
	}
	if secret := call.Secret; secret != nil {
		part("For", secret.File+secret.Command)
	}
	part(map[bool]string{false: "Plan", true: "Draft"}[call.Script], call.Plan)
	for i, q := range call.Questions {
		text := q.Text
		for n, option := range q.Options {
			text += strings.TrimSuffix(fmt.Sprintf("\n%d. %s: %s", n+1, oneLine(option.Label), oneLine(option.Description)), ": ")
		}
		part(fmt.Sprint("Question ", i+1, map[bool]string{true: " (pick any)"}[q.Multiple]), text)
	}
	if !call.Complete() {
		c.say("\n%s", protocol.ErrIncomplete.Message)
	}
}
