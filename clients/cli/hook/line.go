package hook

import (
	"context"
	"errors"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/adapter/registry"
	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/clients/cli/handover"
	"github.com/beckon/beckon/clients/cli/hooklog"
	"github.com/beckon/beckon/clients/cli/run"
	"github.com/beckon/beckon/shared/beckon"
)

// Line is `beckon line FOLDER`, which hooks start for an agent that can be reached outside them.
// It handles each event that it hears as a hook would, and lasts as long as the agent.
func Line(args []string) int { return run.Serve(run.Line, args, follow) }

func follow(folder run.Folder, _ func()) error {
	state, err := folder.Read()
	if err != nil {
		return err
	}
	found, err := registry.Find(state.Kind)
	follower, ok := found.(adapter.Follower)
	if !ok {
		return err
	}
	var waiting sync.WaitGroup
	defer waiting.Wait()
	ctx, hangUp := context.WithCancel(context.Background())
	defer hangUp()
	return follower.Follow(ctx, state.Session, os.Getenv, func(event adapter.Event) {
		h := &hook{adapter: found, config: config.Load(), event: event, folder: folder, agent: state.Process, following: true}
		handle := func() { hooklog.Note(folder.Home, "line", h.handle()) }
		switch event.Type {
		case adapter.Listening:
			waiting.Go(func() {
				defer hangUp()
				h.attend(ctx)
			})
		case adapter.Asking:
			waiting.Go(handle)
		default:
			handle()
		}
	})
}

// attend hands over Stops while the agent works and messages while it rests, until the agent or the context ends.
func (h *hook) attend(ctx context.Context) {
	shown := ""
	for changes := h.folder.Watch(ctx, time.Second); ctx.Err() == nil; <-changes {
		state, err := h.folder.Read()
		if errors.Is(err, run.ErrGone) || (err == nil && (state.Ended || state.Process != h.agent)) {
			return
		}
		if h.event.Show != nil && err == nil {
			if now := statusLine(config.Load(), state); now != shown {
				shown, err = now, h.print(h.event.Show(now))
			}
		}
		switch status := state.Status().State; {
		case err != nil:
		case h.event.Halt != nil && !state.Can(beckon.CanStop):
			err = h.folder.Update(func(s *run.State) {
				// The state is reported afresh, since abilities travel with a report.
				s.Abilities, s.Reported = append(slices.Clip(s.Abilities), beckon.CanStop), run.Status{}
			})
		case state.Activity == beckon.Working:
			_, err = h.halt(state)
		case h.event.Say != nil && (status == beckon.Idle || status == beckon.Failed):
			_, err = handover.Messages(h.folder, state, h.wake)
		}
		hooklog.Note(h.config.Dir, "line", err)
	}
}

// statusLine says who can reach the agent through Beckon.
func statusLine(c config.Config, state run.State) string {
	switch {
	case !state.Server.Heard:
		return "not connected yet"
	case !c.Remote.AllowsAnswers():
		return "states only"
	case !state.Server.Chats:
		return "states only: Agent chats are off"
	case slices.ContainsFunc(state.Prompts, func(p run.Prompt) bool { return p.Phase == run.Waiting }):
		return "asking in the app too"
	case c.Remote == beckon.RemoteTeam:
		return "your team can answer in the app"
	}
	return "you can answer in the app"
}

// wake counts a message as delivered only once it has started a turn.
func (h *hook) wake(text string) error {
	if err := h.say(text); err != nil {
		return err
	}
	return handover.ErrUnheard
}
