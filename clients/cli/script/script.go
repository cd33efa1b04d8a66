// Package script raises a request for a script or an MCP client, under this computer's settings,
// in the chat of the agent that it runs under. The command line and the MCP server share it.
package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/clients/cli/handover"
	sdk "github.com/beckon/beckon/clients/sdk/go"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// patience is how long to try to raise a request. One that is open is waited for until its deadline.
const patience = 30 * time.Second

var (
	// ErrRemoteOff is a computer that takes no answers, at the start or by the time one comes.
	ErrRemoteOff = errors.New("this computer takes no answers from Beckon; its owner can run `beckon remote own`")
	errAgentGone = &sdk.UnansweredError{State: beckon.MovedOn, Why: beckon.WhyAgentGone}
	errRefused   = &sdk.UnansweredError{State: beckon.Closed, Why: beckon.WhyHookRefused}
)

// InputError is a request that can't be put to a person as it is.
type InputError string

func (e InputError) Error() string { return string(e) }

func badInput(format string, args ...any) error { return InputError(fmt.Sprintf(format, args...)) }

// Waiting adjusts a wait. All of it is optional.
type Waiting struct {
	// Timeout is an hour at most, and if left out.
	Timeout time.Duration
	// Raised is told once the request is open.
	Raised func(agent string)
}

// request is one call, from its raising to its outcome.
type request struct {
	Waiting
	call protocol.Call
	// take gets a yes before it is confirmed. Its error turns the answer down.
	take func(id string, d sdk.Decision) error
	// offer, if set, lets an agent answer in a person's place. Its function returns that answer, or nil while there is none.
	offer func(id string, hosts []host) (answer func() *protocol.Picks, withdraw func(), err error)

	config config.Config
	client *sdk.Client
	ask    protocol.Ask
	seat   seat
	// tries counts the calls made about it.
	tries int
}

// answeredHereError ends a wait with the answer of the agent that started the worker.
type answeredHereError struct{ protocol.Picks }

func (answeredHereError) Error() string { return "the agent that started this worker answered" }

// run returns no error only for a yes.
func (r *request) run(ctx context.Context) (decision sdk.Decision, err error) {
	if err := r.prepare(); err != nil {
		return decision, err
	}
	hosts := findHosts(r.config.Dir)
	answered := func() *protocol.Picks { return nil }
	if r.seat = (&ownSeat{client: r.client, config: r.config}); len(hosts) > 0 {
		r.seat = &hostSeat{folder: hosts[0].folder, config: r.config}
		if err := r.fit(r.config.Detail.Capped(hosts[0].state.Server.MaxDetail)); err != nil {
			return decision, err
		}
		if r.offer != nil {
			var withdraw func()
			if answered, withdraw, err = r.offer(r.ask.ID, hosts); err != nil {
				return decision, err
			}
			defer withdraw()
		}
	}
	if err := r.seat.open(&r.ask); err != nil {
		return decision, err
	}
	progress, raised, err := r.await(ctx, answered)
	if err == nil {
		decision, err = r.decide(progress)
	}
	outcome := outcomeOf(err)
	if !raised && r.tries == 1 && err != nil && sdk.Final(err) {
		// The server refused it, so there is nothing to close. After more tries, an earlier one may yet get through.
		outcome = protocol.Event{}
	}
	r.seat.close(r.ask, outcome, raised)
	return decision, err
}

func (r *request) prepare() (err error) {
	switch r.config = config.Load(); {
	case r.Timeout < 0 || r.Timeout > beckon.MaxWait:
		return badInput("the time-out must be an hour at most, and not negative")
	case !r.config.Ready():
		return errors.New(strings.TrimSpace("this computer isn't connected: run `beckon setup`. " + strings.Join(r.config.Problems, " ")))
	case !r.config.Remote.AllowsAnswers():
		return ErrRemoteOff
	}
	r.call.Script = true
	r.ask = protocol.Ask{ID: beckon.NewID(), WaitSeconds: int(math.Ceil(r.Timeout.Seconds()))}
	if err := r.fit(r.config.Detail); err != nil {
		return err
	}
	r.client, err = sdk.New(r.config.Server, r.config.Key)
	return err
}

