package chatapps

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/chatapp"
	"github.com/beckon/beckon/shared/relay"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// Hear takes a call to a chat app's webhook. A refusal is told to the person in the chat, and isn't the call's failure.
func (s Service) Hear(ctx context.Context, workspaceID string, kind beckon.Channel, header http.Header, body []byte) error {
	app, err := store.ChatApp(workspaceID, kind).Get(ctx, s.DB.Begin())
	if app == nil {
		return cmp.Or(err, error(chatapp.ErrForged))
	}
	client, err := s.Apps.Open(ctx, workspaceID, app)
	if errors.Is(err, relay.ErrTokensLost) {
		return chatapp.ErrForged
	} else if err != nil {
		return err
	}
	e, err := client.Receive(header, body, s.Now())
	if e == nil || chatter(e) {
		return err
	}
	u := s.DB.Begin()
	store.ChatEvent(workspaceID, app.ID, e.ID).Put(u, &beckon.ChatEvent{At: s.Now()})
	if err := u.Commit(ctx); errors.Is(err, store.ErrConflict) {
		return nil
	} else if err != nil {
		return err
	}
	var said string
	if e.Links {
		said, err = s.link(ctx, workspaceID, app, e)
	} else {
		err = s.answer(ctx, workspaceID, app, e)
	}
	if refusal := beckon.AsError(err); refusal != nil {
		said = refusal.Message
	} else if err != nil {
		s.Log.ErrorContext(ctx, "internal error", "route", "hear-chat-app", "error", err)
		said = "Something went wrong in Beckon. Try again."
	}
	if err := client.Reply(ctx, e, said); err != nil {
		s.Log.WarnContext(ctx, "a chat app took no reply", "app", kind, "error", err)
	}
	return nil
}

// chatter is words that reply to nothing, unless they are said to the bot and look like an answer: their sender would think it given.
func chatter(e *chatapp.Event) bool {
	return !e.Links && e.MessageID == "" && (e.Group != "" || !relay.LooksLikeAnswer(e.Words))
}

var (
	errNoPost   = beckon.Errorf(beckon.NotFound, "not_found", "That message can't be answered here. Open Beckon to see what is waiting.")
	errNotReply = beckon.Errorf(beckon.Invalid, "invalid", "Nothing was answered. Send that as a reply to the request's message.")
)

func (s Service) answer(ctx context.Context, workspaceID string, app *beckon.ChatApp, e *chatapp.Event) error {
	if e.MessageID == "" {
		return errNotReply
	}
	u := s.DB.Begin()
	post, err := store.ChatPost(workspaceID, app.ID, e.Chat, e.MessageID).Get(ctx, u)
	switch {
	case post == nil && e.Group != "" && e.Press == "":
		// People in a group reply to each other.
		return err
	case post == nil || !app.Content:
		return cmp.Or(err, error(errNoPost))
	}
	reach, err := store.Reach(workspaceID, post.MemberID).Get(ctx, u)
	if reach == nil || reach.Destination(post.LinkID) == nil || !relay.LinkOf(*reach.Destination(post.LinkID)).Admits(e.User) {
		return cmp.Or(err, error(beckon.ErrUnlinked))
	}
	answer, err := relay.Read(e.Words, post.Options)
	if err != nil {
		return err
	}
	speaker := &beckon.ChatSpeaker{Via: app.Kind, MemberID: post.MemberID, LinkID: post.LinkID, Epoch: app.Epoch, Account: account(e), SawAll: post.Whole}
	_, err = s.Answer(ctx, access.Caller{WorkspaceID: workspaceID, Speaker: speaker}, post.RequestID, answer)
	return err
}
