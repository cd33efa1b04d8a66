package slack

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/beckon/beckon/shared/chatapp"
)

// window is how far from now a signature's time may be.
const window = 5 * time.Minute

func (a App) signed(header http.Header, body []byte, now time.Time) bool {
	stamp := header.Get("X-Slack-Request-Timestamp")
	seconds, err := strconv.ParseInt(stamp, 10, 64)
	mac := hmac.New(sha256.New, []byte(a.Secret))
	mac.Write([]byte("v0:" + stamp + ":"))
	mac.Write(body)
	return err == nil && now.Sub(time.Unix(seconds, 0)).Abs() <= window &&
		chatapp.SameSecret(header.Get("X-Slack-Signature"), "v0="+hex.EncodeToString(mac.Sum(nil)))
}

func (a App) Receive(header http.Header, body []byte, now time.Time) (*chatapp.Event, error) {
	if !a.signed(header, body, now) {
		return nil, chatapp.ErrForged
	}
	form, _ := url.ParseQuery(string(body)) // What can't be read is nothing to act on.
	if user := form.Get("user_id"); form.Has("command") {
		code := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(form.Get("text"))), "link")
		return &chatapp.Event{ID: string(body), Chat: user, User: user, UserName: form.Get("user_name"), Links: true, Code: code}, nil
	}
	var payload struct {
		Type      string
		User      struct{ ID, Username string }
		Container struct {
			Channel string `json:"channel_id"`
			TS      string `json:"message_ts"`
		}
		Actions []struct {
			ID    string `json:"action_id"`
			Value string
		}
	}
	_ = json.Unmarshal([]byte(form.Get("payload")), &payload) // Likewise.
	if payload.Type != "block_actions" || len(payload.Actions) != 1 || payload.Actions[0].ID == openAction {
		return nil, nil
	}
	return &chatapp.Event{
		ID: string(body), Chat: payload.User.ID, User: payload.User.ID, UserName: payload.User.Username,
		MessageID: messageID(payload.Container.Channel, payload.Container.TS), Words: payload.Actions[0].Value,
	}, nil
}

// Manifest describes the Slack app that calls this webhook, for pasting where Slack makes one.
func Manifest(webhook string) string {
	command := object{"command": "/beckon", "url": webhook, "description": "Link your account to Beckon", "usage_hint": "link CODE"}
	text, _ := json.MarshalIndent(object{ // Maps of text always encode.
		"display_information": object{"name": "Beckon", "description": "Answer your coding agents"},
		"features": object{
			"bot_user": object{"display_name": "Beckon"}, "slash_commands": []object{command},
			"app_home": object{"messages_tab_enabled": true, "messages_tab_read_only_enabled": false},
		},
		"oauth_config": object{"scopes": object{"bot": []string{"chat:write", "commands"}}},
		"settings":     object{"interactivity": object{"is_enabled": true, "request_url": webhook}},
	}, "", "  ")
	return string(text)
}
