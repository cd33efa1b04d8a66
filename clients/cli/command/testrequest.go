package command

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	sdk "github.com/beckon/beckon/clients/sdk/go"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

const testRequestWait = 5 * time.Minute

// testAgent is a new agent that stands in for a real one, on this computer.
func (c *computer) testAgent() protocol.Identity {
	return protocol.Identity{
		Kind: "beckon-test", Session: beckon.NewID(), Life: beckon.NewID(),
		Project:  protocol.ProjectRef{Key: "beckon-test", Name: "Beckon test"},
		Computer: c.ref(), Remote: c.config.Remote, Abilities: []beckon.Ability{beckon.CanAsk},
	}
}

// tryRequest sends a request the whole way to the browser, and reports whether an answer came back.
func (c *computer) tryRequest(ctx context.Context, in protocol.CheckedIn) bool {
	client, err := sdk.New(c.config.Server, c.config.Key)
	if err != nil {
		c.say("%v", err)
		return false
	}
	call := protocol.Call{
		Kind: beckon.Permission, Tool: "Bash", Action: protocol.Run, Summary: "echo 'A test from beckon: nothing is run'",
	}
	ask := protocol.Ask{Agent: c.testAgent(), ID: beckon.NewID(), Seq: 1, Call: call.Fit(c.config.Detail), WaitSeconds: int(testRequestWait.Seconds())}

	waiting, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	shown := false
	progress, err := client.Await(waiting, sdk.Wait{
		Ask: ask, SocketURL: in.SocketURL,
		Patience: func(bool) time.Duration { return 2 * checkTimeout },
		Done: func(progress protocol.Progress) bool {
			if !shown {
				c.say("Answer it at this address, or press Ctrl+C to skip:\n\n    %s\n", in.AppURL)
				openBrowser(c.config.Server, in.AppURL)
				shown = true
			}
			return progress.State != beckon.Open
		},
	})
	skipped := waiting.Err() != nil
	stop()

	var events []protocol.Event
	switch {
	case skipped:
		c.say("Skipped.")
	case err != nil:
		c.say("The test request failed. %s", explain(c.config.Server, err))
	case progress.State != beckon.Answered:
		c.say("The test request is %s, with no answer. `beckon doctor --test-request` sends another.", progress.State)
	default:
		c.say("It works: %s's answer, %s, reached this computer.", progress.By.Name, progress.Answer.Decision)
		events = append(events, protocol.Event{Seq: 2, Type: protocol.EventOutcome, Request: ask.ID, Outcome: beckon.Delivered})
	}
	c.report(ctx, ask.Agent, append(events, protocol.Event{Seq: 3, Type: protocol.EventEnd})...)
	return skipped || len(events) > 0
}
