package script

import (
	"context"
	"errors"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/clients/cli/hooklog"
	"github.com/beckon/beckon/clients/cli/process"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/clients/cli/run"
	sdk "github.com/beckon/beckon/clients/sdk/go"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// seat is the agent in whose name a request is raised.
type seat interface {
	// open gives the ask its agent and its number.
	open(ask *protocol.Ask) error
	// keep is called all through the wait. Its error ends it.
	keep(ctx context.Context, id string) error
	// close reports the outcome, unless that is empty, and the state that the agent is left in.
	close(ask protocol.Ask, outcome protocol.Event, raised bool)
}

// hostSeat is the agent that the script runs under. The request is one of its prompts, so its state stays
// needs_you while hooks come and go, and is afterwards whatever they have made it.
type hostSeat struct {
	folder run.Folder
	config config.Config
}

func (h *hostSeat) open(ask *protocol.Ask) error {
	return h.folder.Update(func(s *run.State) {
		// Like a helper, a script can outlive the turn that started it.
		s.Prompts = append(s.Prompts, run.Prompt{
			Request: ask.ID, Kind: ask.Call.Kind, Helper: "script:" + ask.ID, Phase: run.Waiting, Asker: process.Find(os.Getpid()),
		})
		ask.Agent, ask.Seq = s.Identity(h.config), s.Reserve()
	})
}

func (h *hostSeat) keep(_ context.Context, id string) error {
	// A lock that is slow to come is no reason to give up.
	if state, err := h.folder.Read(); errors.Is(err, run.ErrGone) || (err == nil && state.Prompt(id) == nil) {
		return errAgentGone
	}
	return nil
}

func (h *hostSeat) close(ask protocol.Ask, outcome protocol.Event, raised bool) {
	err := h.folder.Update(func(s *run.State) {
		if prompt := s.Prompt(ask.ID); prompt != nil && outcome.Outcome != "" {
			s.Outcome(*prompt, outcome.Outcome, outcome.Why)
		}
		s.Prompts = slices.DeleteFunc(s.Prompts, func(p run.Prompt) bool { return p.Request == ask.ID })
		if !raised {
			// The state was to travel with the request.
			s.Reported = run.Status{}
		}
	})
	if err == nil {
		hooklog.Note(h.config.Dir, "script", h.folder.CallCourier())
	}
}

// ownSeat is an agent that lives for one request.
type ownSeat struct {
	client *sdk.Client
	config config.Config
	who    protocol.Identity
	spoke  time.Time
}

func (o *ownSeat) open(ask *protocol.Ask) error {
	dir, err := os.Getwd()
	here := project.Find(dir, o.config.Computer)
	o.who, o.spoke = protocol.Identity{
		Kind: "script", Session: beckon.NewID(), Life: beckon.NewID(), Project: here.Ref, Branch: here.Branch,
		Computer: &protocol.ComputerRef{ID: o.config.Computer, OS: runtime.GOOS, Detail: o.config.Detail},
		Remote:   o.config.Remote, Abilities: []beckon.Ability{beckon.CanAsk}, Unattended: adapter.Unattended(os.Getenv),
	}, time.Now()
	ask.Agent, ask.Seq = o.who, 1
	return err
}

func (o *ownSeat) keep(ctx context.Context, _ string) error {
	if time.Since(o.spoke) >= beckon.Heartbeat {
		o.spoke = time.Now()
		_ = o.report(ctx) // It takes three missed heartbeats to look offline.
	}
	return nil
}

func (o *ownSeat) close(ask protocol.Ask, outcome protocol.Event, _ bool) {
	events := []protocol.Event{{Seq: 3, Type: protocol.EventEnd}}
	if outcome.Outcome != "" {
		outcome.Seq, outcome.Request = 2, ask.ID
		events = slices.Insert(events, 0, outcome)
	}
	// Past this the script matters more: the card runs out, and the agent ends for its silence.
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	err := o.report(ctx, events...)
	for tries := 1; tries < 3 && err != nil && sdk.Temporary(err); tries++ {
		time.Sleep(250 * time.Millisecond)
		err = o.report(ctx, events...)
	}
	hooklog.Note(o.config.Dir, "script", err)
}

// report tells the computer's setting as it is now, since the server takes every report's word for it.
func (o *ownSeat) report(ctx context.Context, events ...protocol.Event) error {
	who := o.who
	who.Remote = config.Load().Remote
	_, err := o.client.Report(ctx, protocol.Report{Agent: who, Events: events})
	return err
}
