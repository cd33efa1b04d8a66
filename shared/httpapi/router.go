// Package httpapi is what the HTTP functions share: routes described for
// OpenAPI, the caller's credential, the origin check and problem replies.
// A handler decodes, calls one use case and encodes.
package httpapi

import (
	"context"
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/store"
)

// Router serves one function's routes.
type Router struct {
	// Mux takes routes that aren't JSON, such as redirects.
	Mux *http.ServeMux
	// Admit, if set, may refuse a caller before the route runs, as a rate limit does.
	Admit func(ctx context.Context, cred beckon.Credential) error

	origin string
	now    func() time.Time
	log    *slog.Logger
	// prepared go before a route is built, and steps build the whole document.
	prepared, steps []func(huma.API)
}

// NewRouter returns a router with no routes, for the app at this origin.
func NewRouter(origin string, now func() time.Time, log *slog.Logger) *Router {
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, request *http.Request) { noRoute(mux, w, request) })
	return &Router{Mux: mux, origin: origin, now: now, log: log}
}

func (r *Router) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Beckon-Time", strconv.FormatInt(r.now().UnixMilli(), 10))
	r.Mux.ServeHTTP(w, request.WithContext(r.withCredential(request)))
}

// Route describes one route.
type Route struct {
	// ID is the operation's name in OpenAPI, such as answer-request.
	ID, Method, Path, Summary string
	// Status is that of success, if not 200 (or 204 with no body).
	Status int
	// Public routes need no credential.
	Public bool
}

// Handle adds a route whose result is its JSON body.
func Handle[I, O any](r *Router, route Route, handler func(context.Context, *I) (O, error)) {
	type output = struct{ Body O }
	HandleRaw(r, route, func(ctx context.Context, in *I) (*output, error) {
		body, err := handler(ctx, in)
		return &output{body}, err
	})
}

// HandleEmpty adds a route that replies with no body.
func HandleEmpty[I any](r *Router, route Route, handler func(context.Context, *I) error) {
	HandleRaw(r, route, func(ctx context.Context, in *I) (*struct{}, error) { return nil, handler(ctx, in) })
}

// HandleRaw adds a route whose result is one of huma's output structs, with headers of its own.
func HandleRaw[I, O any](r *Router, route Route, handler func(context.Context, *I) (*O, error)) {
	operation := huma.Operation{
		OperationID: route.ID, Method: route.Method, Path: route.Path, Summary: route.Summary, DefaultStatus: route.Status,
		// huma refuses a body that reaches its limit, and ours is allowed.
		MaxBodyBytes: beckon.MaxBodyBytes + 1,
	}
	if !route.Public {
		operation.Security = []map[string][]string{{"key": {}}, {"cookie": {}}}
		operation.Middlewares = huma.Middlewares{r.requireCredential}
	}
	r.add(route, func(api huma.API) {
		huma.Register(api, operation, func(ctx context.Context, in *I) (*O, error) {
			out, err := handler(ctx, in)
			if err != nil {
				return nil, r.problem(ctx, route.ID, err)
			}
			return out, nil
		})
	})
}

// Paged is the query of a list.
type Paged struct {
	Cursor string `query:"cursor" maxLength:"2000" doc:"The last page's next."`
	Limit  int    `query:"limit" minimum:"1" maximum:"500" default:"100"`
}

// Paging returns what the store takes.
func (p Paged) Paging() store.Paging { return store.Paging{Cursor: p.Cursor, Limit: p.Limit} }
