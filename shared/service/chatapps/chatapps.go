// Package chatapps connects chat apps to a workspace, links accounts in them, and hears their webhooks.
package chatapps

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/channel"
	"github.com/beckon/beckon/shared/chatapp"
	"github.com/beckon/beckon/shared/chatapp/slack"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/relay"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// Service holds the use cases.
type Service struct {
	*access.Gates
	Apps      relay.Apps
	PublicURL string
	Log       *slog.Logger
	// Answer is the one path by which a request is answered.
	Answer func(ctx context.Context, caller access.Caller, id string, answer protocol.Answer) (protocol.Request, error)
}

func (s Service) webhook(workspaceID string, kind beckon.Channel) string {
	return s.PublicURL + "/v1/webhooks/" + workspaceID + "/" + string(kind)
}

// List returns every chat app, with the caller's links in it.
func (s Service) List(ctx context.Context, c access.Caller) (list protocol.List[protocol.ChatApp], err error) {
	needs := access.People
	for _, kind := range relay.Kinds() {
		needs = needs.Reading(store.ChatApp(c.WorkspaceID, kind))
	}
	v, err := s.Enter(ctx, c, needs)
	if err != nil {
		return list, err
	}
	reach, err := store.Reach(v.ID, v.Actor.ID).Get(ctx, v.Unit)
	for _, kind := range relay.Kinds() {
		app := store.ChatApp(v.ID, kind).In(v.Unit)
		shown := view(kind, app)
		for _, d := range cmp.Or(reach, &beckon.Reach{}).Destinations {
			if app.Serves(d.ID) {
				shown.Links = append(shown.Links, protocol.ChatLink{ID: d.ID, Label: d.Label, Kind: relay.LinkOf(d).Kind, AddedAt: d.AddedAt})
			}
		}
		if kind == beckon.ViaSlack && v.Actor.Owns() == nil {
			shown.Manifest = slack.Manifest(s.webhook(v.ID, kind))
		}
		list.Items = append(list.Items, shown)
	}
	return list, err
}

func view(kind beckon.Channel, app *beckon.ChatApp) protocol.ChatApp {
	if app == nil {
		return protocol.ChatApp{ID: kind}
	}
	return protocol.ChatApp{ID: kind, Connected: true, Name: app.Name, Content: app.Content}
}

// Connect checks the settings with the app's service, and keeps them. New tokens for the same bot keep its links.
func (s Service) Connect(ctx context.Context, c access.Caller, kind beckon.Channel, in protocol.ChatAppSettings) (shown protocol.ChatApp, err error) {
	v, err := s.Enter(ctx, c, access.People)
	if err != nil {
		return shown, err
	}
	if err := v.Actor.OwnsNow(v.Now); err != nil {
		return shown, err
	}
	settings := chatapp.Settings{
		Token: strings.TrimSpace(in.Token), Secret: beckon.NewSecret(),
		Address: strings.TrimSpace(in.Address), Number: strings.Join(strings.Fields(in.Number), ""),
	}
	if kind == beckon.ViaSlack {
		settings.Secret = strings.TrimSpace(in.SigningSecret)
	}
	bot, err := s.Apps.Client(kind, settings).Connect(ctx, s.webhook(v.ID, kind))
	if err != nil {
		return shown, notConnected(err)
	}
	key := store.ChatApp(v.ID, kind)
	app, err := access.Change(ctx, s.Gates, c, access.People.Reading(key), func(v *access.Visit) (*beckon.ChatApp, error) {
		app := key.In(v.Unit)
		if app == nil || app.BotID != bot.ID {
			app = &beckon.ChatApp{ID: beckon.NewID(), Kind: kind, BotID: bot.ID}
		}
		app.Name = protocol.Line(bot.Name, maxNameChars)
		app.SetContent(in.Content)
		key.Put(v.Unit, app)
		v.Audit("chat_app.connect").Of(app.ID, relay.Name(kind), beckon.OnOff(app.Content))
		return app, cmp.Or(v.Actor.OwnsNow(v.Now), s.Apps.Keep(ctx, v.ID, app, settings))
	})
	if err != nil {
		return shown, err
	}
	shown = view(kind, app)
	shown.Webhook = bot.Webhook
	return shown, s.dropLinks(ctx, v.ID, kind, app)
}

func notConnected(err error) error {
	if _, limited := errors.AsType[channel.Wait](err); limited {
		return beckon.Errorf(beckon.OverLimit, "busy", "The service is limiting calls. Try again in a minute.")
	}
	if beckon.AsError(err) != nil {
		return err
	}
	return beckon.Errorf(beckon.Invalid, "not_connected", "%s Check the settings and try again.", err)
}

// change is an owner's change to a connected app.
func (s Service) change(ctx context.Context, c access.Caller, kind beckon.Channel, change func(*access.Visit, *beckon.ChatApp) error) (protocol.ChatApp, error) {
	key := store.ChatApp(c.WorkspaceID, kind)
	return access.Change(ctx, s.Gates, c, access.People.Reading(key), func(v *access.Visit) (protocol.ChatApp, error) {
		app := key.In(v.Unit)
		if app == nil {
			return protocol.ChatApp{}, cmp.Or(v.Actor.Owns(), error(errNotConnected))
		}
		err := cmp.Or(v.Actor.Owns(), change(v, app))
		return view(kind, app), err
	})
}

var errNotConnected = beckon.Unknown("connected chat app")

// AllowContent says whether content may go to the app. Only allowing it needs a recent sign-in.
func (s Service) AllowContent(ctx context.Context, c access.Caller, kind beckon.Channel, on bool) (protocol.ChatApp, error) {
	return s.change(ctx, c, kind, func(v *access.Visit, app *beckon.ChatApp) error {
		app.SetContent(on)
		store.ChatApp(v.ID, kind).Put(v.Unit, app)
		v.Audit("chat_app.content").Of(app.ID, relay.Name(kind), beckon.OnOff(on))
		if on {
			return v.Actor.Recent(v.Now)
		}
		return nil
	})
}

// Disconnect forgets the app's tokens, which ends every link in it.
func (s Service) Disconnect(ctx context.Context, c access.Caller, kind beckon.Channel) error {
	_, err := s.change(ctx, c, kind, func(v *access.Visit, app *beckon.ChatApp) error {
		store.ChatApp(v.ID, kind).Delete(v.Unit)
		v.Audit("chat_app.disconnect").Of(app.ID, relay.Name(kind), "")
		return nil
	})
	if err != nil {
		return err
	}
	return s.dropLinks(ctx, c.WorkspaceID, kind, nil)
}

// dropLinks deletes the links that the present connection, if any, doesn't serve. They are dead already.
func (s Service) dropLinks(ctx context.Context, workspaceID string, kind beckon.Channel, app *beckon.ChatApp) error {
	dead := func(d beckon.Destination) bool { return d.Kind == string(kind) && !app.Serves(d.ID) }
	return store.Try(ctx, func() error {
		u := s.DB.Begin()
		reaches, err := store.Reaches(workspaceID).All(ctx, u)
		if err != nil {
			return err
		}
		reaches = slices.DeleteFunc(reaches, func(r *beckon.Reach) bool { return !slices.ContainsFunc(r.Destinations, dead) })
		for batch := range slices.Chunk(reaches, store.MaxWrites) {
			for _, reach := range batch {
				reach.Destinations = slices.DeleteFunc(reach.Destinations, dead)
				store.Reach(workspaceID, reach.MemberID).Put(u, reach)
			}
			if err := u.Commit(ctx); err != nil {
				return err
			}
		}
		return nil
	})
}
