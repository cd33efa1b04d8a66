package api

import (
	"context"
	"net/http"

	"github.com/beckon/beckon/shared/httpapi"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/computers"
)

func computerRoutes(r *httpapi.Router, s computers.Service) {
	httpapi.Handle(r, within(http.MethodGet, "/computers", "list-computers", "List your computers or, as an owner, everyone's"),
		func(ctx context.Context, in *listing) (protocol.List[protocol.Computer], error) {
			return s.List(ctx, in.Caller(ctx), in.paging())
		})
	httpapi.Handle(r, within(http.MethodPatch, "/computers/{id}", "change-computer", "Rename a computer, or set its switch"),
		func(ctx context.Context, in *changing[protocol.ComputerChange]) (protocol.Computer, error) {
			return s.ChangeComputer(ctx, in.Caller(ctx), in.ID, in.Body)
		})
	httpapi.Handle(r, within(http.MethodGet, "/computers/{id}/check", "check-computer", "Check a computer's connection"),
		func(ctx context.Context, in *naming) (protocol.Checkup, error) {
			return s.Check(ctx, in.Caller(ctx), in.ID)
		})
}
