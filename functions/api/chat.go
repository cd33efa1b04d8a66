package api

import (
	"context"
	"net/http"

	"github.com/beckon/beckon/shared/httpapi"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/chat"
	"github.com/beckon/beckon/shared/store"
)

type logPage struct {
	OfAgent
	httpapi.Paged
	Newest bool `query:"newest" doc:"Start from the newest page, and let next lead to older ones. A page is always oldest first."`
}

func (in *logPage) paging() store.Paging {
	p := in.Paging()
	p.Descending = in.Newest
	return p
}

func chatRoutes(r *httpapi.Router, chats chat.Service) {
	httpapi.Handle(r, within(http.MethodGet, "/agents/{agent}/chat", "read-chat", "Read an agent's chat"),
		func(ctx context.Context, in *logPage) (chat.Entries, error) {
			return chats.Read(ctx, in.Caller(ctx), in.Agent, in.paging())
		})

	httpapi.Handle(r, within(http.MethodGet, "/agents/{agent}/work", "read-work", "Read an agent's Work details"),
		func(ctx context.Context, in *logPage) (chat.Entries, error) {
			return chats.Work(ctx, in.Caller(ctx), in.Agent, in.paging())
		})

	httpapi.Handle(r, within(http.MethodGet, "/agents/{agent}/todos", "read-todos", "Read an agent's todo list"),
		func(ctx context.Context, in *OfAgent) (protocol.Todos, error) {
			return chats.Todos(ctx, in.Caller(ctx), in.Agent)
		})

	httpapi.Handle(r, creating("/agents/{agent}/messages", "send-message", "Queue a message for an agent"),
		func(ctx context.Context, in *struct {
			OfAgent
			Body protocol.NewMessage
		}) (protocol.Entry, error) {
			return chats.Send(ctx, in.Caller(ctx), in.Agent, in.Body)
		})

	httpapi.HandleEmpty(r, within(http.MethodDelete, "/agents/{agent}/messages/{message}", "take-back-message", "Take back a waiting message"),
		func(ctx context.Context, in *struct {
			OfAgent
			Message string `path:"message"`
		}) error {
			return chats.TakeBack(ctx, in.Caller(ctx), in.Agent, in.Message)
		})

	httpapi.Handle(r, creating("/agents/{agent}/stop", "stop-agent", "End a working agent's turn"),
		func(ctx context.Context, in *OfAgent) (protocol.Entry, error) {
			return chats.Stop(ctx, in.Caller(ctx), in.Agent)
		})
}
