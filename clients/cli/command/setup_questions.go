package command

import (
	"cmp"
	"fmt"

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

// settingsInWords says what the answers to those two questions mean here.
func (c *computer) settingsInWords() string {
	if !c.config.Remote.AllowsAnswers() {
		return "nobody can answer (remote off), and no request is sent"
	}
	who, how := "only you", "as summaries"
	if c.config.Remote == beckon.RemoteTeam {
		who = "you and your team"
	}
	if c.config.Detail == beckon.DetailFull {
		how = "in full"
	}
	return fmt.Sprintf("%s can answer (remote %s), and requests are sent %s", who, c.config.Remote, how)
}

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
