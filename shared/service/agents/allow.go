package agents

import (
	"cmp"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/rules"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/service/settle"
)

// setAllowList replaces the agent's list. As with a mode, anyone who may answer takes rules away, and only the runner adds them.
func setAllowList(v *access.Visit, c *settle.Change, typed beckon.AllowList) error {
	agent := c.Target.Agent
	list, err := rules.CheckAllowList("allow", typed)
	if err = cmp.Or(v.May(beckon.Act, c.Target), err); err != nil {
		return err
	}
	switch refusal := v.Actor.MayLoosen(c.Target); {
	case refusal == nil:
		agent.AllowBy = v.Actor.Setter()
	case list.Adds(agent.Allow):
		return refusal
	}
	agent.Allow = list
	v.Audit("agent.allow").About(c.Target).Detail = list.Size()
	c.Show()
	return nil
}
