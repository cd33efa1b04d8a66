// Package telegram talks to people and groups as a workspace's own Telegram bot.
package telegram

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/channel"
	"github.com/beckon/beckon/shared/chatapp"
	"github.com/beckon/beckon/shared/protocol"
)

// App is a chatapp.App.
type App struct {
	HTTP *http.Client
	chatapp.Settings
}

type object = map[string]any

func (a App) call(ctx context.Context, method string, body object, result any) error {
	reply := struct {
		OK          bool
		Description string
		Result      any
	}{Result: result}
	address := "https://api.telegram.org/bot" + url.PathEscape(a.Token) + "/" + method
	status, err := chatapp.Call{Service: "Telegram", URL: address, Body: body}.Do(ctx, a.HTTP, &reply)
	switch {
	case err != nil || reply.OK || strings.Contains(reply.Description, "message is not modified"):
		return err
	case status == http.StatusForbidden:
		// The bot was blocked, or put out of the group.
		return channel.ErrGone
	}
	return chatapp.Failf("Telegram refused: %s.", protocol.Line(reply.Description, 80))
}

func (a App) Connect(ctx context.Context, webhook string) (chatapp.Bot, error) {
	if !strings.Contains(a.Token, ":") {
		return chatapp.Bot{}, beckon.BadField("token", "must be the bot's token from @BotFather, such as 123456:ABC…")
	}
	var me user
	if err := a.call(ctx, "getMe", object{}, &me); err != nil {
		return chatapp.Bot{}, err
	}
	hook := object{"url": webhook, "secret_token": a.Secret, "allowed_updates": []string{"message", "callback_query"}, "drop_pending_updates": true}
	return chatapp.Bot{ID: me.ID.String(), Name: "@" + me.Username}, a.call(ctx, "setWebhook", hook, nil)
}

func (App) Room(string) int { return 3000 }

func (a App) Send(ctx context.Context, chat string, m chatapp.Message) (string, error) {
	var sent message
	err := a.call(ctx, "sendMessage", compose(chat, m), &sent)
	return sent.ID.String(), err
}

func (a App) Edit(ctx context.Context, chat, id string, m chatapp.Message) error {
	body := compose(chat, m)
	body["message_id"] = json.Number(id)
	return a.call(ctx, "editMessageText", body, nil)
}

func (a App) Reply(ctx context.Context, e *chatapp.Event, text string) (err error) {
	if e.Press != "" {
		return a.call(ctx, "answerCallbackQuery", object{"callback_query_id": e.Press, "text": protocol.Line(text, 190), "show_alert": text != ""}, nil)
	}
	if text != "" {
		_, err = a.Send(ctx, e.Chat, chatapp.Message{Title: text})
	}
	return err
}

// compose marks all but Beckon's fixed words as code, since Telegram finds mentions, commands and links in any other text.
func compose(chat string, m chatapp.Message) object {
	var parts []string
	entities, offset := []object{}, 0
	prompt := m.Prompt
	if prompt != "" {
		prompt = "In a reply to this message: " + prompt
	}
	for _, part := range []struct{ text, entity string }{{m.Title, "code"}, {m.Body, "pre"}, {m.Note, "code"}, {prompt, ""}, {m.Link, ""}} {
		if part.text == "" {
			continue
		}
		length := len(utf16.Encode([]rune(part.text)))
		if part.entity != "" {
			entities = append(entities, object{"type": part.entity, "offset": offset, "length": length})
		}
		parts, offset = append(parts, part.text), offset+length+len("\n\n")
	}
	rows := [][]object{}
	for _, b := range m.Buttons {
		rows = append(rows, []object{{"text": protocol.Line(b.Label, 60), "callback_data": b.Word}})
	}
	id, _ := strconv.ParseInt(chat, 10, 64) // It came from Telegram as a number.
	return object{
		"chat_id": id, "text": strings.Join(parts, "\n\n"), "entities": entities,
		"link_preview_options": object{"is_disabled": true}, "reply_markup": object{"inline_keyboard": rows},
	}
}
