package api

import (
	"context"
	"net/http"

	"github.com/beckon/beckon/shared/httpapi"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/team"
)

func workspaceRoutes(r *httpapi.Router, s team.Service) {
	httpapi.Handle(r, httpapi.Route{ID: "get-me", Method: http.MethodGet, Path: "/v1/me", Summary: "Read who is signed in, and their workspaces"},
		func(ctx context.Context, _ *struct{}) (protocol.Me, error) { return s.Me(ctx, credential(ctx)) })
	httpapi.Handle(r, httpapi.Route{ID: "create-workspace", Method: http.MethodPost, Path: "/v1/workspaces", Summary: "Create a workspace", Status: http.StatusCreated},
		func(ctx context.Context, in *struct{ Body protocol.NewWorkspace }) (protocol.Workspace, error) {
			return s.Create(ctx, credential(ctx), in.Body)
		})
	httpapi.Handle(r, within(http.MethodGet, "", "get-workspace", "Read a workspace's settings"),
		func(ctx context.Context, in *httpapi.InWorkspace) (protocol.Workspace, error) {
			return s.Workspace(ctx, in.Caller(ctx))
		})
	httpapi.Handle(r, within(http.MethodPatch, "", "change-workspace", "Change a workspace's settings"),
		func(ctx context.Context, in *sending[protocol.WorkspaceChange]) (protocol.Workspace, error) {
			return s.ChangeWorkspace(ctx, in.Caller(ctx), in.Body)
		})
}

func projectRoutes(r *httpapi.Router, s team.Service) {
	httpapi.Handle(r, within(http.MethodGet, "/projects", "list-projects", "List the projects"),
		func(ctx context.Context, in *listing) (protocol.List[protocol.Project], error) {
			return s.Projects(ctx, in.Caller(ctx), in.paging())
		})
	httpapi.Handle(r, within(http.MethodGet, "/projects/{id}", "get-project", "Read a project's settings"),
		func(ctx context.Context, in *naming) (protocol.Project, error) {
			return s.Project(ctx, in.Caller(ctx), in.ID)
		})
	httpapi.Handle(r, within(http.MethodPatch, "/projects/{id}", "change-project", "Change a project's settings"),
		func(ctx context.Context, in *changing[protocol.ProjectChange]) (protocol.Project, error) {
			return s.ChangeProject(ctx, in.Caller(ctx), in.ID, in.Body)
		})
}
