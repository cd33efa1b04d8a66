package hook

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/clients/cli/hooklog"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/clients/cli/run"
	sdk "github.com/beckon/beckon/clients/sdk/go"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

const (
	// A hidden prompt holds up the person at the terminal, so it is given back soon, and their return is noticed soon.
	hiddenPatience = 2 * time.Second
	hiddenPoll     = 3 * time.Second
	// blindPatience is how long to try to raise a request when it can't be told that the terminal still asks.
	blindPatience = 20 * time.Second
)

// asking is a hook that waits for the answer to one prompt.
type asking struct {
	*hook
	client *sdk.Client
	place  project.Place
	// call is whole, and ask holds what was sent of it.
	call  protocol.Call
	ask   protocol.Ask
	ruled ruled
	// before is the state that the server had, which an automatic answer leaves as it is.
	before run.Status
	raised bool
	// tries counts the calls made about this request.
	tries int
	// left is how long the request had to live at the server's last reply.
	left  time.Duration
	watch watch
	// bannerUp says that the terminal has been told why it shows no prompt.
	bannerUp bool
}

func (h *hook) ask() error {
	if h.event.Scripted && !h.unattended {
		return nil
	}
	// The agent signals when the terminal says no.
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGHUP, os.Interrupt)
	defer stop()
	a := asking{hook: h}
	if a.allowedWhileHeld() {
		out, _ := h.event.Request.Reply(project.Place{}, protocol.Answer{Decision: beckon.Allow})
		return h.print(out)
	}
	progress, err := a.settle(ctx)
	return errors.Join(err, a.refuseUnanswered(progress, err))
}

// settle raises a request if one may be raised, and sees it to its end.
func (a *asking) settle(ctx context.Context) (progress protocol.Progress, err error) {
	if a.client, err = sdk.New(a.config.Server, a.config.Key); err != nil {
		return progress, err
	}
	if err := a.open(); err != nil || a.ask.ID == "" {
		return progress, err
	}
	for renewed := false; ; {
		progress, err := a.await(ctx)
		// After days asleep, this hook may be the first to hear that the server ended the agent.
		refusal := sdk.AsError(err)
		renew := !renewed && refusal != nil && refusal.Code == beckon.ErrAgentEnded.Code
		if !renew && (err != nil || !progress.Again) {
			return progress, a.finish(ctx, progress, err)
		}
		renewed = renew
		if err := a.again(renew); err != nil {
			return progress, err
		}
	}
}

// open notes the prompt, and prepares a request for it if one may be raised.
func (a *asking) open() error {
	e := a.event
	prompt := run.Prompt{Kind: e.Request.Kind(), Helper: e.Helper, Key: e.Calls[0].Key(), Phase: run.Left, Held: e.Type == adapter.Calling}
	_, err := a.enter(func(s *run.State) {
		a.relocate(s)
		if e.Helper == "" {
			s.Activity = beckon.Working
		}
		a.place = project.Place{Root: s.Project.Root, Dir: e.Dir}
		a.judge(s, &prompt)
		if a.config.Remote.AllowsAnswers() {
			a.call = a.event.Request.Describe(a.place)
			if a.fit(s).Showable() {
				prompt.Request, prompt.Phase = beckon.NewID(), run.Waiting
			} else {
				a.note(s, beckon.NoteQuestionLeft, "")
			}
		}
		alone := s.Status().State != beckon.NeedsYou
		s.Prompts = append(s.Prompts, prompt)
		if prompt.Phase == run.Waiting {
			a.prepare(s, prompt.Request)
			a.ask.HidesPrompt = e.Request.HidesPrompt() && !a.unattended
			a.watch.alone = alone
		}
	})
	if err == nil && a.ask.HidesPrompt && !a.ruled.runs && a.promptAppears() {
		a.ask.HidesPrompt = false
	}
	return err
}

