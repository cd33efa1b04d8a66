// Package command is the part of the command line that people type. Each command has a file, and a line in all.
package command

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
)

// all builds the commands. It runs only when one is wanted, so that a hook never pays for them.
func all() []*cobra.Command {
	return []*cobra.Command{
		setupCommand(),
		doctorCommand(),
		remoteCommand(),
		uninstallCommand(),
		agentsCommand(),
		requestsCommand(),
		allowCommand(),
		denyCommand(),
		answerCommand(),
		sayCommand(),
		runCommand(),
		askCommand(),
		portCommand(),
		secretCommand(),
		workersCommand(),
		mcpCommand(),
		channelCommand(),
		versionCommand(),
		hookTopic(),
	}
}

// errReported fails a command that has already said why.
var errReported = errors.New("reported")

// Main runs a command and returns its exit code.
func Main(args []string) int {
	root := &cobra.Command{
		Use:           "beckon",
		Short:         "Answer your coding agents from the browser",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(all()...)
	root.SetArgs(args)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	err := root.ExecuteContext(context.Background())
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		console{out: root.ErrOrStderr()}.say("beckon: %v", err)
	}
	return exitCode(err)
}
