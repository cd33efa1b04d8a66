// Package courier is the one background process that each agent has. It drains the outbox,
// sends a rare heartbeat, flags waiting messages, and reports the end when the agent's process is gone.
package courier

import (
	"context"
	"time"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/adapter/registry"
	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/clients/cli/handover"
	"github.com/beckon/beckon/clients/cli/hooklog"
	"github.com/beckon/beckon/clients/cli/run"
	sdk "github.com/beckon/beckon/clients/sdk/go"
	"github.com/beckon/beckon/shared/beckon"
)

const (
	tick = time.Second
	// lastTries is how long to go on trying for an agent that has ended. The server then ends it for its silence.
	lastTries = 10 * time.Minute
)

type courier struct {
	folder  run.Folder
	adapter adapter.Adapter
	sender  sender
	lookout lookout

	bell     *sdk.Doorbell
	bellFor  string
	hangUp   context.CancelFunc
	endedFor time.Time
}

// Main is `beckon courier FOLDER`, which hooks start.
func Main(args []string) int { return run.Serve(run.Courier, args, serve) }

func serve(folder run.Folder, release func()) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	changes := folder.Watch(ctx, tick)
	state, err := folder.Read()
	if err != nil {
		return err
	}
	c := courier{folder: folder, sender: newSender(folder), hangUp: func() {}}
	if c.adapter, err = registry.Find(state.Kind); err != nil {
		return err
	}
	if state.Process.Running() {
		callForTheDead(folder.Home)
	}
	for {
		if err := folder.Update(func(s *run.State) { c.lookout.look(s, c.adapter, time.Now()); state = *s }); err != nil {
			return err
		}
		settings := config.Load()
		c.listen(ctx, state, settings)
		if err := c.sender.send(ctx, state, settings, c.bell.Connected()); err != nil {
			return err
		}
		if done, err := c.finish(state, settings, release); done || err != nil {
			return err
		}
		// No hook runs between turns to cancel a Stop that comes then.
		if state.Activity != beckon.Working {
			_, err := handover.Stop(folder, state, nil)
			hooklog.Note(folder.Home, "courier", err)
		}
		select {
		case <-changes:
		case <-c.bell.Rings():
			c.sender.hurry()
		case <-c.sender.retry():
		}
	}
}

// callForTheDead starts a courier for each agent that died along with its own, as all do when the computer restarts.
// Otherwise it would stay listed for days, and its folder for good.
func callForTheDead(home string) {
	for _, folder := range run.All(home) {
		if state, err := folder.Read(); err == nil && !state.Process.Running() {
			hooklog.Note(home, "courier", folder.CallCourier())
		}
	}
}

// listen keeps a socket open for as long as the agent could be sent something.
func (c *courier) listen(ctx context.Context, state run.State, settings config.Config) {
	want := ""
	if state.Listens() && settings.Ready() && settings.Remote.AllowsAnswers() && state.Server.SocketURL != "" {
		want = beckon.DeriveID(state.Server.SocketURL, settings.Key, settings.Computer)
	}
	if want == c.bellFor {
		return
	}
	c.hangUp()
	c.bell, c.bellFor = nil, want
	if client, err := sdk.New(settings.Server, settings.Key); err == nil && want != "" {
		ctx, c.hangUp = context.WithCancel(ctx)
		c.bell = client.Listen(ctx, state.Server.SocketURL, state.Identity(settings))
	}
}

// finish removes the folder of an agent that has ended, once all is sent or there is no hope of that.
func (c *courier) finish(state run.State, settings config.Config, release func()) (done bool, err error) {
	if !state.Ended {
		c.endedFor = time.Time{}
		return false, nil
	}
	if c.endedFor.IsZero() {
		c.endedFor = time.Now()
	}
	hopeless := !settings.Ready() || c.sender.keyRefused || time.Since(c.endedFor) > lastTries
	return c.folder.Remove(hopeless, release)
}
