// Package handover claims people's messages and Stops, and gives each to the agent once.
//
// A claimed message can't be taken back, so it is claimed only by a process that can hand it over at that moment.
package handover

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/clients/cli/hooklog"
	"github.com/beckon/beckon/clients/cli/process"
	"github.com/beckon/beckon/clients/cli/run"
	sdk "github.com/beckon/beckon/clients/sdk/go"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// claimTimeout is short because the agent waits meanwhile. A claim that times out is made again when the courier next hears from the server.
const claimTimeout = 3 * time.Second

// maxBytes is how much is handed over at one step. Past 10,000 characters, Claude Code shows the model only the start of a hook's text.
const maxBytes = 9_500

// ErrUnheard is returned for messages that were sent by a route that may drop them in silence.
var ErrUnheard = errors.New("sent, and not yet known to have arrived")

// Admits reports whether this computer's setting lets that person act, and whether they are the runner.
// It goes by the member in the computer's own key, and not by the server's word.
func Admits(c config.Config, by protocol.Sender) (admitted, own bool) {
	own = c.MemberID != "" && by.MemberID == c.MemberID
	return c.Remote == beckon.RemoteTeam || (c.Remote == beckon.RemoteOwn && own), own
}

// Messages gives the agent the messages that wait, if any do, as one text.
func Messages(folder run.Folder, state run.State, give func(text string) error) (given bool, err error) {
	return hand(folder, state, beckon.EntryMessage, func(items []protocol.Delivery) error {
		var blocks []string
		for _, item := range items {
			blocks = append(blocks, item.Block())
		}
		return give(strings.Join(blocks, "\n\n"))
	})
}

// Stop ends the agent's turn if someone asked for that. With no way to give it, the Stop is cancelled.
func Stop(folder run.Folder, state run.State, give func(text string) error) (given bool, err error) {
	if give == nil {
		return hand(folder, state, beckon.EntryStop, nil)
	}
	return hand(folder, state, beckon.EntryStop, func(items []protocol.Delivery) error {
		return give(fmt.Sprintf("Stopped from Beckon by %s.", items[0].By.SafeName()))
	})
}

// WhenIdle returns once it has given messages to the agent between turns, or when the agent or the context ends.
// It leaves them waiting for as long as held says so.
func WhenIdle(ctx context.Context, folder run.Folder, agent process.ID, held func() bool, give func(text string) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	for changes := folder.Watch(ctx, time.Second); ctx.Err() == nil; <-changes {
		state, err := folder.Read()
		if errors.Is(err, run.ErrGone) || (err == nil && (state.Ended || state.Process != agent)) || !agent.Running() {
			return nil
		}
		status := state.Status().State
		if !state.Mail.Waits(beckon.EntryMessage) || (status != beckon.Idle && status != beckon.Failed) || held() {
			continue
		}
		given, err := Messages(folder, state, give)
		if given {
			return err
		}
		hooklog.Note(folder.Home, "messages", err)
	}
	return nil
}

func hand(folder run.Folder, state run.State, kind beckon.EntryKind, give func([]protocol.Delivery) error) (given bool, err error) {
	if !state.Mail.Waits(kind) {
		return false, nil
	}
	release := folder.Take(run.Messenger, claimTimeout)
	if release == nil {
		return false, nil
	}
	defer release()
	claimed, claimErr := claim(state, kind)
	var items []protocol.Delivery
	err = folder.Update(func(s *run.State) {
		if s.Life == state.Life {
			items = sort(s, claimed, give != nil)
			s.Mail.Check(kind, state.Mail.Flags)
		}
	})
	if err != nil || len(items) == 0 {
		return false, errors.Join(claimErr, err)
	}
	// Giving is under the folder's lock, so the events that it causes are recorded after it.
	var giveErr error
	err = folder.Update(func(s *run.State) { giveErr = confirm(s, kind, give(items)) })
	return true, errors.Join(giveErr, err, folder.CallCourier())
}

func claim(state run.State, kind beckon.EntryKind) ([]protocol.Delivery, error) {
	c := config.Load()
	if !c.Ready() || !c.Remote.AllowsAnswers() {
		return nil, nil
	}
	client, err := sdk.New(c.Server, c.Key)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), claimTimeout)
	defer cancel()
	claimed, err := client.Claim(ctx, protocol.Claim{Agent: state.Identity(c), Only: string(kind), MaxBytes: maxBytes})
	return slices.DeleteFunc(claimed.Items, func(item protocol.Delivery) bool { return item.Kind != kind }), err
}

// sort returns what is to be given, having noted it first: a crash may then lose a message, and say so, but never repeat one.
func sort(s *run.State, claimed []protocol.Delivery, wanted bool) (items []protocol.Delivery) {
	settle(s, beckon.Unconfirmed)
	c := config.Load()
	for _, item := range claimed {
		if slices.Contains(s.Mail.Handed, item.ID) {
			continue
		}
		s.Mail.Handed = append(s.Mail.Handed, item.ID)
		if admitted, own := Admits(c, item.By); admitted && wanted {
			item.By.Own = own
			items, s.Mail.Handing = append(items, item), append(s.Mail.Handing, item.ID)
		} else {
			s.Receipt(beckon.Cancelled, item.ID)
		}
	}
	s.Mail.Handed = s.Mail.Handed[max(0, len(s.Mail.Handed)-2*beckon.MaxWaitingMessages):]
	return items
}

func confirm(s *run.State, kind beckon.EntryKind, giveErr error) error {
	switch {
	case errors.Is(giveErr, ErrUnheard):
		s.Mail.Unheard, s.Mail.Handing = append(s.Mail.Unheard, s.Mail.Handing...), nil
		return nil
	case giveErr != nil:
		settle(s, beckon.Unconfirmed)
		return giveErr
	case kind == beckon.EntryStop:
		// No event follows a turn that a hook ended.
		s.EndTurn(beckon.Idle)
	default:
		s.Activity = beckon.Working
	}
	settle(s, beckon.Handed)
	return nil
}

func settle(s *run.State, how beckon.MessageState) {
	s.Receipt(how, s.Mail.Handing...)
	s.Mail.Handing = nil
}
