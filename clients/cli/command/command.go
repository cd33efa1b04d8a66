// Package command is the part of the command line that people type. Each command has a file, and a place in addAll.
package command

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
)

// addAll builds the commands. It runs only when one is wanted, so that a hook never pays for them.
func addAll(root *cobra.Command) {
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, cmd := range commands {
			cmd.GroupID = title
		}
		root.AddCommand(commands...)
	}
	cobra.EnableCommandSorting = false
	group("This computer:", setupCommand(), doctorCommand(), remoteCommand(), runCommand(), uninstallCommand())
	group("Ask a person, from a script:", askCommand(), portCommand(), secretCommand())
	group("Answer agents, with an actions key:",
		agentsCommand(), requestsCommand(), allowCommand(), denyCommand(), answerCommand(), sayCommand())
	group("For agents to run:", workersCommand(), mcpCommand(), channelCommand())
	root.AddCommand(versionCommand(), hookTopic())
}

// errReported fails a command that has already said why.
var errReported = errors.New("reported")

// Main runs a command and returns its exit code.
func Main(args []string) int {
	root := &cobra.Command{
		Use:           "beckon",
		Short:         "Answer your coding agents from the browser",
		Long:          "Answer your coding agents from the browser.\n\nStart with `beckon setup`. If no card appears, `beckon doctor` says why.",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	addAll(root)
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
