package command

import (
	"context"
	"errors"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/clients/cli/run"
	sdk "github.com/beckon/beckon/clients/sdk/go"
	"github.com/beckon/beckon/shared/protocol"
)

func runCommand() *cobra.Command {
	var profile string
	cmd := &cobra.Command{
		Use:   "run [--profile NAME] -- COMMAND...",
		Short: "Start an agent unattended, with a saved mode and allow list",
		Long: `Start an agent unattended: what needs a person waits 10 minutes for one in Beckon, and is then refused.

A profile is a mode and an allow list that you have saved in the app. While an earlier run of
the profile waits for a person, this one waits to start. The exit code is the command's.`,
		Example: `  beckon run --profile nightly -- claude -p "Update the dependencies"`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return misuse(cmd, errors.New("name a command after --"))
			}
			settings := config.Load()
			switch {
			case !settings.Ready():
				return errors.New("this computer has no server and key yet. Run `beckon setup`")
			case !settings.Remote.AllowsAnswers():
				return exitError{exitRefused, errors.New("this computer takes no answers, from people or profiles. Run `beckon remote own`")}
			}
			if err := awaitTurn(cmd.Context(), console{out: cmd.ErrOrStderr()}, settings, profile); err != nil {
				return callFailure(settings.Server, err)
			}
			ticket, void, err := run.IssueTicket(settings.Dir, profile)
			if err != nil {
				return err
			}
			defer void()
			return runThrough(args, adapter.UnattendedName+"=1", run.TicketName+"="+ticket)
		},
	}
	cmd.Flags().StringVar(&profile, "profile", "", "the profile's name")
	cmd.Flags().SetInterspersed(false)
	return cmd
}

// awaitTurn keeps the project's guardrails on this computer, and returns once no earlier run of the profile is paused.
func awaitTurn(ctx context.Context, c console, settings config.Config, profile string) error {
	client, err := sdk.New(settings.Server, settings.Key)
	if err != nil {
		return err
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	ref := project.Find(dir, settings.Computer).Ref
	poll := sdk.Backoff{First: time.Second, Longest: sdk.LongestPoll}
	for queued := false; ; time.Sleep(poll.Next()) {
		var ruled protocol.Ruled
		switch err := client.Call(ctx, http.MethodPost, "/v1/ingest/rules", protocol.Rules{Project: ref, Profile: profile}, &ruled); {
		case err != nil && (!queued || !sdk.Temporary(err)):
			return err
		case err != nil:
		case !ruled.Paused:
			return run.Rules{Guardrails: ruled.Guardrails}.Keep(settings, ref)
		case !queued:
			queued = true
			c.say("beckon: an earlier run of %s is waiting for a person. This one starts after that.", profile)
		}
	}
}

// runThrough runs a command in this one's place: with its input, its signals and its exit code.
func runThrough(args []string, env ...string) error {
	child := exec.Command(args[0], args[1:]...) //nolint:gosec,noctx // It is the person's own command, and ends by their signals.
	child.Stdin, child.Stdout, child.Stderr, child.Env = os.Stdin, os.Stdout, os.Stderr, append(os.Environ(), env...)
	signals := make(chan os.Signal, 4)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer signal.Stop(signals)
	if err := child.Start(); err != nil {
		return exitError{127, err}
	}
	go func() {
		for s := range signals {
			_ = child.Process.Signal(s) // It may just have ended.
		}
	}()
	err := child.Wait()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		if status, ok := exit.Sys().(syscall.WaitStatus); ok && status.Signaled() {
			return exitError{128 + int(status.Signal()), errReported}
		}
		return exitError{exit.ExitCode(), errReported}
	}
	return err
}
