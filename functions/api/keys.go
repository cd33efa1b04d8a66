package api

import (
	"context"
	"net"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/beckon/beckon/shared/httpapi"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/keys"
)

func keyRoutes(r *httpapi.Router, s keys.Service) {
	httpapi.Handle(r, within(http.MethodGet, "/keys", "list-keys", "List your keys or, as an owner, everyone's"),
		func(ctx context.Context, in *listing) (protocol.List[protocol.Key], error) {
			return s.List(ctx, in.Caller(ctx), in.paging())
		})
	httpapi.Handle(r, creating("/keys", "create-key", "Make a key, which is shown once"),
		func(ctx context.Context, in *sending[protocol.NewKey]) (protocol.Key, error) {
			return s.Create(ctx, in.Caller(ctx), in.Body)
		})
	httpapi.HandleEmpty(r, within(http.MethodDelete, "/keys/{id}", "revoke-key", "Revoke a key"),
		func(ctx context.Context, in *naming) error { return s.Revoke(ctx, in.Caller(ctx), in.ID) })
}

// source is the caller's IP address, as API Gateway saw it.
type source struct{ address string }

func (s *source) Resolve(ctx huma.Context) []error {
	s.address = ctx.RemoteAddr()
	if host, _, err := net.SplitHostPort(s.address); err == nil {
		s.address = host
	}
	return nil
}

func connectRoutes(r *httpapi.Router, s keys.Service) {
	type asking struct {
		source
		Body protocol.NewConnection
	}
	type reading struct {
		source
		Code string `path:"code" maxLength:"32"`
	}
	type deciding struct {
		Code string `path:"code" maxLength:"32"`
		Body protocol.ConnectionDecision
	}
	httpapi.Handle(r, httpapi.Route{ID: "begin-connection", Method: http.MethodPost, Path: "/v1/connect", Summary: "Get a short code for a computer to show", Public: true, Status: http.StatusCreated},
		func(ctx context.Context, in *asking) (protocol.ConnectionCode, error) {
			return s.Connect(ctx, in.Body, in.address)
		})
	httpapi.Handle(r, httpapi.Route{ID: "collect-connection", Method: http.MethodPost, Path: "/v1/connect/collect", Summary: "Collect the report key of an approved code", Public: true},
		func(ctx context.Context, in *struct{ Body protocol.ConnectionPoll }) (protocol.ConnectionResult, error) {
			return s.Collect(ctx, in.Body.Token)
		})
	httpapi.Handle(r, httpapi.Route{ID: "get-connection", Method: http.MethodGet, Path: "/v1/connect/codes/{code}", Summary: "Read what a short code would connect"},
		func(ctx context.Context, in *reading) (protocol.Connection, error) {
			return s.Connection(ctx, credential(ctx), in.Code, in.address)
		})
	httpapi.HandleEmpty(r, httpapi.Route{ID: "decide-connection", Method: http.MethodPost, Path: "/v1/connect/codes/{code}", Summary: "Approve or deny a short code"},
		func(ctx context.Context, in *deciding) error { return s.Decide(ctx, credential(ctx), in.Code, in.Body) })
}
