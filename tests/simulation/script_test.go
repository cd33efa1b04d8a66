package simulation

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	sdk "github.com/beckon/beckon/clients/sdk/go"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// script is an agent on the Go SDK, whose waiting, doorbell and calls are the hook's too.
type script struct {
	*agent
	w       *world
	options sdk.Options
	life    *sdk.Agent
}

func (w *world) startScript(remote beckon.Remote) {
	name := w.unique("script")
	s := &script{w: w, agent: &agent{name: name, own: remote == beckon.RemoteOwn}, options: sdk.Options{
		Connection: sdk.Connection{Server: w.server, Key: w.key},
		Project:    "shop", Session: name, Remote: remote, Messages: true, Computer: &protocol.ComputerRef{ID: name, OS: "linux"},
	}}
	s.program = s
	s.resume()
	w.t.Cleanup(func() { _ = s.life.Close() })
	s.listen()
	w.meet(s.agent)
}

// resume begins a new life of the same session.
func (s *script) resume() {
	if s.life != nil {
		_ = s.life.Close()
	}
	var err error
	if s.life, err = sdk.NewAgent(s.options); err != nil {
		s.w.t.Error(err)
	}
}

func (s *script) step(ctx context.Context, random *rand.Rand) {
	var err error
	switch n := random.IntN(100); {
	case n < 65:
		err = s.ask(ctx, time.Duration(pick(random, 2, 15, 600, 600))*time.Second, 20+random.IntN(100))
	case n < 92:
		err = s.take(ctx)
	case n < 98:
		err = s.life.Say(ctx, "Done.")
	default:
		s.resume()
	}
	if errors.Is(err, sdk.ErrClosed) {
		s.resume()
	}
	s.w.pause(ctx, random.IntN(10))
}

// ask withdraws its request if that many operations go by with no answer.
func (s *script) ask(ctx context.Context, timeout time.Duration, patience int) error {
	ctx, withdraw := context.WithCancel(ctx)
	defer withdraw()
	go func() {
		s.w.pause(ctx, patience)
		withdraw()
	}()
	d := deed{command: s.w.unique("command")}
	_, err := s.life.Approve(ctx, sdk.Permission{Tool: "Bash", Command: d.command}, sdk.Waiting{Timeout: timeout})
	if _, denied := errors.AsType[*sdk.DeniedError](err); denied {
		d.told = beckon.Deny
	} else if err == nil {
		d.told, d.ran = beckon.Allow, true
	}
	s.w.did(d)
	return err
}

func (s *script) take(ctx context.Context) error {
	messages, err := s.life.Messages(ctx, sdk.Waiting{Timeout: time.Nanosecond})
	for _, m := range messages {
		s.w.received(s.agent, m.Text)
	}
	return err
}

func (s *script) listen() {
	if errors.Is(s.take(s.w.t.Context()), sdk.ErrClosed) {
		s.resume()
		s.listen()
	}
}
