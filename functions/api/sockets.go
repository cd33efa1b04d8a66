package api

import (
	"context"
	"net/http"

	"github.com/beckon/beckon/shared/httpapi"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/settle"
	"github.com/beckon/beckon/shared/service/sockets"
)

func socketRoutes(r *httpapi.Router, settler *settle.Settler) {
	sockets := sockets.Service{Gates: settler.Gates}

	httpapi.Handle(r, creating("/socket", "create-socket-ticket", "Get an address for one WebSocket: send it Subscribe, and it sends Frames"),
		func(ctx context.Context, in *httpapi.InWorkspace) (protocol.Ticket, error) {
			return sockets.Ticket(ctx, in.Caller(ctx), settler.SocketURL)
		})

	httpapi.HandleEmpty(r, within(http.MethodPost, "/presence", "set-presence", "Say that you are using the app, or set Away"),
		func(ctx context.Context, in *struct {
			httpapi.InWorkspace
			Body protocol.Presence
		}) error {
			return sockets.Present(ctx, in.Caller(ctx), in.Body)
		})
}
