package ingest

import (
	"context"
	"net/http"

	"github.com/beckon/beckon/shared/httpapi"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/computers"
)

func checkRoute(r *httpapi.Router, s computers.Service) {
	httpapi.Handle(r, httpapi.Route{ID: "check-in", Method: http.MethodPost, Path: "/v1/ingest/check", Summary: "Tell of a computer's settings, and check its gates"},
		func(ctx context.Context, in *struct{ Body protocol.CheckIn }) (protocol.CheckedIn, error) {
			return s.CheckIn(ctx, httpapi.KeyCaller(ctx), in.Body)
		})
}
