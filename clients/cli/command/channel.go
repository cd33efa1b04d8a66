package command

import (
	"github.com/spf13/cobra"

	"github.com/beckon/beckon/clients/cli/channel"
)

func channelCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "channel",
		Short: "Deliver messages through Claude Code Channels (an MCP server that Claude Code starts)",
		Args:  takes(0, 0),
		RunE:  func(cmd *cobra.Command, _ []string) error { return channel.Serve(cmd.Context(), version()) },
	}
}
