package computers

import (
	"fmt"
	"strings"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

type checkup struct{ protocol.Checkup }

func newCheckup() *checkup { return &checkup{protocol.Checkup{OK: true}} }

func (c *checkup) add(name string, ok bool, good, fix string, next *beckon.NextStep) {
	if ok {
		c.Checks = append(c.Checks, protocol.Check{Name: name, OK: true, Detail: good})
		return
	}
	c.OK, c.Checks = false, append(c.Checks, protocol.Check{Name: name, Detail: fix, Next: next})
}

func run(command string) *beckon.NextStep {
	return &beckon.NextStep{Action: "run_command", Command: command}
}

// gates checks each gate between a member and their own agents, where an answer stops at the first that is shut.
// asker is who is told, and computer may be nil.
func (c *checkup) gates(w *beckon.Workspace, m, asker *beckon.Member, computer *beckon.Computer, now time.Time) {
	setting := func(page string, mayChange bool) *beckon.NextStep {
		if !mayChange {
			return nil
		}
		return &beckon.NextStep{Action: "open_setting", Setting: page}
	}
	owner, who := asker.Role == beckon.Owner, m.Called()
	c.add("agent_chats", w.AgentChats, "Agent chats is on.", beckon.ErrChatsOff.Message, setting("workspace", owner))
	// With teammates let in, a viewer's agents have someone to answer them.
	c.add("role", m.Role != beckon.Viewer || (computer != nil && computer.Remote == beckon.RemoteTeam), fmt.Sprintf("%s has the role %s.", who, m.Role),
		who+" is a viewer, and can't answer even their own agents. An owner can change that role.", setting("members", owner))
	if computer != nil {
		c.add("remote", computer.Remote.AllowsAnswers(), "BECKON_REMOTE is "+string(computer.Remote)+".",
			"BECKON_REMOTE is off, so the computer sends states only and takes no answers.", run("beckon remote own"))
		c.add("switch", !computer.Off, "The computer's switch in the app is on.",
			fmt.Sprintf("Answers are switched off for %s. %s can switch them on, on the Computers page.", computer.Label, who), setting("computers", asker.ID == m.ID))
	}
	c.add("lockdown", !w.Lockdown || w.KeeperID == m.ID, "No lockdown keeps "+who+" out.", beckon.ErrLockdown.Message, setting("workspace", asker.ID == w.KeeperID))

	var signIn *beckon.NextStep
	if asker.ID == m.ID {
		signIn = &beckon.NextStep{Action: "sign_in"}
	}
	c.add("sign_in", beckon.Actor{Member: m, Since: m.SignedInAt}.Recent(now) == nil, who+" has signed in within 7 days.",
		who+" hasn't signed in within 7 days, and must before they can answer.", signIn)
}

// reported checks what only the computer can know, as far as it has told.
func (c *checkup) reported(computer *beckon.Computer, hasKey bool, now time.Time) {
	c.add("key", hasKey, "Its member has a report key.", "Its member has no report key left, so it can't report.", run("beckon setup"))
	c.add("seen", now.Sub(computer.SeenAt) < beckon.OfflineAfter, "It reached Beckon within the last 30 minutes.",
		"It hasn't reached Beckon for over 30 minutes. That is normal while no agent runs there; otherwise test it from its terminal.", run("beckon doctor"))
	if computer.Hooks != nil {
		c.add("hooks", len(computer.Hooks) > 0, "When it last said, it had hooks for "+strings.Join(computer.Hooks, ", ")+".",
			"When it last said, it had hooks for no agent.", run("beckon setup"))
	}
}
