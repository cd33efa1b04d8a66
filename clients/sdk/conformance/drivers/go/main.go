// Command go does through the Go SDK what the lines on its input say.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"sync"
	"time"

	sdk "github.com/beckon/beckon/clients/sdk/go"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

type object = map[string]any

type order struct {
	ID, On, Do string
	With       struct {
		Server, Key, Session, Tool, Command, Text, ID string
		Patience, Heartbeat, Timeout                  float64
		Messages                                      bool
		Remote                                        beckon.Remote
		State                                         beckon.AgentState
		Input                                         any
		Options                                       []string
		Call                                          protocol.Call
		Todos                                         []protocol.Todo
		Answers                                       []protocol.Picks
	}
}

var handles, cancels sync.Map

func main() {
	var printing sync.Mutex
	for in := json.NewDecoder(os.Stdin); ; {
		var o order
		if in.Decode(&o) != nil {
			return
		}
		ctx, cancel := context.WithCancel(context.Background())
		cancels.Store(o.ID, cancel)
		go func() {
			defer cancel()
			result, err := run(ctx, o)
			reply := object{"id": o.ID, "result": result}
			if err != nil {
				reply = object{"id": o.ID, "error": describe(err)}
			}
			printing.Lock()
			defer printing.Unlock()
			_ = json.NewEncoder(os.Stdout).Encode(reply)
		}()
	}
}

func seconds(n float64) time.Duration { return time.Duration(n * float64(time.Second)) }

func run(ctx context.Context, o order) (any, error) {
	w := o.With
	connection := sdk.Connection{Server: w.Server, Key: w.Key, Patience: seconds(w.Patience)}
	var handle any
	var err error
	switch o.Do {
	case "new_agent":
		handle, err = sdk.NewAgent(sdk.Options{Connection: connection, Project: "shop", Session: w.Session, Remote: w.Remote, Messages: w.Messages, Heartbeat: seconds(w.Heartbeat)})
	case "new_actions":
		handle, err = sdk.NewActions(connection)
	case "cancel":
		cancel, _ := cancels.Load(w.ID)
		cancel.(context.CancelFunc)()
		return nil, nil
	default:
		handle, _ = handles.Load(o.On)
		if agent, ok := handle.(*sdk.Agent); ok {
			return asAgent(ctx, agent, o)
		}
		return asScript(ctx, handle.(*sdk.Actions), o)
	}
	handles.Store(o.On, handle)
	return nil, err
}

func asAgent(ctx context.Context, a *sdk.Agent, o order) (any, error) {
	w := o.With
	waiting := sdk.Waiting{Timeout: seconds(w.Timeout), Remote: w.Remote}
	switch o.Do {
	case "approve":
		return decided(a.Approve(ctx, sdk.Permission{Tool: w.Tool, Command: w.Command, Input: w.Input}, waiting))
	case "approve_plan":
		return decided(a.ApprovePlan(ctx, w.Text, waiting))
	case "request":
		return decided(a.Request(ctx, w.Call, waiting))
	case "ask":
		choice, err := a.Ask(ctx, w.Text, w.Options, waiting)
		return chosen(choice), err
	case "messages":
		messages, err := a.Messages(ctx, waiting)
		return append([]protocol.Delivery{}, messages...), err
	case "set_state":
		return nil, a.SetState(ctx, w.State)
	case "say":
		return nil, a.Say(ctx, w.Text)
	case "set_todos":
		return nil, a.SetTodos(ctx, w.Todos...)
	case "close":
		return nil, a.Close()
	}
	panic(o.Do)
}

func asScript(ctx context.Context, a *sdk.Actions, o order) (any, error) {
	switch w := o.With; o.Do {
	case "agents":
		return a.Agents(ctx)
	case "agent":
		return a.Agent(ctx, w.ID)
	case "requests":
		return a.Requests(ctx)
	case "request":
		return a.Request(ctx, w.ID)
	case "allow":
		return a.Allow(ctx, w.ID)
	case "deny":
		return a.Deny(ctx, w.ID, w.Text)
	case "answer":
		return a.Answer(ctx, w.ID, w.Answers...)
	case "say":
		return a.Say(ctx, w.ID, w.Text)
	}
	panic(o.Do)
}

func decided(d sdk.Decision, err error) (any, error) {
	choices := []object{}
	for _, choice := range d.Choices {
		choices = append(choices, chosen(choice))
	}
	return object{"by": d.By, "answer": d.Answer, "choices": choices}, err
}

func chosen(c sdk.Choice) object {
	return object{"picks": append([]int{}, c.Picks...), "labels": append([]string{}, c.Labels...), "text": c.Text}
}

func describe(err error) object {
	if e, ok := errors.AsType[*sdk.DeniedError](err); ok {
		return object{"type": "denied", "by": e.By, "feedback": e.Feedback}
	}
	if e, ok := errors.AsType[*sdk.UnansweredError](err); ok {
		return object{"type": "unanswered", "state": e.State, "why": e.Why}
	}
	for name, kind := range map[string]error{"unreachable": sdk.ErrUnreachable, "closed": sdk.ErrClosed, "cancelled": context.Canceled} {
		if errors.Is(err, kind) {
			return object{"type": name}
		}
	}
	if e := sdk.AsError(err); e != nil {
		return object{"type": "api", "status": e.Status, "code": e.Code, "message": e.Message}
	}
	return object{"type": "config", "message": err.Error()}
}
