package command

import "github.com/spf13/cobra"

// hookTopic is only help: main starts a hook before any command is built.
func hookTopic() *cobra.Command {
	return &cobra.Command{
		Use:   "hook",
		Short: "What agents run; `beckon help hook` says more",
		Long: `beckon hook AGENT reads one hook event on stdin, and replies on stdout in that agent's format.
AGENT is one of: ` + installerKinds() + `. "beckon setup" installs it.

Whatever goes wrong, it prints nothing and exits with 0. The cause goes to ~/.beckon/hook.log.`,
	}
}
