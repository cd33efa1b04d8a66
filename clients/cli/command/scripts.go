package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strconv"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/clients/cli/mcpserver"
	"github.com/beckon/beckon/clients/cli/script"
	"github.com/beckon/beckon/clients/cli/secret"
	sdk "github.com/beckon/beckon/clients/sdk/go"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

const scriptHelp = `

The card is in the chat of the agent that this runs under, or else in one of its own.

Exit codes: 0 yes, 1 failed, 2 bad arguments, 3 refused by a gate or by this computer's setting,
5 no answer in time, 6 the server can't be reached, 7 the person said no.`

func askCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ask TEXT",
		Short: "Ask a person a question, and print the answer",
		Long:  "Ask a person a question, and print the answer: the option that they picked, then any words of their own.",
		Example: `  beckon ask "Which region?" --option eu-west-1 --option us-east-1
  beckon ask "What shall the release be called?"
  beckon ask "Open this pull request?" --draft pr.md && gh pr create --body-file pr.md`,
		Args: takes(1, 1),
	}
	options := cmd.Flags().StringArray("option", nil, "a choice; repeat it for up to 6")
	draft := cmd.Flags().String("draft", "", "a `file` to show whole, for approval; - is standard input")
	asJSON := cmd.Flags().Bool("json", false, "print the answer and who gave it as JSON")
	return scripting(cmd, func(ctx context.Context, args []string, w script.Waiting) (err error) {
		var reply script.Reply
		switch {
		case !cmd.Flags().Changed("draft"):
			reply, err = script.Ask(ctx, args[0], *options, w)
		case len(*options) > 0:
			return script.InputError("a draft is approved or sent back, and takes no --option")
		default:
			text, readErr := readDraft(cmd, *draft)
			if readErr != nil {
				return script.InputError(readErr.Error())
			}
			reply.Option = "approved"
			reply.By, err = script.Approve(ctx, args[0], text, w)
		}
		if err != nil {
			return err
		}
		if reply.Spawner {
			console{out: cmd.ErrOrStderr()}.say("The agent that started this worker answered, and no person did.")
		}
		return (&actor{console: newConsole(cmd), json: *asJSON}).print(reply, func() { newConsole(cmd).say("%s", reply) })
	})
}

// readDraft stops where even a file of nothing but CRLFs would be too long to show.
func readDraft(cmd *cobra.Command, path string) (string, error) {
	in := cmd.InOrStdin()
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		defer file.Close()
		in = file
	}
	text, err := io.ReadAll(io.LimitReader(in, 3*beckon.MaxFullBytes))
	return string(text), err
}

func portCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "port NUMBER --reason TEXT",
		Short:   "Ask a person whether a network port may be opened",
		Long:    "Ask a person whether a network port may be opened. It opens nothing itself: act on the exit code.",
		Example: `  beckon port 5432 --direction out --reason "Run the migration on staging" && open-the-firewall 5432`,
		Args:    takes(1, 1),
	}
	direction := cmd.Flags().String("direction", "in", "in to take connections on the port, or out to make them to it")
	reason := cmd.Flags().String("reason", "", "why it is needed")
	return scripting(cmd, func(ctx context.Context, args []string, w script.Waiting) error {
		number, _ := strconv.Atoi(args[0]) // What is no number is out of range.
		by, err := script.Port(ctx, protocol.Port{Number: number, Direction: *direction}, *reason, w)
		if err == nil {
			newConsole(cmd).say("Allowed by %s.", by)
		}
		return err
	})
}

func secretCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "secret NAME --reason TEXT (--file PATH | -- COMMAND...)",
		Short: "Ask a person for a secret, for a new file or a command's environment",
		Long: `Ask a person for a secret. Their browser encrypts it to this process, and it is never printed.
It goes to a new file that only you can read, or to a command as the variable NAME.
That command's output has the value masked, and its exit code becomes this one's.`,
		Example: `  beckon secret NPM_TOKEN --reason "Publish 2.1.0" -- npm publish
  beckon secret DEPLOY_KEY --reason "Deploy to staging" --file deploy.key`,
		Args: takes(1, many),
	}
	file := cmd.Flags().String("file", "", "the `path` of a file that doesn't exist yet")
	reason := cmd.Flags().String("reason", "", "why it is needed")
	return scripting(cmd, func(ctx context.Context, args []string, w script.Waiting) error {
		name, command := args[0], args[1:]
		switch {
		case (*file == "") == (len(command) == 0), len(command) > 0 && cmd.ArgsLenAtDash() != 1:
			return script.InputError("after the name, give either --file PATH or -- COMMAND")
		case *file != "":
			by, err := secret.ToFile(ctx, name, *reason, *file, w)
			if err == nil {
				newConsole(cmd).say("%s gave %s, and it is in %s.", by, name, *file)
			}
			return err
		}
		wait, err := secret.ToChild(ctx, name, *reason, command, cmd.OutOrStdout(), cmd.ErrOrStderr(), w)
		if err != nil {
			return err
		}
		err = wait()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() > 0 {
			return exitError{exit.ExitCode(), errReported}
		}
		return err
	})
}

func mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Offer ask, port and secret as tools (an MCP server that an agent starts)",
		Args:  takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := interruptible(cmd)
			defer stop()
			if err := mcpserver.Serve(ctx, version(), scriptFailure); ctx.Err() == nil {
				return err
			}
			return nil
		},
	}
}

// interruptible lets a signal withdraw a request, where it would otherwise leave a card that nobody waits on.
func interruptible(cmd *cobra.Command) (context.Context, func()) {
	return signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

// scripting completes a command that waits for a person with --timeout and the exit codes.
func scripting(cmd *cobra.Command, run func(ctx context.Context, args []string, w script.Waiting) error) *cobra.Command {
	timeout := cmd.Flags().Duration("timeout", 0, "how long to wait, such as 90s or 10m (an hour at most, and by default)")
	cmd.Long += scriptHelp
	cmd.SetFlagErrorFunc(misuse)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, stop := interruptible(cmd)
		defer stop()
		raised := func(agent string) {
			console{out: cmd.ErrOrStderr()}.say("Waiting for an answer in Beckon, in %s's chat.", agent)
		}
		return scriptFailure(run(ctx, args, script.Waiting{Timeout: *timeout, Raised: raised}))
	}
	return cmd
}

func scriptFailure(err error) error {
	_, denied := errors.AsType[*sdk.DeniedError](err)
	_, unanswered := errors.AsType[*sdk.UnansweredError](err)
	_, badInput := errors.AsType[script.InputError](err)
	switch {
	case denied:
		return exitError{exitDenied, err}
	case unanswered:
		return exitError{exitNotOpen, err}
	case badInput:
		return exitError{exitUsage, err}
	case errors.Is(err, script.ErrRemoteOff):
		return exitError{exitRefused, err}
	case errors.Is(err, context.Canceled):
		return fmt.Errorf("the request was withdrawn: %w", err)
	}
	return callFailure(config.Load().Server, err)
}
