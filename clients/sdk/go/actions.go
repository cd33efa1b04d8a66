package sdk

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// Actions answers and messages agents as a member, under the same gates as in the app.
type Actions struct {
	client    *Client
	workspace string
	patience  time.Duration
}

// NewActions takes an actions key, BECKON_ACTIONS_KEY if left out.
func NewActions(c Connection) (*Actions, error) {
	client, err := c.connect("BECKON_ACTIONS_KEY")
	if err != nil {
		return nil, err
	}
	key, err := beckon.ParseKey(client.key)
	return &Actions{client, "/v1/workspaces/" + url.PathEscape(key.WorkspaceID), c.patience()}, err
}

// Agents lists the open agents.
func (a *Actions) Agents(ctx context.Context) ([]protocol.Agent, error) {
	return list[protocol.Agent](ctx, a, "/agents")
}

// Agent finds an open agent by its id, or by its name in any letter case.
func (a *Actions) Agent(ctx context.Context, nameOrID string) (protocol.Agent, error) {
	agents, err := a.Agents(ctx)
	if err != nil {
		return protocol.Agent{}, err
	}
	var named []protocol.Agent
	for _, agent := range agents {
		// An id comes first, since an agent can be renamed to look like another's.
		if agent.ID == nameOrID {
			return agent, nil
		}
		if strings.EqualFold(agent.Name, nameOrID) {
			named = append(named, agent)
		}
	}
	if len(named) != 1 {
		return protocol.Agent{}, &Error{Status: http.StatusNotFound, Code: "not_found", Message: fmt.Sprintf("No open agent has the name or id %q.", nameOrID)}
	}
	return named[0], nil
}

// Requests lists the open requests that the member may read.
func (a *Actions) Requests(ctx context.Context) ([]protocol.Request, error) {
	return list[protocol.Request](ctx, a, "/requests")
}

// Request reads one request, in any state.
func (a *Actions) Request(ctx context.Context, id string) (protocol.Request, error) {
	return act[protocol.Request](ctx, a, http.MethodGet, "/requests/"+url.PathEscape(id), nil)
}

// Allow allows a permission once, or passes a guardrail. Only the app approves a plan.
func (a *Actions) Allow(ctx context.Context, id string) (protocol.Request, error) {
	return a.Respond(ctx, id, protocol.Answer{Decision: beckon.Allow})
}

// Deny refuses any request. The feedback, which may be empty, reaches the agent.
func (a *Actions) Deny(ctx context.Context, id, feedback string) (protocol.Request, error) {
	return a.Respond(ctx, id, protocol.Answer{Decision: beckon.Deny, Feedback: feedback})
}

// Answer answers a question request, with one Picks for each of its questions.
func (a *Actions) Answer(ctx context.Context, id string, answers ...protocol.Picks) (protocol.Request, error) {
	return a.Respond(ctx, id, protocol.Answer{Decision: beckon.Reply, Answers: answers})
}

// Respond gives any answer, such as one that lasts.
func (a *Actions) Respond(ctx context.Context, id string, answer protocol.Answer) (protocol.Request, error) {
	if answer.ID == "" {
		answer.ID = beckon.NewID()
	}
	return act[protocol.Request](ctx, a, http.MethodPost, "/requests/"+url.PathEscape(id)+"/answer", answer)
}

// Say queues a message for the agent with this id.
func (a *Actions) Say(ctx context.Context, agentID, text string) (protocol.Entry, error) {
	message := protocol.NewMessage{Nonce: beckon.NewID(), Text: text}
	return act[protocol.Entry](ctx, a, http.MethodPost, "/agents/"+url.PathEscape(agentID)+"/messages", message)
}

func act[T any](ctx context.Context, a *Actions, method, path string, in any) (out T, err error) {
	err = persist(ctx, a.patience, func(ctx context.Context) error {
		return a.client.Call(ctx, method, a.workspace+path, in, &out)
	})
	return out, err
}

func list[T any](ctx context.Context, a *Actions, path string) ([]T, error) {
	items := []T{}
	for query := ""; ; {
		page, err := act[protocol.List[T]](ctx, a, http.MethodGet, path+query, nil)
		if err != nil {
			return nil, err
		}
		if items = append(items, page.Items...); page.Next == nil {
			return items, nil
		}
		query = "?cursor=" + url.QueryEscape(*page.Next)
	}
}
