package hook

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/hooklog"
	"github.com/beckon/beckon/clients/cli/run"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// Why a wait ends with no answer.
var (
	errOver          = errors.New("the agent no longer waits")
	errTerminalFirst = errors.New("the terminal answered first")
	errRunnerBack    = errors.New("a hidden prompt was given back to the person at the terminal")
	errSwitchedOff   = errors.New("this computer no longer takes answers")
	errRefused       = errors.New("an answer was refused")
)

func refused(why string) error { return fmt.Errorf("%w: %s", errRefused, why) }

const (
	lookEvery = 150 * time.Millisecond
	// promptDelay is how long a prompt that isn't hidden may take to show.
	promptDelay = 500 * time.Millisecond
)

// watch is what a waiting hook has seen of the terminal.
type watch struct {
	// alone says that no other prompt was up, so one that shows is this one.
	alone     bool
	sawPrompt atomic.Bool
}

// see takes one look at the terminal, and reports whether any so far has found the prompt up.
func (w *watch) see(terminal adapter.Terminal) bool {
	if terminal == adapter.Prompting {
		w.sawPrompt.Store(true)
	}
	return w.sawPrompt.Load()
}

// promptGone reports whether a prompt that was up has been answered.
func (w *watch) promptGone(terminal adapter.Terminal) bool {
	return w.sawPrompt.Load() && (terminal == adapter.Busy || terminal == adapter.Idle)
}

// promptAppears reports whether a prompt that might have been hidden shows after all.
func (a *asking) promptAppears() bool {
	for began := time.Now(); a.watch.alone && time.Since(began) < promptDelay; time.Sleep(lookEvery / 3) {
		if terminal := a.terminal(); terminal == adapter.Prompting || terminal == adapter.Unknown {
			return terminal == adapter.Prompting
		}
	}
	return false
}

// terminalIdle reports whether it is known that nobody is typing. Only an agent that names its process has a known terminal.
func (h *hook) terminalIdle() bool {
	typed := h.agent.LastInput()
	return h.event.PID > 0 && !typed.IsZero() && time.Since(typed) >= beckon.UsingApp
}

// hold reports whether to go on holding a hidden prompt, and if so says that in the terminal.
func (a *asking) hold(progress protocol.Progress) bool {
	if !progress.RunnerElsewhere && !a.terminalIdle() {
		return false
	}
	// The agent shows nothing that a hook prints until the hook returns.
	if a.bannerUp = a.event.PID > 0; a.bannerUp {
		a.agent.Banner(" Beckon is waiting for an answer in the app. Type here to answer here. ")
	}
	return true
}

// keepLooking watches for what ends a wait on this computer, and returns it, or nil once the context ends.
func (a *asking) keepLooking(ctx context.Context) error {
	id, hidden, typed := a.ask.ID, a.ask.HidesPrompt, a.agent.LastInput()
	goneBefore := false
	for ticks := time.Tick(lookEvery); ; {
		state, err := a.folder.Read()
		terminal := a.terminal()
		gone := a.watch.promptGone(terminal)
		switch {
		case err != nil, state.Prompt(id) == nil, !a.agent.Running():
			return errOver
		case state.Prompt(id).Phase == run.Taken:
			return errTerminalFirst
		case gone && goneBefore:
			// Once might be the moment between one prompt and the next.
			return errTerminalFirst
		case hidden && a.event.PID > 0 && a.agent.LastInput().After(typed):
			return errRunnerBack
		case a.refresh(&protocol.Ask{}) != nil:
			return errSwitchedOff
		case !gone:
			stopped, err := a.halt(state)
			if hooklog.Note(a.config.Dir, "hook", err); stopped {
				return errOver
			}
		}
		goneBefore = gone
		if !hidden {
			a.watch.see(terminal)
		}
		select {
		case <-ctx.Done():
			return nil
		case <-ticks:
		}
	}
}
