package command

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/clients/cli/install"
	"github.com/beckon/beckon/clients/cli/run"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func uninstallCommand() *cobra.Command {
	var kinds []string
	cmd := &cobra.Command{
		Use:        "uninstall",
		Short:      "Take the hooks out of the agents' settings, and forget the key",
		SuggestFor: []string{"logout", "remove"},
		Args:       takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			c, err := thisComputer(cmd)
			if err != nil {
				return err
			}
			agents, err := installersNamed(kinds)
			if err != nil {
				return err
			}
			everything := !cmd.Flags().Changed("agents")
			if everything {
				agents = installers()
			}
			removed := c.removeHooks(agents)
			if everything {
				err = c.forget(cmd.Context())
			} else if c.config.Ready() {
				_, _ = c.checkIn(cmd.Context()) // It only keeps the Computers page up to date.
			}
			if err == nil && !removed {
				return errReported
			}
			return err
		},
	}
	cmd.Flags().StringSliceVar(&kinds, "agents", nil, "remove only these agents' hooks, and keep the settings: "+installerKinds())
	return cmd
}

// removeHooks reports whether all went well.
func (c *computer) removeHooks(agents []install.Agent) bool {
	ok := true
	for _, agent := range agents {
		files, err := agent.Uninstall(c.site)
		for _, file := range files {
			c.say("%s: hooks removed from %s.", agent.Name(), file)
		}
		if err != nil {
			c.say("%s: hooks NOT removed: %v. Correct it, then run `beckon uninstall` again.", agent.Name(), err)
			ok = false
		} else if file := agent.Inspect(c.site).File; file != "" {
			c.say("%s: an administrator's hooks stay in %s. They do nothing without a key.", agent.Name(), file)
		}
	}
	return ok
}

// forget closes what is open on the server, and removes what Beckon keeps here.
func (c *computer) forget(ctx context.Context) error {
	if c.config.Ready() {
		c.config.Remote = beckon.RemoteOff
		if in, err := c.checkIn(ctx); err == nil {
			c.endAgents(ctx)
			c.say("The key works until it is revoked, at %s/settings/keys", in.AppURL)
		} else if !keyRefused(err) {
			c.say("The server wasn't told, and the key works until it is revoked. %s", explain(c.config.Server, err))
		}
	}
	if target, err := os.Readlink(c.config.File()); err == nil {
		c.say("%s is a link, and %s stays.", c.config.File(), target)
	}
	if err := errors.Join(c.config.Erase(), run.RemoveAll()); err != nil {
		return err
	}
	_ = os.Remove(c.config.Dir) // It stays if it holds something of the person's.
	if config.Environment(os.Getenv)[config.KeyName] != "" {
		c.say("%s is still set in the environment.", config.KeyName)
	}
	c.say("Beckon's settings are gone from this computer. To finish, delete %s.", c.site.Binary)
	return nil
}

// endAgents takes running agents off the list, since nothing will be left to report their end.
func (c *computer) endAgents(ctx context.Context) {
	for _, folder := range run.All(c.config.Dir) {
		if state, err := folder.Read(); err == nil && state.Life != "" {
			c.report(ctx, state.Identity(c.config), protocol.Event{Seq: state.Seq + 1, Type: protocol.EventEnd})
		}
	}
}
