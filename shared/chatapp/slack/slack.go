// Package slack sends direct messages as a workspace's own Slack app, and hears its buttons and its /beckon command.
package slack

import (
	"context"
	"net/http"
	"strconv"
	"strings"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/chatapp"
	"github.com/beckon/beckon/shared/protocol"
)

// App is a chatapp.App. A chat is a user's id, and a message's id its channel and timestamp.
type App struct {
	HTTP *http.Client
	chatapp.Settings
}

type object = map[string]any

type reply struct {
	OK                       bool
	Error, Team, Channel, TS string
	TeamID                   string `json:"team_id"`
}

func (a App) call(ctx context.Context, method string, body object) (r reply, err error) {
	_, err = chatapp.Call{Service: "Slack", URL: "https://slack.com/api/" + method, Bearer: a.Token, Body: body}.Do(ctx, a.HTTP, &r)
	if err == nil && !r.OK {
		err = chatapp.Failf("Slack refused: %s.", protocol.Line(r.Error, 80))
	}
	return r, err
}

func (a App) Connect(ctx context.Context, _ string) (chatapp.Bot, error) {
	switch {
	case !strings.HasPrefix(a.Token, "xoxb-"):
		return chatapp.Bot{}, beckon.BadField("token", "must be the app's Bot User OAuth Token, which starts with xoxb-")
	case len(a.Secret) < 16:
		return chatapp.Bot{}, beckon.BadField("signing_secret", "must be the Signing Secret from the app's Basic Information")
	}
	r, err := a.call(ctx, "auth.test", object{})
	return chatapp.Bot{ID: r.TeamID, Name: r.Team}, err
}

func (App) Room(string) int { return 2800 }

func (a App) Send(ctx context.Context, chat string, m chatapp.Message) (string, error) {
	body := compose(chat, m)
	body["mrkdwn"], body["unfurl_links"], body["unfurl_media"] = false, false, false
	r, err := a.call(ctx, "chat.postMessage", body)
	return messageID(r.Channel, r.TS), err
}

func messageID(channel, ts string) string { return channel + "/" + ts }

func (a App) Edit(ctx context.Context, _, id string, m chatapp.Message) error {
	channel, ts, _ := strings.Cut(id, "/")
	body := compose(channel, m)
	body["ts"] = ts
	_, err := a.call(ctx, "chat.update", body)
	return err
}

func (a App) Reply(ctx context.Context, e *chatapp.Event, text string) (err error) {
	if text != "" {
		_, err = a.Send(ctx, e.Chat, chatapp.Message{Title: text})
	}
	return err
}

// openAction is the link's button, whose presses Slack reports too.
const openAction = "open"

func plain(text string) object { return object{"type": "plain_text", "text": text, "emoji": false} }

func compose(channel string, m chatapp.Message) object {
	blocks := []object{{"type": "section", "text": plain(m.Title)}}
	if m.Body != "" {
		verbatim := object{"type": "rich_text_preformatted", "elements": []object{{"type": "text", "text": m.Body}}}
		blocks = append(blocks, object{"type": "rich_text", "elements": []object{verbatim}})
	}
	if m.Note != "" {
		blocks = append(blocks, object{"type": "section", "text": plain(m.Note)})
	}
	var buttons []object
	for i, b := range m.Buttons {
		buttons = append(buttons, object{"type": "button", "action_id": "word" + strconv.Itoa(i), "text": plain(protocol.Line(b.Label, 36)), "value": b.Word})
	}
	if m.Link != "" {
		buttons = append(buttons, object{"type": "button", "action_id": openAction, "text": plain("Open in Beckon"), "url": m.Link})
	}
	if buttons != nil {
		blocks = append(blocks, object{"type": "actions", "elements": buttons})
	}
	if m.Prompt != "" {
		field := object{"type": "plain_text_input", "action_id": "typed", "max_length": 2000}
		blocks = append(blocks, object{"type": "input", "dispatch_action": true, "label": plain(m.Prompt), "element": field})
	}
	// The notification's text is the one part that Slack reads mentions in.
	text := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(m.Title)
	return object{"channel": channel, "text": text, "parse": "none", "blocks": blocks}
}
