package ingest

import (
	"context"
	"net/http"

	"github.com/beckon/beckon/shared/httpapi"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/agents"
	"github.com/beckon/beckon/shared/service/chat"
	"github.com/beckon/beckon/shared/service/modes"
	"github.com/beckon/beckon/shared/service/requests"
	"github.com/beckon/beckon/shared/service/settle"
)

func post(id, path, summary string) httpapi.Route {
	return httpapi.Route{ID: id, Method: http.MethodPost, Path: "/v1/ingest" + path, Summary: summary}
}

func agentRoutes(r *httpapi.Router, settler *settle.Settler, startTimer requests.StartTimer) {
	agents, requests, chat := agents.Service{Settler: settler}, requests.Service{Settler: settler}, chat.Service{Settler: settler}

	httpapi.Handle(r, post("report", "/report", "Report an agent's events"),
		func(ctx context.Context, in *struct{ Body protocol.Report }) (protocol.Standing, error) {
			return agents.Report(ctx, httpapi.KeyCaller(ctx), in.Body)
		})

	httpapi.Handle(r, post("ask", "/requests", "Raise a request"),
		func(ctx context.Context, in *struct{ Body protocol.Ask }) (protocol.Progress, error) {
			return requests.Ask(ctx, httpapi.KeyCaller(ctx), in.Body, startTimer)
		})

	httpapi.Handle(r, post("collect", "/requests/{request}/collect", "Collect a request's answer"),
		func(ctx context.Context, in *struct {
			Request string `path:"request"`
			Body    protocol.Collect
		}) (protocol.Progress, error) {
			return requests.Collect(ctx, httpapi.KeyCaller(ctx), in.Request, in.Body.Agent)
		})

	httpapi.Handle(r, post("read-rules", "/rules", "Read the mode and guardrails that a run would start with"),
		func(ctx context.Context, in *struct{ Body protocol.Rules }) (protocol.Ruled, error) {
			return modes.Service{Gates: settler.Gates}.Rules(ctx, httpapi.KeyCaller(ctx), in.Body)
		})

	httpapi.Handle(r, post("claim", "/messages/claim", "Claim an agent's waiting messages"),
		func(ctx context.Context, in *struct{ Body protocol.Claim }) (protocol.Claimed, error) {
			return chat.Claim(ctx, httpapi.KeyCaller(ctx), in.Body)
		})
}
