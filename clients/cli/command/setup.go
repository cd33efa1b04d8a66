package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/clients/cli/install"
	"github.com/beckon/beckon/shared/protocol"
)

func setupCommand() *cobra.Command {
	var flags setupFlags
	cmd := &cobra.Command{
		Use:   "setup [ADDRESS]",
		Short: "Connect this computer, and install the hooks for its agents",
		Long: `Connect this computer, and install the hooks for its agents.

With no flags it signs in through the browser with a short code, and asks who may answer and
how much is sent. With flags it asks nothing, and keeps the settings that they don't name.
Running it again repairs the hooks and changes nothing else.`,
		Example: `  beckon setup https://beckon.example.com
  beckon setup --server https://beckon.example.com --key bk_… --remote own --detail full
  beckon setup --agents claude-code    # only hooks: the settings come from the environment`,
		SuggestFor: []string{"login", "install", "init", "connect"},
		Args:       takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := thisComputer(cmd)
			if err != nil {
				return err
			}
			plan, err := flags.plan(cmd, args, c.console)
			if err != nil {
				return err
			}
			if flags.printManaged {
				return c.printManaged(cmd, plan.agents)
			}
			return c.setUp(cmd.Context(), plan)
		},
	}
	flags.register(cmd)
	return cmd
}

// setupPlan is what the command line asks for.
type setupPlan struct {
	values config.Values
	// agents is empty to install for those that are found.
	agents []install.Agent
	// guided asks questions, signIn gets a new key even if there is one, and hooksOnly leaves the settings alone.
	guided, signIn, hooksOnly bool
}

func (c *computer) setUp(ctx context.Context, plan setupPlan) error {
	// A cloud box has its settings in the environment, and a file would override them for good.
	if len(plan.values) == 0 && plan.guided && c.config.Source == config.FromEnvironment && c.config.Ready() {
		c.say("The settings come from the environment, so no file is written.")
	} else if !plan.hooksOnly {
		if err := c.connect(ctx, plan); err != nil {
			return err
		}
	}
	c.sayNotes()
	installed := c.installHooks(plan.agents)
	in, open := c.reportGates(ctx)
	if open && plan.guided {
		c.say("")
		if yes, _ := ask(c.console, "Send a test request to your browser?", "yes", parseYes); yes && !c.tryRequest(ctx, in) {
			return errReported
		}
	} else if plan.guided && c.config.Remote.AllowsAnswers() {
		c.say("After that, `beckon doctor --test-request` tries the whole way to your browser.")
	}
	if !installed {
		return errReported
	}
	return nil
}

// connect settles the server and the key, and saves them with the other settings.
func (c *computer) connect(ctx context.Context, plan setupPlan) error {
	server, err := c.chooseServer(plan)
	if err != nil {
		return err
	}
	key, err := c.chooseKey(ctx, server, plan)
	if err != nil {
		return err
	}
	plan.values[config.ServerName], plan.values[config.KeyName] = server, key
	// This comes before the questions, so that giving up on them doesn't lose the sign-in.
	changed, err := c.save(plan.values)
	if err == nil && plan.guided {
		var answered bool
		answered, err = c.save(c.askSettings())
		changed = changed || answered
	}
	if err != nil {
		return err
	}
	c.say("%s %s: %s.", map[bool]string{true: "Saved", false: "No change to"}[changed], c.config.File(), c.settingsInWords())
	return nil
}

func (c *computer) chooseServer(plan setupPlan) (string, error) {
	server := cmp.Or(plan.values[config.ServerName], c.config.Server, c.config.SuggestedServer())
	if server == "" && plan.guided {
		server, _ = ask(c.console, "Your team's Beckon address", "", config.ParseServer)
	}
	if server == "" {
		return "", errors.New("which server? Run `beckon setup https://beckon.example.com`, or give --server")
	}
	return server, c.config.Policy.Admits(server)
}

