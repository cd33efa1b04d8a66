package command

import (
	"cmp"

	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/shared/beckon"
)

const (
	remoteChoices = `
Who may answer this computer's agents from Beckon? (BECKON_REMOTE)
  own   Only you. Their requests and final replies are sent, and only you can read them.
  team  You, and the teammates whose role lets them. They can read the same.
  off   Nobody. Only each agent's state, project and branch are sent.`

	detailChoices = `
How much of a request is sent? (BECKON_DETAIL)
  full     The whole input, up to 64 KB, with file changes as a diff. Anything can be approved from Beckon.
  summary  The tool's name and 300 characters of the command, path or address. File changes, MCP tools
           and subagents can then be approved only in the terminal.`
)

// askSettings suggests what the person chose before, so that Enter never widens it.
func (c *computer) askSettings() config.Values {
	values, policy := config.Values{}, c.config.Policy
	remote, detail := beckon.RemoteOwn, beckon.DetailFull
	if c.config.Own[config.RemoteName] != "" {
		remote = c.config.Remote
	}
	if c.config.Own[config.DetailName] != "" {
		detail = c.config.Detail
	}

	c.say(remoteChoices)
	remote, answered := ask(c.console, "own, team or off", string(remote.Narrowest(policy.Remote)), config.ParseRemote)
	if answered {
		values[config.RemoteName] = string(remote)
	}
	if cmp.Or(remote, c.config.Remote).AllowsAnswers() {
		c.say(detailChoices)
		if detail, answered = ask(c.console, "full or summary", string(detail.Capped(policy.Detail)), config.ParseDetail); answered {
			values[config.DetailName] = string(detail)
		}
	}
	c.say("")
	return values
}
