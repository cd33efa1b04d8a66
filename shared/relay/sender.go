package relay

import (
	"cmp"
	"context"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/channel"
	"github.com/beckon/beckon/shared/chatapp"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/store"
)

// Sender is the channel.Sender of every chat app.
type Sender struct {
	Apps
	DB *store.DB
}

func (s Sender) reach(ctx context.Context, to channel.To) (*beckon.ChatApp, chatapp.App, error) {
	app, err := store.ChatApp(to.WorkspaceID, beckon.Channel(to.Kind)).Get(ctx, s.DB.Begin())
	if !app.Serves(to.ID) {
		return nil, nil, cmp.Or(err, channel.ErrGone)
	}
	client, err := s.Open(ctx, to.WorkspaceID, app)
	return app, client, err
}

func (s Sender) Announce(ctx context.Context, to channel.To, card channel.Card) (string, error) {
	app, client, err := s.reach(ctx, to)
	if err != nil {
		return "", err
	}
	chat := LinkOf(to.Destination).Chat
	if !app.Content || card.Call == nil || !worded(card.Kind) {
		return client.Send(ctx, chat, chatapp.Message{Title: "An agent needs you.", Note: timeLeft(card), Link: card.URL})
	}
	runner, err := s.runner(ctx, to.WorkspaceID, card.ID)
	if err != nil {
		return "", err
	}
	message, whole := word(card, client.Room, to.Member.Email, runner.Email)
	id, err := client.Send(ctx, chat, message)
	if err != nil {
		return "", err
	}
	post := &beckon.ChatPost{RequestID: card.ID, MemberID: to.Member.ID, LinkID: to.ID, Whole: whole, Deadline: card.Deadline}
	for _, q := range card.Call.Questions {
		post.Options = append(post.Options, len(q.Options))
	}
	u := s.DB.Begin()
	store.ChatPost(to.WorkspaceID, app.ID, chat, id).Overwrite(u, post)
	return id, u.Commit(ctx)
}

func (s Sender) runner(ctx context.Context, workspaceID, requestID string) (*beckon.Member, error) {
	u := s.DB.Begin()
	r, err := store.Request(workspaceID, requestID).Get(ctx, u)
	if r == nil {
		return &beckon.Member{}, err
	}
	runner, err := store.Member(workspaceID, r.RunnerID).Get(ctx, u)
	return cmp.Or(runner, &beckon.Member{}), err
}

// Update also takes the content out of the message.
func (s Sender) Update(ctx context.Context, to channel.To, ref string, card channel.Card) error {
	app, client, err := s.reach(ctx, to)
	if err != nil {
		return err
	}
	message := chatapp.Message{Title: "An agent needed you.", Note: card.Outcome, Link: card.URL}
	if app.Content {
		message.Title = protocol.Masked(card.Project+": "+card.Agent, 200)
	}
	return client.Edit(ctx, LinkOf(to.Destination).Chat, ref, message)
}

func (s Sender) Notify(ctx context.Context, to channel.To, notice channel.Notice) error {
	_, client, err := s.reach(ctx, to)
	if err == nil {
		_, err = client.Send(ctx, LinkOf(to.Destination).Chat, chatapp.Message{Title: notice.Title, Note: notice.Text, Link: notice.URL})
	}
	return err
}