func (c *computer) chooseKey(ctx context.Context, server string, plan setupPlan) (string, error) {
	given := plan.values[config.KeyName]
	key := given
	// A key is only ever shown to the server that it was stored with.
	if key == "" && !plan.signIn && (server == c.config.Server || c.config.Own[config.ServerName] == "") {
		key = c.config.Key
	}
	if key == "" {
		return c.signIn(ctx, server)
	}
	_, err := check(ctx, server, key, protocol.CheckIn{})
	switch {
	case err == nil:
		return key, nil
	case keyRefused(err) && given == "" && plan.guided:
		c.say("The stored key no longer works. %s", explain(server, err))
		return c.signIn(ctx, server)
	case keyRefused(err):
		return "", fmt.Errorf("%s Nothing was changed. Give a report key, or run `beckon setup --sign-in`", explain(server, err))
	case refused(err):
		return "", fmt.Errorf("%s Nothing was changed. Check the address", explain(server, err))
	case c.config.Source == config.FromFile && c.config.Ready() && (server != c.config.Server || key != c.config.Key):
		// A key is shown only once, so one that works isn't given up for one that can't be checked.
		return "", fmt.Errorf("%s Nothing was changed. To replace the stored server or key unchecked, run `beckon uninstall` first", explain(server, err))
	}
	// An image is built, or a laptop prepared, out of the server's reach. The check-in at the end says so.
	return key, nil
}

// installHooks reports whether all went well.
func (c *computer) installHooks(agents []install.Agent) bool {
	if len(agents) == 0 {
		for _, agent := range installers() {
			if agent.Found(c.site) {
				agents = append(agents, agent)
			}
		}
	}
	if len(agents) == 0 {
		c.say("No agent was found. Run `beckon setup` again once one is installed, or name it with --agents (%s).", installerKinds())
	}
	ok := true
	for _, agent := range agents {
		file, changed, err := agent.Install(c.site)
		switch {
		case err != nil:
			c.say("%s: hooks NOT installed: %v.", agent.Name(), err)
			ok = false
			continue
		case changed:
			c.say("%s: hooks installed in %s. Restart any session that is running.", agent.Name(), file)
		default:
			c.say("%s: the hooks are already in %s.", agent.Name(), file)
		}
		for _, problem := range agent.Inspect(c.site).Problems {
			c.say("Note: %s", problem)
		}
	}
	return ok
}

// reportGates checks in, says what still stands between an agent and an answer, and reports whether nothing does.
func (c *computer) reportGates(ctx context.Context) (in protocol.CheckedIn, open bool) {
	if !c.config.Ready() {
		c.say("The hooks do nothing until %s and %s are set, in the environment or by `beckon setup`.", config.ServerName, config.KeyName)
		return in, false
	}
	in, err := c.checkIn(ctx)
	if err != nil {
		c.say("Warning: this computer is NOT connected yet. %s Run `beckon doctor` to check it.", explain(c.config.Server, err))
		return in, false
	}
	c.say("Connected to %s as %s. This computer is %q: %s", in.Workspace, in.Email, in.Computer, in.AppURL)
	open = true
	for _, gate := range gates(in) {
		if !gate.OK {
			c.say("Note: %s", gate.Detail)
			open = false
		}
	}
	return in, open
}

// printManaged writes the settings alone to stdout, so that they can be sent straight to a file.
func (c *computer) printManaged(cmd *cobra.Command, agents []install.Agent) error {
	if len(agents) > 1 {
		return errors.New("--print-managed prints one agent's settings at a time")
	}
	agent := append(agents, installers()...)[0]
	text, file := agent.Managed(c.site)
	if text == "" {
		return fmt.Errorf("%s has no settings for a whole computer: run `beckon setup` as each person", agent.Name())
	}
	fmt.Fprintln(c.out, text)
	cmd.PrintErrf("These are %s's hooks, for %s. They run %s, which must be there on every computer.\n", agent.Name(), file, c.site.Binary)
	if strings.HasPrefix(c.site.Binary, c.site.Home) {
		cmd.PrintErrln("That is in your home folder. Install beckon for all users, and print them from that copy.")
	}
	return nil
}
