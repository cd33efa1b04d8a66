package chatapps

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/chatapp"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/relay"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

const maxNameChars = 60

// NewCode returns a code that links one chat to the caller. It is too long to guess.
func (s Service) NewCode(ctx context.Context, c access.Caller, kind beckon.Channel, link beckon.LinkKind) (protocol.LinkCode, error) {
	key := store.ChatApp(c.WorkspaceID, kind)
	return access.Change(ctx, s.Gates, c, access.People.Reading(key), func(v *access.Visit) (shown protocol.LinkCode, err error) {
		app, command := key.In(v.Unit), "/link "
		switch {
		case app == nil:
			return shown, errNotConnected
		case kind == beckon.ViaSlack && link != beckon.LinkAccount:
			return shown, beckon.BadField("kind", "Slack gets direct messages only")
		case kind == beckon.ViaSlack:
			command = "/beckon link "
		case kind == beckon.ViaTelegram && link != beckon.LinkAccount:
			// In a group, a bot is sure to hear only the commands that name it.
			command = "/link" + app.Name + " "
		}
		text, code := beckon.NewID(), &beckon.LinkCode{MemberID: v.Actor.ID, Kind: link, CreatedAt: v.Now}
		store.LinkCode(v.ID, app.ID, text).Put(v.Unit, code)
		return protocol.LinkCode{Command: command + text, ExpiresAt: code.Expires()}, v.Actor.Recent(v.Now)
	})
}

var (
	errBadCode   = beckon.Errorf(beckon.NotFound, "not_found", "That code is unknown, used or over 10 minutes old. Get one in Beckon, under Settings, Chat apps.")
	errWrongChat = beckon.Errorf(beckon.Invalid, "invalid", "That code is for another kind of chat, and is now void. An account's goes in a direct message, and a group's in the group.")
	errAnonymous = beckon.Errorf(beckon.Invalid, "invalid", "That code was sent anonymously, and is now void. Get another, and send it from your own account.")
)

// link spends the code before anything else is judged, since others in a group have now seen it.
func (s Service) link(ctx context.Context, workspaceID string, app *beckon.ChatApp, e *chatapp.Event) (string, error) {
	key := store.LinkCode(workspaceID, app.ID, strings.ToLower(strings.TrimSpace(e.Code)))
	code, err := store.Retry(ctx, func() (*beckon.LinkCode, error) {
		u := s.DB.Begin()
		code, err := key.Get(ctx, u)
		if code == nil || !s.Now().Before(code.Expires()) {
			return nil, cmp.Or(err, error(errBadCode))
		}
		key.Delete(u)
		return code, u.Commit(ctx)
	})
	if err != nil {
		return "", err
	}
	switch {
	case (code.Kind == beckon.LinkAccount) != (e.Group == ""):
		return "", errWrongChat
	case e.User == "":
		return "", errAnonymous
	}
	d := beckon.Destination{
		ID: app.ID + beckon.NewID(), Kind: string(app.Kind), Address: relay.Link{Chat: e.Chat, User: e.User, Kind: code.Kind}.Address(),
		Label: relay.Name(app.Kind) + ": " + protocol.Line(cmp.Or(e.Group, e.UserName, e.User), maxNameChars),
	}
	return store.Retry(ctx, func() (string, error) {
		scene := s.Scene(workspaceID)
		member, err := store.Member(workspaceID, code.MemberID).Get(ctx, scene.Unit)
		if member == nil {
			return "", cmp.Or(err, error(errBadCode))
		}
		err = scene.EditReach(ctx, member.ID, func(reach *beckon.Reach) error {
			reach.Destinations = slices.DeleteFunc(reach.Destinations, func(old beckon.Destination) bool {
				return old.Kind == d.Kind && relay.LinkOf(old).Chat == e.Chat
			})
			return nil
		})
		if err := cmp.Or(err, scene.AddDestination(ctx, member.ID, d)); err != nil {
			return "", err
		}
		speaker := &beckon.ChatSpeaker{Via: app.Kind, MemberID: member.ID, LinkID: d.ID, Account: account(e)}
		s.AsSpeaker(scene, member, speaker).Audit("chat_app.link").Of(d.ID, d.Label, string(code.Kind))
		said := fmt.Sprintf("Linked to %s in Beckon.", member.Called())
		if code.Kind == beckon.LinkOpenGroup {
			said += " Anyone in this group can answer for them."
		}
		return said, scene.Commit(ctx)
	})
}

// account names someone for the audit log: with their id, since anyone can take any name.
func account(e *chatapp.Event) string {
	name := strings.TrimSpace(fmt.Sprintf("%s (%s)", protocol.Line(e.UserName, maxNameChars), protocol.Line(e.User, maxNameChars)))
	if e.Group != "" {
		name += " in " + protocol.Line(e.Group, maxNameChars)
	}
	return name
}
