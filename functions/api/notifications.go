package api

import (
	"context"
	_ "embed"
	"html"
	"net/http"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/httpapi"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/notices"
)

func notificationRoutes(r *httpapi.Router, s notices.Service) {
	httpapi.Handle(r, within(http.MethodGet, "/notifications", "get-notifications", "Read your notification settings and channels"),
		func(ctx context.Context, in *httpapi.InWorkspace) (protocol.Notifications, error) {
			return s.Settings(ctx, in.Caller(ctx))
		})
	httpapi.Handle(r, within(http.MethodPut, "/notifications", "choose-notifications", "Choose what you are told of, and when"),
		func(ctx context.Context, in *struct {
			httpapi.InWorkspace
			Body protocol.NotificationChoices
		}) (protocol.NotificationChoices, error) {
			return s.Choose(ctx, in.Caller(ctx), in.Body)
		})
	httpapi.Handle(r, creating("/notifications/channels", "subscribe-browser", "Be notified in a browser"),
		func(ctx context.Context, in *struct {
			httpapi.InWorkspace
			Body protocol.PushSubscription
		}) (protocol.NotificationChannel, error) {
			return s.Subscribe(ctx, in.Caller(ctx), in.Body)
		})
	httpapi.HandleEmpty(r, within(http.MethodDelete, "/notifications/channels/{id}", "remove-channel", "Remove one of your channels"),
		func(ctx context.Context, in *naming) error { return s.Remove(ctx, in.Caller(ctx), in.ID) })
	httpapi.HandleEmpty(r, within(http.MethodPost, "/notifications/channels/{id}/test", "test-channel", "Send a test to one of your channels"),
		func(ctx context.Context, in *naming) error { return s.Test(ctx, in.Caller(ctx), in.ID) })

	// Mail scanners follow links, so a GET only asks. A mail program's own button posts at once.
	r.Mux.HandleFunc("GET "+notices.UnsubscribePath, func(w http.ResponseWriter, _ *http.Request) {
		showUnsubscribe(w, http.StatusOK, "Stop Beckon's daily email?", `<form method="post"><button>Unsubscribe</button></form>`)
	})
	r.Mux.HandleFunc("POST "+notices.UnsubscribePath, func(w http.ResponseWriter, request *http.Request) {
		err := s.Unsubscribe(request.Context(), request.URL.Query())
		if err == nil {
			showUnsubscribe(w, http.StatusOK, "You won't get the daily email any more.", "")
			return
		}
		if beckon.AsError(err) == nil {
			s.Log.ErrorContext(request.Context(), "unsubscribing failed", "error", err)
		}
		problem := protocol.ProblemOf(err)
		showUnsubscribe(w, problem.Status, problem.Detail, "")
	})
}

//go:embed unsubscribe_page.html
var unsubscribePage string

func showUnsubscribe(w http.ResponseWriter, status int, message, form string) {
	servePage(w, status, unsubscribePage, "{message}", html.EscapeString(message), "{form}", form)
}
