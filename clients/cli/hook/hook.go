// Package hook handles one event from an agent.
//
// It is never in the way: whatever goes wrong, it prints nothing and exits with 0. It touches
// the network only to wait for an answer, or to claim a message that is known to be waiting.
package hook

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/adapter/registry"
	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/clients/cli/hooklog"
	"github.com/beckon/beckon/clients/cli/process"
	"github.com/beckon/beckon/clients/cli/run"
	"github.com/beckon/beckon/shared/beckon"
)

type hook struct {
	adapter adapter.Adapter
	config  config.Config
	event   adapter.Event
	folder  run.Folder
	agent   process.ID
	// following says that the event came by the line, which may be heard late, and so begins no life.
	following bool
	// unattended is a run that waits for a person in Beckon, and is refused if none comes.
	unattended bool
	// guarded says which guardrail stops this call, if one does.
	guarded string
	printed bool
	// exit is set along with what is printed.
	exit int
}

// Main is `beckon hook AGENT`, and returns the exit code.
func Main(args []string) (exit int) {
	h := hook{config: config.Load()}
	defer func() {
		// A panic exits with 2, which agents take for a refusal. Its value may hold content, so only its place is logged.
		if recover() != nil {
			_, place, _ := strings.Cut(string(debug.Stack()), "panic(")
			hooklog.Note(h.config.Dir, "hook", errors.New("crashed at "+place))
		}
	}()
	hooklog.Note(h.config.Dir, "hook", h.run(args))
	return h.exit
}

func (h *hook) run(args []string) (err error) {
	if len(args) == 0 {
		return errors.New("no agent was named, as in `beckon hook claude-code`")
	}
	input, err := readInput(os.Stdin)
	if err != nil {
		return err
	}
	if !h.config.Ready() {
		return fmt.Errorf("not set up: %s", strings.Join(h.config.Problems, " "))
	}
	if h.adapter, err = registry.Find(args[0]); err != nil {
		return err
	}
	if h.event, err = h.adapter.Parse(input, args[1:], os.Getenv); err != nil || h.event.Type == 0 {
		return err
	}
	// With the settings in the environment, nothing else has made it.
	if err := os.MkdirAll(h.config.Dir, 0o700); err != nil {
		return err
	}
	h.folder = run.For(h.config.Dir, h.adapter.Kind(), h.event.Session)
	if h.event.PID > 0 {
		h.agent = process.Find(h.event.PID)
	} else {
		h.agent = process.Caller()
	}
	return h.handle()
}

func (h *hook) handle() error {
	h.unattended = adapter.Unattended(os.Getenv)
	switch h.event.Type {
	case adapter.Asking:
		return h.ask()
	case adapter.Listening:
		return h.listen()
	}
	state, err := h.enter(h.record)
	if h.event.Type == adapter.Calling && h.event.Use != nil && h.event.Refuse != nil {
		stopped, haltErr := h.halt(state)
		if err = errors.Join(err, haltErr); stopped {
			return err
		}
		return errors.Join(err, h.gate(state))
	}
	if err != nil || state.Life == "" || state.Ended {
		return err
	}
	return h.handOver(state)
}

// readInput reads to the end even past the limit, so that the agent's write doesn't fail.
func readInput(stdin io.Reader) ([]byte, error) {
	// Pages that stay untouched cost nothing, where growing to fit a large file takes a tenth of the hook's time.
	buffer := bytes.NewBuffer(make([]byte, 0, 1<<20))
	_, err := buffer.ReadFrom(io.LimitReader(stdin, beckon.MaxHookInputBytes+1))
	input := buffer.Bytes()
	if len(input) > beckon.MaxHookInputBytes {
		_, _ = io.Copy(io.Discard, stdin)
		return nil, fmt.Errorf("the input is over %d MB", beckon.MaxHookInputBytes>>20)
	}
	// PowerShell puts a byte order mark before what it pipes.
	return bytes.TrimPrefix(input, []byte("\uFEFF")), err
}

// enter applies a change to the agent's state, unless the event comes after its end, and sees that it has a courier.
func (h *hook) enter(change func(*run.State)) (state run.State, err error) {
	err = h.folder.Enter(func(s *run.State) {
		if h.join(s) {
			if h.event.OwnMode != "" && h.event.Helper == "" {
				s.OwnMode = h.event.OwnMode
			}
			change(s)
		}
		state = *s
	})
	if err != nil || state.Life == "" {
		return state, err
	}
	if h.event.Follow && !state.Ended {
		err = h.folder.Call(run.Line)
	}
	return state, errors.Join(err, h.folder.CallCourier())
}

func (h *hook) print(out adapter.Output) error {
	h.printed = true
	if out.Send != nil {
		return out.Send()
	}
	h.exit = out.Exit
	if len(out.Stderr) > 0 {
		if _, err := os.Stderr.Write(out.Stderr); err != nil {
			return err
		}
	}
	if len(out.Stdout) == 0 {
		return nil
	}
	_, err := os.Stdout.Write(out.Stdout)
	return err
}

func (h *hook) terminal() adapter.Terminal {
	if h.event.Scripted {
		return adapter.Unknown
	}
	if h.event.Terminal != nil {
		return h.event.Terminal()
	}
	return h.adapter.Terminal(h.event.Session, h.agent, os.Getenv)
}
