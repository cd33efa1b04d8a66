package telegram

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"github.com/beckon/beckon/shared/chatapp"
)

type user struct {
	ID        json.Number
	IsBot     bool   `json:"is_bot"`
	FirstName string `json:"first_name"`
	Username  string
}

type message struct {
	ID   json.Number `json:"message_id"`
	From user
	Chat struct {
		ID          json.Number
		Type, Title string
	}
	Text    string
	ReplyTo *message `json:"reply_to_message"`
}

func (a App) Receive(header http.Header, body []byte, _ time.Time) (*chatapp.Event, error) {
	if !chatapp.SameSecret(header.Get("X-Telegram-Bot-Api-Secret-Token"), a.Secret) {
		return nil, chatapp.ErrForged
	}
	var update struct {
		ID      json.Number `json:"update_id"`
		Message *message
		Press   *struct {
			ID, Data string
			From     user
			Message  message
		} `json:"callback_query"`
	}
	_ = json.Unmarshal(body, &update) // What can't be read is nothing to act on.
	if press := update.Press; press != nil && press.Message.ID != "" {
		e := event(update.ID, &press.Message, press.From)
		e.MessageID, e.Words, e.Press = press.Message.ID.String(), press.Data, press.ID
		return e, nil
	}
	m := update.Message
	if m == nil {
		return nil, nil
	}
	// An administrator who posts as the group appears as a bot, and so as nobody.
	if m.From.IsBot {
		m.From = user{}
	}
	e := event(update.ID, m, m.From)
	command, code, _ := strings.Cut(m.Text, " ")
	switch command, _, _ = strings.Cut(command, "@"); {
	case command == "/start" || command == "/link":
		e.Links, e.Code = true, code
	case m.Text == "" || e.User == "":
		return nil, nil
	case m.ReplyTo != nil:
		e.MessageID, e.Words = m.ReplyTo.ID.String(), m.Text
	default:
		e.Words = m.Text
	}
	return e, nil
}

func event(id json.Number, in *message, from user) *chatapp.Event {
	e := &chatapp.Event{ID: id.String(), Chat: in.Chat.ID.String(), User: from.ID.String(), UserName: cmp.Or(from.Username, from.FirstName)}
	if in.Chat.Type != "private" {
		e.Group = cmp.Or(in.Chat.Title, "a group")
	}
	return e
}
