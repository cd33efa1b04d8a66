package command

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/shared/beckon"
)

func remoteCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "remote [off|own|team]",
		Short: "Show or set who may answer this computer's agents",
		Long: `Show or set who may answer this computer's agents. It applies at once, to running agents too.

  off   nobody, and no content leaves this computer
  own   only you
  team  you, and the teammates whose role lets them`,
		ValidArgs: []string{string(beckon.RemoteOff), string(beckon.RemoteOwn), string(beckon.RemoteTeam)},
		Args:      takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := thisComputer(cmd)
			if err != nil {
				return err
			}
			if len(args) == 0 {
				c.say("%s", c.config.Remote)
				return nil
			}
			remote, err := config.ParseRemote(args[0])
			if err != nil {
				return err
			}
			// An agent may have settings that this shell doesn't see, which a new file would override. Only off is worth that.
			if !c.config.Ready() && c.config.Source != config.FromFile && remote != beckon.RemoteOff {
				return errors.New("this computer has no server and key yet. Run `beckon setup`")
			}
			// A running agent keeps its environment, so only a file reaches it.
			if _, err := c.save(config.Values{config.RemoteName: string(remote)}); err != nil {
				return err
			}
			c.sayNotes()
			c.say("%s", map[beckon.Remote]string{
				beckon.RemoteOff:  "Nobody can answer this computer's agents from Beckon.",
				beckon.RemoteOwn:  "Only you can answer this computer's agents from Beckon.",
				beckon.RemoteTeam: "You and the teammates whose role lets them can answer this computer's agents from Beckon.",
			}[c.config.Remote])
			if !c.config.Ready() {
				c.say("%s has no usable server and key, and while it exists it alone counts. Run `beckon setup`.", c.config.File())
			} else if _, err := c.checkIn(cmd.Context()); err != nil {
				c.say("That holds here from now on, but the server wasn't told. %s", explain(c.config.Server, err))
			}
			return nil
		},
	}
}
