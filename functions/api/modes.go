package api

import (
	"context"
	"net/http"

	"github.com/beckon/beckon/shared/httpapi"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/modes"
)

// OfProfile is embedded in the input of every route about one profile.
type OfProfile struct {
	httpapi.InWorkspace
	Profile string `path:"profile" pattern:"^[a-z0-9][a-z0-9_-]{0,39}$" patternDescription:"up to 40 lower-case letters, digits, - and _"`
}

func modeRoutes(r *httpapi.Router, modes modes.Service) {
	httpapi.Handle(r, within(http.MethodPut, "/defaults", "set-defaults", "Choose the mode that your new agents start in"),
		func(ctx context.Context, in *struct {
			httpapi.InWorkspace
			Body protocol.Defaults
		}) (protocol.Defaults, error) {
			return modes.SetDefaults(ctx, in.Caller(ctx), in.Body)
		})

	httpapi.Handle(r, within(http.MethodGet, "/profiles", "list-profiles", "List your profiles for unattended runs"),
		func(ctx context.Context, in *httpapi.InWorkspace) (protocol.List[protocol.Profile], error) {
			return modes.Profiles(ctx, in.Caller(ctx))
		})

	httpapi.Handle(r, within(http.MethodPut, "/profiles/{profile}", "save-profile", "Make or replace one of your profiles"),
		func(ctx context.Context, in *struct {
			OfProfile
			Body protocol.Profile
		}) (protocol.Profile, error) {
			return modes.SaveProfile(ctx, in.Caller(ctx), in.Profile, in.Body)
		})

	httpapi.HandleEmpty(r, within(http.MethodDelete, "/profiles/{profile}", "delete-profile", "Delete one of your profiles"),
		func(ctx context.Context, in *OfProfile) error {
			return modes.DeleteProfile(ctx, in.Caller(ctx), in.Profile)
		})

	httpapi.Handle(r, within(http.MethodPost, "/trials", "try-command", "See what some rules would make of a command"),
		func(ctx context.Context, in *struct {
			httpapi.InWorkspace
			Body protocol.Trial
		}) (protocol.Verdict, error) {
			return modes.Try(ctx, in.Caller(ctx), in.Body)
		})
}
