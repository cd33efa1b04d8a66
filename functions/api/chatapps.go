package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/deployment"
	"github.com/beckon/beckon/shared/httpapi"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/relay"
	"github.com/beckon/beckon/shared/service/chatapps"
	"github.com/beckon/beckon/shared/service/requests"
	"github.com/beckon/beckon/shared/service/settle"
)

// OfChatApp is embedded in the input of every route about one chat app.
type OfChatApp struct {
	httpapi.InWorkspace
	App beckon.Channel `path:"app" enum:"slack,telegram,signal"`
}

type chatAppInput[B any] struct {
	OfChatApp
	Body B
}

// webhookCall keeps the body as it came, which is what a signature covers.
type webhookCall struct {
	OfChatApp
	RawBody []byte
	header  http.Header
}

func (w *webhookCall) Resolve(ctx huma.Context) []error {
	w.header = http.Header{}
	ctx.EachHeader(w.header.Add)
	return nil
}

func chatAppRoutes(r *httpapi.Router, env deployment.Env, settler *settle.Settler) {
	s := chatapps.Service{Gates: settler.Gates, PublicURL: env.Getenv(deployment.PublicURL), Log: env.Log, Answer: requests.Service{Settler: settler}.Answer}
	if settler.Gates != nil {
		s.Apps = relay.Apps{HTTP: env.HTTP, Keyring: settler.Keyring}
	}
	httpapi.Handle(r, within(http.MethodGet, "/chat-apps", "list-chat-apps", "List the chat apps, with your links in them"),
		func(ctx context.Context, in *httpapi.InWorkspace) (protocol.List[protocol.ChatApp], error) {
			return s.List(ctx, in.Caller(ctx))
		})
	httpapi.Handle(r, within(http.MethodPut, "/chat-apps/{app}", "connect-chat-app", "Connect a chat app, or replace its tokens"),
		func(ctx context.Context, in *chatAppInput[protocol.ChatAppSettings]) (protocol.ChatApp, error) {
			return s.Connect(ctx, in.Caller(ctx), in.App, in.Body)
		})
	httpapi.Handle(r, within(http.MethodPatch, "/chat-apps/{app}", "change-chat-app", "Say whether content may go to a chat app"),
		func(ctx context.Context, in *chatAppInput[protocol.ChatAppChange]) (protocol.ChatApp, error) {
			return s.AllowContent(ctx, in.Caller(ctx), in.App, in.Body.Content)
		})
	httpapi.HandleEmpty(r, within(http.MethodDelete, "/chat-apps/{app}", "disconnect-chat-app", "Disconnect a chat app, and end its links"),
		func(ctx context.Context, in *OfChatApp) error { return s.Disconnect(ctx, in.Caller(ctx), in.App) })
	httpapi.Handle(r, creating("/chat-apps/{app}/codes", "create-link-code", "Get a one-time code that links an account or a group to you"),
		func(ctx context.Context, in *chatAppInput[protocol.NewLinkCode]) (protocol.LinkCode, error) {
			return s.NewCode(ctx, in.Caller(ctx), in.App, in.Body.Kind)
		})
	httpapi.HandleEmpty(r, httpapi.Route{
		ID: "hear-chat-app", Method: http.MethodPost, Path: "/v1/webhooks/{workspace}/{app}", Public: true, Status: http.StatusOK,
		Summary: "The webhook of a chat app, which authenticates itself in its own way",
	}, func(ctx context.Context, in *webhookCall) error {
		return s.Hear(ctx, in.Workspace, in.App, in.header, in.RawBody)
	})
}
