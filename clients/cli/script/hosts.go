package script

import (
	"os"
	"slices"
	"strings"

	"github.com/beckon/beckon/clients/cli/process"
	"github.com/beckon/beckon/clients/cli/run"
	"github.com/beckon/beckon/shared/beckon"
)

// host is an agent that this process runs under.
type host struct {
	folder run.Folder
	state  run.State
}

// findHosts returns the agents that this process runs under, nearest first.
func findHosts(home string) []host {
	var live []host
	for _, folder := range run.All(home) {
		if state, err := folder.Read(); err == nil && !state.Ended && state.Process.Running() {
			live = append(live, host{folder, state})
		}
	}
	// Agents put their session's id in the environment of what they run, each under a name of its own.
	named := func(h host) bool {
		return slices.ContainsFunc(os.Environ(), func(variable string) bool { return strings.HasSuffix(variable, "="+h.state.Session) })
	}
	working := func(h host) bool { return h.state.Activity == beckon.Working }

	var hosts []host
	for _, ancestor := range process.Ancestors() {
		// One process may run several sessions, and no chat is better than the wrong one.
		sessions := where(live, func(h host) bool { return h.state.Process == ancestor })
		for _, found := range [][]host{sessions, where(sessions, named), where(sessions, working)} {
			if len(found) == 1 {
				hosts = append(hosts, found[0])
				break
			}
		}
	}
	// What was put in the background has lost its parents.
	if orphaned := where(live, named); len(hosts) == 0 && len(orphaned) == 1 {
		return orphaned
	}
	return hosts
}

func where(hosts []host, keep func(host) bool) []host {
	return slices.DeleteFunc(slices.Clone(hosts), func(h host) bool { return !keep(h) })
}
