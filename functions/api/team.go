package api

import (
	"cmp"
	"context"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/deployment"
	"github.com/beckon/beckon/shared/directory"
	"github.com/beckon/beckon/shared/httpapi"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/audit"
	"github.com/beckon/beckon/shared/service/computers"
	"github.com/beckon/beckon/shared/service/keys"
	"github.com/beckon/beckon/shared/service/settle"
	"github.com/beckon/beckon/shared/service/team"
	"github.com/beckon/beckon/shared/signin"
	"github.com/beckon/beckon/shared/store"
)

// teamRoutes adds all that is about people and their settings, and not about an agent.
func teamRoutes(r *httpapi.Router, env deployment.Env, settler *settle.Settler) {
	r.Prepare(func(doc *huma.OpenAPI) {
		doc.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[protocol.Approvers](), reflect.TypeFor[[]string]())
	})
	origin := env.Getenv(deployment.PublicURL)
	people := team.Service{Settler: settler, Directory: directory.New(env), PublicURL: origin, Owners: env.Getenv(deployment.Owners)}
	doors{team: people, issuer: signin.New(env), signOutURL: cmp.Or(env.Getenv(deployment.SignOutURL), "/"), log: env.Log}.routes(r)
	workspaceRoutes(r, people)
	memberRoutes(r, people)
	projectRoutes(r, people)
	keyRoutes(r, keys.Service{Settler: settler, PublicURL: origin})
	connectRoutes(r, keys.Service{Settler: settler, PublicURL: origin})
	computerRoutes(r, computers.Service{Settler: settler})
	auditRoutes(r, audit.Service{Gates: settler.Gates})
}

// credential is for routes that aren't public, which a caller without one never reaches.
func credential(ctx context.Context) beckon.Credential {
	cred, _ := httpapi.Credential(ctx)
	return cred
}

// The inputs that the routes here share.
type (
	sending[B any] struct {
		httpapi.InWorkspace
		Body B
	}
	naming struct {
		httpapi.InWorkspace
		ID string `path:"id"`
	}
	changing[B any] struct {
		httpapi.InWorkspace
		ID   string `path:"id"`
		Body B
	}
	// listing has pages long enough that a settings page rarely needs a second.
	listing struct {
		httpapi.InWorkspace
		Cursor string `query:"cursor" maxLength:"2000" doc:"The last page's next."`
		Limit  int    `query:"limit" minimum:"1" maximum:"2000" default:"2000"`
	}
)

func (l *listing) paging() store.Paging { return store.Paging{Cursor: l.Cursor, Limit: l.Limit} }
