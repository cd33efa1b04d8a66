package api

import (
	"context"
	"net/http"

	"github.com/beckon/beckon/shared/httpapi"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/agents"
)

// OfAgent is embedded in the input of every route about one agent.
type OfAgent struct {
	httpapi.InWorkspace
	Agent string `path:"agent"`
}

func agentRoutes(r *httpapi.Router, agents agents.Service) {
	httpapi.Handle(r, within(http.MethodGet, "/agents", "list-agents", "List the open agents"),
		func(ctx context.Context, in *struct {
			httpapi.InWorkspace
			httpapi.Paged
		}) (protocol.List[protocol.Agent], error) {
			return agents.List(ctx, in.Caller(ctx), in.Paging())
		})

	httpapi.Handle(r, within(http.MethodGet, "/agents/{agent}", "get-agent", "Read an agent, open or ended"),
		func(ctx context.Context, in *OfAgent) (protocol.Agent, error) {
			return agents.Get(ctx, in.Caller(ctx), in.Agent)
		})

	httpapi.Handle(r, within(http.MethodPatch, "/agents/{agent}", "update-agent", "Rename or share an agent, or set its mode or allow list"),
		func(ctx context.Context, in *struct {
			OfAgent
			Body protocol.AgentChange
		}) (protocol.Agent, error) {
			return agents.Update(ctx, in.Caller(ctx), in.Agent, in.Body)
		})
}
