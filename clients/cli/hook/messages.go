package hook

import (
	"context"
	"time"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/handover"
	"github.com/beckon/beckon/clients/cli/run"
	"github.com/beckon/beckon/shared/beckon"
)

// handOver gives the agent a Stop, or else its messages, if any wait and this event's reply can carry them.
func (h *hook) handOver(state run.State) error {
	stopped, err := h.halt(state)
	if state.Activity != beckon.Working && !stopped && err == nil {
		// A Stop that finds the turn over must not wait to end the next one.
		_, err = handover.Stop(h.folder, state, nil)
	}
	if stopped || err != nil || h.event.Say == nil {
		return err
	}
	_, err = handover.Messages(h.folder, state, h.say)
	return err
}

func (h *hook) halt(state run.State) (stopped bool, err error) {
	if h.event.Halt == nil {
		return false, nil
	}
	return handover.Stop(h.folder, state, func(text string) error { return h.print(h.event.Halt(text)) })
}

func (h *hook) say(text string) error { return h.print(h.event.Say(text)) }

// listen stays in the background until it has woken the idle agent with a message. One process at a time does so.
func (h *hook) listen() error {
	// The hook that makes the folder runs at the same time as this one.
	state, err := h.folder.Read()
	for began := time.Now(); (err != nil || state.Process != h.agent || state.Ended) && time.Since(began) < 5*time.Second; {
		time.Sleep(lookEvery)
		state, err = h.folder.Read()
	}
	if err != nil || !state.Can(beckon.CanMessage) {
		return nil //nolint:nilerr // That hook has logged why there is no folder.
	}
	// One that can end a turn is read line by line, and stays for as long as the agent.
	stays, role := h.event.Halt != nil, run.Waker
	if stays {
		role = run.Line
	}
	// The waiter that began this turn may not have exited yet.
	release := h.folder.Take(role, time.Second)
	if release == nil {
		return nil
	}
	defer release()
	if stays {
		h.attend(context.Background())
		return nil
	}
	held := func() bool { return h.folder.Taken(run.Channel) || h.terminal() == adapter.Prompting }
	return handover.WhenIdle(context.Background(), h.folder, h.agent, held, h.say)
}
