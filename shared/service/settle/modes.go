package settle

import (
	"context"
	"encoding/json"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// SetMode puts the agent in a mode, if the visitor may.
func (c *Change) SetMode(v *access.Visit, to beckon.Mode) error {
	agent := c.Target.Agent
	if err := v.Actor.MaySetMode(to, c.Target, c.Now); err != nil {
		return err
	}
	// Tightening keeps the name of whoever loosened it, so that a dead rule isn't revived in a milder form.
	if v.Actor.MayLoosen(c.Target) == nil {
		agent.ModeBy = v.Actor.Setter()
	}
	agent.Mode = to
	v.Audit("agent.mode").About(c.Target).Detail = string(to)
	c.Show()
	c.Ring()
	return nil
}

// startRules gives a new life the mode and allow list of its profile, or else its runner's usual mode.
func (c *Change) startRules(ctx context.Context, runner *beckon.Member, who protocol.Identity) error {
	agent := c.Target.Agent
	agent.Mode, agent.ModeBy, agent.Unattended, agent.Profile = runner.Mode, runner.ModeBy, who.Unattended, who.Profile
	if who.Profile == "" {
		return nil
	}
	profile, err := store.Profile(c.ID, runner.ID, who.Profile).Get(ctx, c.Unit)
	if profile == nil {
		// It was deleted after the run checked for it, so nothing is known to be allowed.
		agent.Mode = beckon.ModeAsk
		return err
	}
	agent.Mode, agent.ModeBy, agent.Allow, agent.AllowBy = profile.Mode, profile.By, profile.Allow, profile.By
	return nil
}

// CountAutomatic notes an automatic answer. The chat counts a run of allows in one entry.
func (c *Change) CountAutomatic(ctx context.Context, requestID string, decision beckon.Decision) error {
	agent := c.Target.Agent
	run := &agent.Automatic
	run.Last = requestID
	if decision != beckon.Allow {
		return c.Append(ctx, &beckon.Entry{Kind: beckon.EntryNote, Note: beckon.NoteEmailRefused}, "")
	}
	if run.Entry != agent.Entries || run.Epoch != c.Target.Workspace.Epoch {
		run.Count = 0
	} else if run.Count > 0 {
		// The same entry is written again, as its next version.
		agent.Entries--
	}
	entry := &beckon.Entry{Record: beckon.Record{Version: int64(run.Count)}, Kind: beckon.EntryNote, Note: beckon.NoteAutomatic, Count: run.Count + 1}
	err := c.Append(ctx, entry, "")
	run.Entry, run.Count, run.Epoch = entry.N, entry.Count, c.Target.Workspace.Epoch
	return err
}

// tellRules adds the mode, and the guardrails unless the computer has them already.
func (c *Change) tellRules(standing *protocol.Standing, has string) {
	guardrails := c.Target.Guardrails()
	text, _ := json.Marshal(guardrails) // Strings and numbers always encode.
	standing.Mode, standing.Rules = c.Target.Mode(), beckon.DeriveID(string(text))
	if standing.Rules != has {
		standing.Guardrails = &guardrails
	}
}
