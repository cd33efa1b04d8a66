package settle

import (
	"context"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/store"
)

// Presence returns when the runner last used the app, which must be loaded. It may be nil.
func (c *Change) Presence() *beckon.Presence {
	return store.Presence(c.ID, c.Target.Agent.RunnerID).In(c.Unit)
}

// RunnerElsewhere reports whether the runner is known not to be at the terminal. Their presence must be loaded.
func (c *Change) RunnerElsewhere() bool {
	return c.Target.Runner.Away || c.Presence().Until().After(c.Now)
}

// tellOfTurn has a runner who is elsewhere told that their agent's turn is over.
func (c *Change) tellOfTurn(ctx context.Context) error {
	if !c.TerminalIdle {
		if err := c.Load(ctx, store.Presence(c.ID, c.Target.Agent.RunnerID)); err != nil || !c.RunnerElsewhere() {
			return err
		}
	}
	return c.settler.Notify(ctx, beckon.Job{WorkspaceID: c.ID, AgentID: c.Target.Agent.ID})
}
