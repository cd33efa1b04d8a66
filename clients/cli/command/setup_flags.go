package command

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/shared/beckon"
)

type setupFlags struct {
	agents                          []string
	signIn, hooksOnly, printManaged bool
}

// settingFlag is a flag that stands for a line of config.env.
type settingFlag struct {
	flag, name, usage string
	parse             func(string) (string, error)
}

func settingFlags() []settingFlag {
	return []settingFlag{
		{"server", config.ServerName, "the server's address", config.ParseServer},
		{"key", config.KeyName, "a report key, or - to read it from stdin; without one, sign in through the browser", parseReportKey},
		{"remote", config.RemoteName, "who may answer this computer's agents: off, own or team", asText(config.ParseRemote)},
		{"detail", config.DetailName, "how much of a request is sent: summary or full", asText(config.ParseDetail)},
	}
}

func asText[T ~string](parse func(string) (T, error)) func(string) (string, error) {
	return func(text string) (string, error) {
		value, err := parse(text)
		return string(value), err
	}
}

func parseReportKey(key string) (string, error) {
	if _, err := config.ParseKey(key); err != nil {
		return "", err
	}
	if kind := config.DeclaredKind(key); kind != beckon.ReportKey {
		return "", fmt.Errorf("that is an %s key. Agents can read this computer's files, so it keeps only a report key", kind)
	}
	return key, nil
}

func (f *setupFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	for _, s := range settingFlags() {
		flags.String(s.flag, "", s.usage)
	}
	flags.StringSliceVar(&f.agents, "agents", nil, "install for these agents, found or not: "+installerKinds())
	flags.BoolVar(&f.signIn, "sign-in", false, "sign in through the browser again, to change person or workspace")
	flags.BoolVar(&f.hooksOnly, "hooks-only", false, "install the hooks, and write no settings")
	flags.BoolVar(&f.printManaged, "print-managed", false, "print the hooks for an agent's managed settings, and change nothing")
}

// plan checks the whole command line before anything is changed.
func (f *setupFlags) plan(cmd *cobra.Command, args []string, c console) (plan setupPlan, err error) {
	flags := cmd.Flags()
	plan = setupPlan{values: config.Values{}, guided: flags.NFlag() == 0, signIn: f.signIn}
	if plan.agents, err = installersNamed(f.agents); err != nil {
		return plan, err
	}
	if len(args) > 0 {
		if plan.values[config.ServerName], err = config.ParseServer(args[0]); err != nil {
			return plan, err
		}
	}
	for _, s := range settingFlags() {
		if !flags.Changed(s.flag) {
			continue
		}
		if _, given := plan.values[s.name]; given {
			return plan, errors.New("the address is given twice")
		}
		text := flags.Lookup(s.flag).Value.String()
		if s.name == config.KeyName && text == "-" {
			text, _ = c.in.ReadString('\n') // No line is no key, which parse refuses.
		}
		if plan.values[s.name], err = s.parse(strings.TrimSpace(text)); err != nil {
			return plan, fmt.Errorf("--%s: %w", s.flag, err)
		}
	}
	writes := len(plan.values) > 0 || f.signIn
	switch {
	case writes && (f.hooksOnly || f.printManaged):
		return plan, errors.New("--hooks-only and --print-managed write no settings, so they go only with --agents")
	case f.signIn && flags.Changed("key"):
		return plan, errors.New("give --key or --sign-in, not both")
	}
	plan.hooksOnly = !writes && !plan.guided
	return plan, nil
}
