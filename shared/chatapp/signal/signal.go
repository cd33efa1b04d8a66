// Package signal talks to people and groups through a team's own signal-cli REST bridge. Signal has no buttons, so answers are replies.
package signal

import (
	"context"
	"encoding/json"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/chatapp"
	"github.com/beckon/beckon/shared/egress"
)

// App is a chatapp.App. A message's id is its timestamp.
type App struct {
	HTTP *http.Client
	chatapp.Settings
}

// groupPrefix starts a chat that is a group.
const groupPrefix = "group."

// call never repeats what the bridge said, so that its address is of no use for reading some other server.
func (a App) call(ctx context.Context, path string, body, reply any) error {
	call := chatapp.Call{Service: "The Signal bridge", URL: strings.TrimRight(a.Address, "/") + path, Bearer: a.Token, Body: body}
	status, err := call.Do(egress.PublicOnly(ctx), a.HTTP, reply)
	if status >= http.StatusMultipleChoices && status != http.StatusTooManyRequests {
		return chatapp.Failf("The Signal bridge refused (HTTP %d).", status)
	}
	return err
}

func checkAddress(address string) error {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "https" || u.Hostname() == "" || u.User != nil || strings.ContainsAny(address, "?#") {
		return beckon.BadField("address", "must be the bridge's https address, with no user, query or fragment")
	}
	if ip, err := netip.ParseAddr(u.Hostname()); (err == nil && !egress.Public(ip)) || (err != nil && !strings.Contains(u.Hostname(), ".")) {
		return beckon.BadField("address", "must be on the public internet")
	}
	return nil
}

func (a App) Connect(ctx context.Context, webhook string) (bot chatapp.Bot, err error) {
	if err := checkAddress(a.Address); err != nil {
		return bot, err
	}
	var numbers []string
	if err := a.call(ctx, "/v1/accounts", nil, &numbers); err != nil {
		return bot, err
	}
	if !slices.Contains(numbers, a.Number) {
		return bot, beckon.BadField("number", "isn't registered on this bridge; give it with its country code, such as +15550100123")
	}
	// The bridge signs nothing and adds no header of its own, but it sends an address's password as Basic authentication.
	return chatapp.Bot{ID: a.Number, Name: a.Number, Webhook: strings.Replace(webhook, "://", "://beckon:"+a.Secret+"@", 1)}, nil
}

// quoteMark starts each line of an agent's text. With no styles to set that apart, it keeps it from passing for Beckon's.
const quoteMark = "> "

// Room keeps a message, with its lines' marks, within the 2,000 bytes that Signal shows without an attachment.
func (App) Room(body string) int {
	room := 1200
	for i, r := range body {
		if r == '\n' && i < room {
			room -= len(quoteMark)
		}
	}
	return room
}

// receipt is the bridge's word on a message.
type receipt struct {
	Timestamp json.Number
	Errors    struct{ Recipients []struct{} }
}

// UnmarshalJSON also takes the list of one that later bridges give, although their API's description says otherwise.
func (r *receipt) UnmarshalJSON(text []byte) error {
	type plain receipt
	if text[0] == '[' {
		return json.Unmarshal(text, &[1]*plain{(*plain)(r)})
	}
	return json.Unmarshal(text, (*plain)(r))
}

func (a App) Send(ctx context.Context, chat string, m chatapp.Message) (string, error) {
	var sent receipt
	err := a.call(ctx, "/v2/send", a.compose(chat, m), &sent)
	// In a group, one member's failure isn't the message's.
	if err == nil && (sent.Timestamp == "" || (len(sent.Errors.Recipients) > 0 && !strings.HasPrefix(chat, groupPrefix))) {
		err = chatapp.Failf("The Signal bridge couldn't deliver the message.")
	}
	return sent.Timestamp.String(), err
}

func (a App) Edit(ctx context.Context, chat, id string, m chatapp.Message) error {
	body := a.compose(chat, m)
	body["edit_timestamp"] = json.Number(id)
	return a.call(ctx, "/v2/send", body, new(any))
}

// replyPatience is short because the bridge sends a message at once, but can't say so while it waits for its webhook.
const replyPatience = 2 * time.Second

func (a App) Reply(ctx context.Context, e *chatapp.Event, text string) error {
	if text == "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, replyPatience)
	defer cancel()
	if _, err := a.Send(ctx, e.Chat, chatapp.Message{Title: text}); ctx.Err() == nil {
		return err
	}
	return nil
}

func (a App) compose(chat string, m chatapp.Message) map[string]any {
	prompt := m.Prompt
	if prompt != "" {
		prompt = "In a reply to this message: " + prompt
	}
	body := m.Body
	if body != "" {
		body = quoteMark + strings.ReplaceAll(body, "\n", "\n"+quoteMark)
	}
	parts := slices.DeleteFunc([]string{m.Title, body, m.Note, prompt, m.Link}, func(part string) bool { return part == "" })
	return map[string]any{"number": a.Number, "recipients": []string{chat}, "message": strings.Join(parts, "\n\n"), "text_mode": "normal"}
}
