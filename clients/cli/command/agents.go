package command

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func agentsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "agents", Short: "List the open agents", Args: takes(0, 0), ValidArgsFunction: cobra.NoFileCompletions}
	return acting(cmd, func(ctx context.Context, a *actor, _ []string) error {
		agents, err := a.Agents(ctx)
		if err != nil {
			return err
		}
		slices.SortFunc(agents, func(x, y protocol.Agent) int { return strings.Compare(x.Name, y.Name) })
		return a.print(protocol.List[protocol.Agent]{Items: agents}, func() {
			rows := [][]string{{"ID", "NAME", "STATE", "KIND", "PROJECT", "RUNNER"}}
			for _, agent := range agents {
				rows = append(rows, []string{agent.ID, agent.Name, string(agent.State), agent.Kind, agent.Project, agent.Runner})
			}
			a.table(rows)
		})
	})
}

func sayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "say AGENT TEXT",
		Short: "Message an agent",
		Long:  "Message an agent, by its name or id. If TEXT is -, it is read from standard input.",
		Args:  takes(2, many),

		ValidArgsFunction: completing(agentNames),
	}
	return acting(cmd, func(ctx context.Context, a *actor, args []string) error {
		text := strings.Join(args[1:], " ")
		if text == "-" {
			// Whatever is longer than this is over the limit for a message, which the server then names.
			piped, err := io.ReadAll(io.LimitReader(a.in, beckon.MaxReplyBytes))
			if err != nil {
				return fmt.Errorf("the text can't be read: %w", err)
			}
			text = strings.TrimRight(string(piped), "\r\n")
		}
		agent, err := a.Agent(ctx, args[0])
		if err != nil {
			return err
		}
		entry, err := a.Say(ctx, agent.ID, text)
		if err != nil {
			return err
		}
		return a.print(entry, func() { a.say("Queued for %s.", oneLine(agent.Name)) })
	})
}

func agentNames(ctx context.Context, a *actor) (offers [][2]string, _ error) {
	agents, err := a.Agents(ctx)
	for _, agent := range agents {
		if plainWords(agent.Name) != agent.Name || strings.Contains(agent.Name, " ") {
			offers = append(offers, [2]string{agent.ID, agent.Name})
		} else {
			offers = append(offers, [2]string{agent.Name, agent.Project})
		}
	}
	return offers, err
}
