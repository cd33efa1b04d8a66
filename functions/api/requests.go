package api

import (
	"context"
	"net/http"

	"github.com/beckon/beckon/shared/httpapi"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/requests"
)

// OfRequest is embedded in the input of every route about one request.
type OfRequest struct {
	httpapi.InWorkspace
	Request string `path:"request"`
}

func requestRoutes(r *httpapi.Router, requests requests.Service) {
	httpapi.Handle(r, within(http.MethodGet, "/requests", "list-requests", "List the requests that the caller may read"),
		func(ctx context.Context, in *struct {
			httpapi.InWorkspace
			httpapi.Paged
			State string `query:"state" enum:"open,recent" default:"open" doc:"Recent is the last day's, in any state, newest first."`
			Agent string `query:"agent" doc:"Only this agent's."`
		}) (protocol.List[protocol.Request], error) {
			if in.State == "recent" {
				return requests.Recent(ctx, in.Caller(ctx), in.Agent, in.Paging())
			}
			return requests.Open(ctx, in.Caller(ctx), in.Agent, in.Paging())
		})

	httpapi.Handle(r, within(http.MethodGet, "/requests/{request}", "get-request", "Read a request"),
		func(ctx context.Context, in *OfRequest) (protocol.Request, error) {
			return requests.Get(ctx, in.Caller(ctx), in.Request)
		})

	httpapi.Handle(r, within(http.MethodPost, "/requests/{request}/answer", "answer-request", "Answer a request; the first answer wins"),
		func(ctx context.Context, in *struct {
			OfRequest
			Push bool `query:"push" doc:"The answer is a press on a browser's notification, which can allow only what it shows whole."`
			Body protocol.Answer
		}) (protocol.Request, error) {
			caller := in.Caller(ctx)
			caller.Push = in.Push
			return requests.Answer(ctx, caller, in.Request, in.Body)
		})

	httpapi.Handle(r, within(http.MethodPost, "/requests/{request}/ask-again", "ask-again", "Have an expired request raised afresh"),
		func(ctx context.Context, in *OfRequest) (protocol.Request, error) {
			return requests.AskAgain(ctx, in.Caller(ctx), in.Request)
		})
}
