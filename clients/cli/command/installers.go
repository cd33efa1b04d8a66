package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beckon/beckon/clients/cli/adapter/registry"
	"github.com/beckon/beckon/clients/cli/install"
)

func installers() (agents []install.Agent) {
	for _, adapter := range registry.All() {
		agents = append(agents, adapter)
	}
	return agents
}

func installerKinds() string {
	var kinds []string
	for _, agent := range installers() {
		kinds = append(kinds, agent.Kind())
	}
	return strings.Join(kinds, ", ")
}

// installersNamed returns the agents of an --agents flag.
func installersNamed(kinds []string) (named []install.Agent, err error) {
	all := installers()
	for _, kind := range strings.Fields(strings.ToLower(strings.Join(kinds, " "))) {
		i := slices.IndexFunc(all, func(agent install.Agent) bool { return agent.Kind() == kind })
		if i < 0 {
			return nil, fmt.Errorf("--agents: %q is not one of %s", kind, installerKinds())
		}
		if !slices.Contains(named, all[i]) {
			named = append(named, all[i])
		}
	}
	return named, nil
}