// fit refuses a call that could only be denied, since no terminal asks instead.
func (r *request) fit(detail beckon.Detail) error {
	r.ask.Call = r.call.Fit(detail)
	switch gaps := r.ask.Call.Gaps; {
	case !r.ask.Call.Showable():
		return badInput("it needs text outside code blocks, and takes up to %d options, none of them empty", beckon.MaxOptions)
	case len(gaps) == 0:
		return nil
	case slices.Contains(gaps, protocol.GapRemoved):
		return badInput("it can't be shown whole: it has invisible or control characters, or isn't UTF-8")
	case !r.call.Fit(beckon.DetailFull).Complete():
		return badInput("it can't be shown whole: the limits are %d KB, and %d characters for a draft's question", beckon.MaxFullBytes>>10, beckon.MaxSummaryChars)
	case detail != r.config.Detail:
		return badInput("it is too long to show whole, since this workspace limits computers to sending summaries")
	}
	return badInput("it is too long for a summary; the computer's owner can run `beckon setup --detail full`")
}

// await returns when the server has something to act on, or with the reason why waiting is pointless.
func (r *request) await(ctx context.Context, answered func() *protocol.Picks) (_ protocol.Progress, raised bool, _ error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	id := r.ask.ID
	go func() {
		for ticks := time.Tick(200 * time.Millisecond); ctx.Err() == nil; <-ticks {
			if picks := answered(); picks != nil {
				cancel(answeredHereError{*picks})
			} else if err := cmp.Or(r.refresh(&protocol.Ask{}), r.seat.keep(ctx, id)); err != nil {
				cancel(err)
			}
		}
	}()
	var capped error
	progress, err := r.client.Await(ctx, sdk.Wait{
		Ask: r.ask,
		Before: func(ask *protocol.Ask) error {
			r.tries++
			return r.refresh(ask)
		},
		Done: func(p protocol.Progress) bool {
			if !raised {
				raised = true
				if capped = r.fit(r.config.Detail.Capped(p.Standing.MaxDetail)); capped == nil && r.Raised != nil {
					r.Raised(p.Standing.Name)
				}
				// The server may be out of reach just then, and can take no answer after it.
				expired := time.AfterFunc(p.Deadline.Sub(p.Standing.Now)+5*time.Second, func() { cancel(&sdk.UnansweredError{State: beckon.Expired}) })
				context.AfterFunc(ctx, func() { expired.Stop() })
			}
			return capped != nil || p.State != beckon.Open
		},
		Patience: func(raised bool) time.Duration {
			if raised {
				return 0
			}
			return min(patience, cmp.Or(r.Timeout, patience))
		},
	})
	return progress, raised, cmp.Or(err, capped)
}

// refresh gives each try the computer's setting as it is now.
func (r *request) refresh(ask *protocol.Ask) error {
	now := config.Load()
	if !now.Remote.AllowsAnswers() || now.Key != r.config.Key || now.Server != r.config.Server {
		return ErrRemoteOff
	}
	ask.Agent.Remote = now.Remote
	return nil
}

// decide holds an answer to this computer's setting as it is now, whatever the server made of it.
func (r *request) decide(progress protocol.Progress) (sdk.Decision, error) {
	if err := r.refresh(&r.ask); err != nil {
		return sdk.Decision{}, err
	}
	if progress.By != nil {
		if admitted, _ := handover.Admits(config.Load(), *progress.By); !admitted {
			return sdk.Decision{}, errRefused
		}
	}
	decision, err := r.client.Decide(r.ask, r.call, progress)
	if err == nil && r.take != nil {
		if err := r.take(r.ask.ID, decision); err != nil {
			return sdk.Decision{}, unusedError{err}
		}
	}
	return decision, err
}

// unusedError is a yes that couldn't be used.
type unusedError struct{ error }

// outcomeOf is what to tell the server of a wait that ended so. It is empty if the server ended it.
func outcomeOf(err error) protocol.Event {
	outcome := func(state beckon.RequestState, why beckon.Why) protocol.Event {
		return protocol.Event{Type: protocol.EventOutcome, Outcome: state, Why: why}
	}
	switch cause := err.(type) { //nolint:errorlint // These are this package's own and the SDK's, as they were made.
	case nil, *sdk.DeniedError:
		return outcome(beckon.Delivered, "")
	case answeredHereError:
		return outcome(beckon.MovedOn, beckon.WhySpawner)
	case unusedError:
		return outcome(beckon.Closed, beckon.WhyHookRefused)
	case *sdk.UnansweredError:
		if cause.Why == beckon.WhyHookRefused {
			return outcome(beckon.Closed, cause.Why)
		}
		return protocol.Event{}
	}
	if errors.Is(err, ErrRemoteOff) {
		return outcome(beckon.Closed, beckon.WhyComputerOff)
	}
	return outcome(beckon.MovedOn, beckon.WhyWithdrawn)
}