// fit reduces the call to what this computer and its workspace let out.
func (a *asking) fit(s *run.State) protocol.Call {
	detail := a.config.Detail.Capped(s.Server.MaxDetail)
	call := a.shown().Fit(detail)
	if detail != a.config.Detail && !call.Complete() && a.call.Fit(a.config.Detail).Complete() {
		call.Gaps = append(call.Gaps, protocol.GapCapped)
	}
	return call
}

func (a *asking) prepare(s *run.State, id string) {
	a.before = s.Reported
	a.ask = protocol.Ask{Agent: s.Identity(a.config), ID: id, Seq: s.Reserve(), Call: a.fit(s), Judgement: a.ruled.judgement}
	a.ask.WaitSeconds = min(max(a.event.WaitSeconds, 0), 24*60*60)
	a.raised, a.tries = false, 0
}

// again prepares a fresh request for the same prompt.
func (a *asking) again(renew bool) error {
	return a.folder.Update(func(s *run.State) {
		if prompt := s.Prompt(a.ask.ID); prompt != nil {
			if renew && s.Life == a.ask.Agent.Life {
				s.Renew()
			}
			prompt.Request = beckon.NewID()
			a.prepare(s, prompt.Request)
		}
	})
}

// await returns when the server has something to act on, or with the reason why waiting is pointless.
func (a *asking) await(ctx context.Context) (protocol.Progress, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	if a.unattended {
		// Whatever the server does, the refusal must come before the agent gives up on the hook.
		defer time.AfterFunc(beckon.MaxUnattendedWait+time.Minute, func() { cancel(sdk.ErrUnreachable) }).Stop()
	}
	terminal := a.terminal()
	a.ask.Lingers = !a.ask.HidesPrompt && !a.unattended && terminal != adapter.Unknown
	if a.ask.Lingers {
		a.watch.see(terminal)
	}
	a.ask.TerminalIdle = a.ask.HidesPrompt && a.terminalIdle()
	// Looking isn't interrupted: it may be in the middle of handing over a Stop.
	looked := make(chan error)
	go func() {
		err := a.keepLooking(ctx)
		cancel(err)
		looked <- err
	}()
	// The socket opens only after the first reply, which may be an automatic answer.
	wait := sdk.Wait{Ask: a.ask, Done: a.done, Patience: a.patience, Before: func(ask *protocol.Ask) error {
		a.tries++
		return a.refresh(ask)
	}}
	if a.ask.HidesPrompt {
		wait.Poll = hiddenPoll
	}
	progress, err := a.client.Await(ctx, wait)
	cancel(nil)
	if a.bannerUp {
		a.agent.Banner("")
	}
	if reason := <-looked; reason != nil {
		err = reason
	}
	return progress, err
}

// refresh gives each try the computer's setting as it is now.
func (a *asking) refresh(ask *protocol.Ask) error {
	now := config.Load()
	if !now.Remote.AllowsAnswers() || now.Key != a.config.Key || now.Server != a.config.Server {
		return errSwitchedOff
	}
	ask.Agent.Remote = now.Remote
	return nil
}

func (a *asking) done(progress protocol.Progress) bool {
	if !a.raised {
		a.raised = true
		hooklog.Note(a.config.Dir, "hook", a.folder.Update(func(s *run.State) { s.Hear(a.config, progress.Standing) }))
	}
	a.left = progress.Deadline.Sub(progress.Standing.Now)
	switch progress.State {
	case beckon.Open:
		return a.ask.HidesPrompt && !a.hold(progress)
	case beckon.Expired:
		// A prompt that has never shown may be waiting for this hook to return. Once one has, keepLooking notices its end.
		return progress.Again || !a.ask.Lingers || !a.watch.see(a.terminal())
	}
	return true
}

func (a *asking) patience(raised bool) time.Duration {
	switch {
	case a.ask.HidesPrompt:
		return hiddenPatience
	case !raised && !a.ask.Lingers:
		return blindPatience
	case a.event.Type == adapter.Calling:
		// An agent runs a held call whose hook times out, so an outage must not stretch the wait past the deadline.
		return max(a.left, hiddenPatience)
	}
	return 0
}
