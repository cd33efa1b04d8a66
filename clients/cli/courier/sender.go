package courier

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/clients/cli/hooklog"
	"github.com/beckon/beckon/clients/cli/run"
	sdk "github.com/beckon/beckon/clients/sdk/go"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// sender decides when to report, and what.
type sender struct {
	folder run.Folder
	client *sdk.Client
	told   told

	// pollAt is when to report with nothing to say. It is by the wall clock, which runs on while a laptop sleeps.
	pollAt time.Time
	poll   sdk.Backoff
	pause  time.Duration
	// retryAt holds everything back after a failure.
	retryAt    time.Time
	retries    sdk.Backoff
	keyRefused bool
}

// told is what every report carries, so that a change in it is worth a report.
type told struct {
	server, key, computer, branch, ownMode string
	remote                                 beckon.Remote
	detail                                 beckon.Detail
}

func newSender(folder run.Folder) sender {
	return sender{
		folder:  folder,
		poll:    sdk.Backoff{First: 4 * time.Second},
		retries: sdk.Backoff{First: 250 * time.Millisecond},
	}
}

// hurry asks for a report now.
func (s *sender) hurry() {
	s.pollAt = time.Time{}
	if !s.keyRefused {
		s.retryAt = time.Time{}
	}
}

// retry fires when a report that failed may be tried again.
func (s *sender) retry() <-chan time.Time {
	if wait := time.Until(s.retryAt); wait > 0 {
		return time.After(wait)
	}
	return nil
}

// send drains the outbox, or sends a heartbeat if one is due. It fails only if the folder does.
func (s *sender) send(ctx context.Context, state run.State, settings config.Config, connected bool) error {
	if !settings.Ready() || !s.adopt(state, settings) {
		return nil
	}
	for !time.Now().Before(s.retryAt) {
		batch, err := s.folder.NextBatch()
		if err != nil || (batch.Life == "" && (state.Ended || time.Now().Before(s.pollAt))) {
			return err
		}
		standing, err := s.report(ctx, state, batch)
		if err != nil && state.Fetching {
			// No call need wait for rules that aren't coming.
			if err := s.folder.Update(func(now *run.State) { now.Fetching = false }); err != nil {
				return err
			}
		}
		if s.failed(err) {
			return nil
		}
		if err := batch.Discard(); err != nil {
			return err
		}
		if err == nil {
			reported := state.Life
			if batch.Life != "" {
				reported = batch.Life
			}
			if err := s.folder.Update(func(now *run.State) { hear(now, settings, reported, standing); state = *now }); err != nil {
				return err
			}
		}
		s.schedule(state, len(batch.Events) > 0, connected, standing.Queued > 0)
	}
	return nil
}

// adopt follows a change of settings, and reports whether there is a client to send with.
func (s *sender) adopt(state run.State, settings config.Config) bool {
	now := told{settings.Server, settings.Key, settings.Computer, state.Project.Branch, state.OwnMode, settings.Remote, settings.Detail}
	if now == s.told {
		return s.client != nil
	}
	first := s.told == told{}
	var err error
	s.client, err = sdk.New(settings.Server, settings.Key)
	hooklog.Note(s.folder.Home, "courier", err)
	s.told, s.keyRefused = now, false
	s.hurry()
	if first {
		// The hook that started this courier has queued an event or is raising a request, and either says it all.
		s.pollAt = time.Now().Add(s.poll.First).Round(0)
	}
	return s.client != nil
}

// report sends a batch, less any content that the computer or the workspace no longer lets out.
func (s *sender) report(ctx context.Context, state run.State, batch run.Batch) (protocol.Standing, error) {
	settings := config.Load()
	report := protocol.Report{Agent: state.Identity(settings)}
	if batch.Life != "" && batch.Life != state.Life {
		report.Agent.Life, report.Agent.Follows = batch.Life, nil
	}
	isWork := func(e protocol.Event) bool { return e.Type == protocol.EventWork }
	if !state.Server.Heard && slices.ContainsFunc(batch.Events, isWork) {
		// What a person typed leaves the computer only once the project is known to want it.
		standing, err := s.client.Report(ctx, report)
		if err != nil {
			return standing, err
		}
		state.Hear(settings, standing)
	}
	report.Events = slices.DeleteFunc(slices.Clone(batch.Events), func(e protocol.Event) bool {
		switch e.Type {
		case protocol.EventState, protocol.EventEnd, protocol.EventOutcome, protocol.EventReceipt:
			return false
		}
		// An agent's end erases its chat, so there is no use in sending one, least of all under another agent's settings.
		return (state.Ended && batch.Life == state.Life) || !settings.Remote.AllowsAnswers() || (isWork(e) && !state.Server.WorkDetails)
	})
	return s.client.Report(ctx, report)
}

// failed reports whether a batch must be kept and tried again. One that the server finds wrong never gets better.
func (s *sender) failed(err error) bool {
	refusal := sdk.AsError(err)
	s.keyRefused = refusal != nil && refusal.Status == http.StatusUnauthorized
	if s.retryAt.IsZero() {
		hooklog.Note(s.folder.Home, "courier", err) // Once for an outage, and not for every try.
	}
	if err == nil || (sdk.Final(err) && !s.keyRefused) {
		s.retryAt = time.Time{}
		s.retries.Reset()
		return false
	}
	s.retries.Longest = sdk.LongestPoll
	if s.keyRefused {
		s.retries.Longest = beckon.Heartbeat
	}
	s.retryAt = time.Now().Add(s.retries.Next())
	return true
}

func hear(s *run.State, settings config.Config, life string, standing protocol.Standing) {
	if s.Life != life || s.Ended {
		return
	}
	s.Hear(settings, standing)
	switch {
	case standing.Ended:
		s.Renew()
	case standing.Queued > 0:
		s.Mail.Flags++
	}
}

// schedule sets the next poll. A push can be lost, but each poll costs money: with a socket
// they thin out to the heartbeat, but for one after each turn, when a message is likeliest.
func (s *sender) schedule(state run.State, active, connected, mailWaits bool) {
	wait := beckon.Heartbeat
	if state.Listens() && state.Server.Chats && s.told.remote.AllowsAnswers() {
		switch s.poll.Longest = beckon.Heartbeat; {
		case !connected:
			s.poll.Longest = sdk.LongestPoll
		case mailWaits:
			s.poll.Longest = beckon.ConfirmWithin / 2
		}
		// Only a poll that finds nothing makes the next one later.
		if !active || s.pause == 0 {
			s.pause = s.poll.Next()
		}
		if wait = min(s.pause, s.poll.Longest); active && state.Activity != beckon.Working {
			wait = min(wait, time.Minute)
		}
	}
	s.pollAt = time.Now().Add(wait).Round(0)
}
