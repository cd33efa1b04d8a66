package tests

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// The stand-ins below follow each service's documentation, and fail the test on a call that breaks its rules.

const slackSecret = "0123456789abcdef0123456789abcdef"

var (
	slackApp    = dialect{"slack", "slack.com", obj{"content": true, "token": chatToken, "signing_secret": slackSecret}, serveSlack, deliverSlack}
	telegramApp = dialect{"telegram", "api.telegram.org", obj{"content": true, "token": chatToken}, serveTelegram, deliverTelegram}
	signalApp   = dialect{"signal", "bridge.test", obj{"content": true, "token": chatToken, "address": "https://bridge.test/", "number": "+1 555 0100"}, serveSignal, deliverSignal}
	chatApps    = []dialect{slackApp, telegramApp, signalApp}
)

type slackBlock struct {
	Type, Value, URL string
	Text             json.RawMessage
	Label, Element   json.RawMessage
	Elements         []slackBlock
	ActionID         string `json:"action_id"`
	Dispatch         bool   `json:"dispatch_action"`
}

func (s *chatService) readBlocks(blocks []slackBlock, m *chatMessage) {
	for _, b := range blocks {
		var text struct{ Type, Text string }
		if b.Type == "text" {
			_ = json.Unmarshal(b.Text, &text.Text)
		} else if json.Unmarshal(b.Text, &text) == nil {
			limit := map[string]int{"section": 3000, "button": 75}[b.Type]
			s.demand(text.Type == "plain_text" && text.Text != "" && utf8.RuneCountInString(text.Text) <= limit, "text must be plain, and within its limit")
		}
		s.demand(b.Type != "input" || b.Dispatch, "an input in a message reports only if it dispatches")
		if m.text += text.Text + b.URL + "\n"; b.Value != "" {
			m.words = append(m.words, b.Value)
		}
		s.readBlocks(b.Elements, m)
	}
}

func serveSlack(s *chatService, w http.ResponseWriter, r *http.Request) {
	in := struct {
		Channel, TS, Text, Parse string
		Blocks                   []slackBlock
		Mrkdwn                   bool
		Links                    bool `json:"unfurl_links"`
		Media                    bool `json:"unfurl_media"`
	}{Mrkdwn: true, Links: true, Media: true}
	s.decode(r, &in)
	switch method := path.Base(r.URL.Path); {
	case r.Header.Get("Authorization") != "Bearer "+chatToken:
		respond(w, 200, obj{"ok": false, "error": "invalid_auth"})
	case method == "auth.test":
		respond(w, 200, obj{"ok": true, "team": "Acme", "team_id": "T1"})
	case s.limited:
		s.limited = false
		w.Header().Set("Retry-After", "30")
		respond(w, 429, obj{"ok": false, "error": "ratelimited"})
	default:
		m := chatMessage{chat: in.Channel, id: in.TS, edited: method == "chat.update"}
		if !m.edited {
			m.chat, m.id = "D"+in.Channel, fmt.Sprintf("1700000000.%06d", s.next())
			s.demand(!in.Mrkdwn && !in.Links && !in.Media, "markup and previews are on unless switched off")
		}
		s.demand(in.Text != "" && !strings.Contains(in.Text, "<"), "a mention can hide in the notification's text")
		s.readBlocks(in.Blocks, &m)
		s.keep(m)
		respond(w, 200, obj{"ok": true, "channel": m.chat, "ts": m.id})
	}
}

func deliverSlack(s *chatService, u utterance) webhookCall {
	form := url.Values{"trigger_id": {strconv.Itoa(s.next())}}
	if command, text, _ := strings.Cut(u.text, " "); u.to == nil {
		form["command"], form["text"], form["user_id"], form["user_name"] = []string{command}, []string{text}, []string{u.user}, []string{"user" + u.user}
	} else {
		payload, _ := json.Marshal(obj{
			"type": "block_actions", "user": obj{"id": u.user, "username": "user" + u.user},
			"container": obj{"type": "message", "channel_id": u.to.chat, "message_ts": u.to.id},
			"actions":   []obj{{"action_id": "word0", "value": u.text}},
		})
		form.Set("payload", string(payload))
	}
	stamp, mac := strconv.FormatInt(s.stack.Now().Unix(), 10), hmac.New(sha256.New, []byte(slackSecret))
	_, _ = fmt.Fprintf(mac, "v0:%s:%s", stamp, form.Encode())
	return webhookCall{http.Header{
		"Content-Type": {"application/x-www-form-urlencoded"}, "X-Slack-Request-Timestamp": {stamp}, "X-Slack-Signature": {fmt.Sprintf("v0=%x", mac.Sum(nil))},
	}, []byte(form.Encode())}
}

func serveTelegram(s *chatService, w http.ResponseWriter, r *http.Request) {
	var in struct {
		URL, Text string
		Secret    string   `json:"secret_token"`
		Allowed   []string `json:"allowed_updates"`
		Drop      bool     `json:"drop_pending_updates"`
		Query     string   `json:"callback_query_id"`
		Alert     bool     `json:"show_alert"`
		Chat      int64    `json:"chat_id"`
		Message   int      `json:"message_id"`
		Entities  []struct {
			Type           string
			Offset, Length int
		}
		Preview struct {
			Off bool `json:"is_disabled"`
		} `json:"link_preview_options"`
		Markup struct {
			Rows [][]struct {
				Text string
				Data string `json:"callback_data"`
			} `json:"inline_keyboard"`
		} `json:"reply_markup"`
	}
	s.decode(r, &in)
	var result any = true
	switch method, known := strings.CutPrefix(r.URL.Path, "/bot"+chatToken+"/"); {
	case !known:
		respond(w, 401, obj{"ok": false, "error_code": 401, "description": "Unauthorized"})
		return
	case method == "getMe":
		result = obj{"id": 4242, "is_bot": true, "username": "acme_bot"}
	case method == "setWebhook":
		s.demand(in.URL == s.webhook && slices.Contains(in.Allowed, "callback_query"), "the webhook must get presses")
		s.secret = in.Secret
	case method == "answerCallbackQuery":
		s.demand(utf8.RuneCountInString(in.Text) <= 200, "an alert has 200 characters at most")
		s.told = in.Text
	case s.limited:
		s.limited = false
		respond(w, 429, obj{"ok": false, "error_code": 429, "parameters": obj{"retry_after": 30}})
		return
	default:
		id, units := cmp.Or(in.Message, s.next()), utf16.Encode([]rune(in.Text))
		m := chatMessage{chat: strconv.FormatInt(in.Chat, 10), id: strconv.Itoa(id), text: in.Text, edited: method == "editMessageText"}
		s.demand(len(units) <= 4096 && in.Preview.Off, "a message has 4,096 characters at most, and previews unless told not to")
		for _, entity := range in.Entities {
			clear(units[entity.Offset : entity.Offset+entity.Length])
		}
		s.demand(!slices.Contains(units, '@'), "an @ outside code is a mention")
		for _, button := range slices.Concat(in.Markup.Rows...) {
			s.demand(button.Data != "" && len(button.Data) <= 64, "callback_data has 1 to 64 bytes")
			m.words = append(m.words, button.Data)
		}
		s.keep(m)
		result = obj{"message_id": id}
	}
	respond(w, 200, obj{"ok": true, "result": result})
}

func deliverTelegram(s *chatService, u utterance) webhookCall {
	from, chat := obj{"id": json.Number(u.user), "first_name": "user" + u.user}, obj{"id": json.Number(u.user), "type": "private"}
	if u.group != "" {
		chat = obj{"id": -1001234567890, "type": "supergroup", "title": u.group}
	}
	if u.anonymous {
		from = obj{"id": 1087968824, "is_bot": true, "first_name": "Group", "username": "GroupAnonymousBot"}
	}
	message := obj{"message_id": s.next(), "from": from, "chat": chat, "text": u.text}
	update := obj{"update_id": s.next(), "message": message}
	if u.to != nil {
		original := obj{"message_id": json.Number(u.to.id), "chat": chat}
		if message["reply_to_message"] = original; slices.Contains(u.to.words, u.text) {
			update = obj{"update_id": s.next(), "callback_query": obj{"id": "77", "from": from, "message": original, "data": u.text}}
		}
	}
	body, _ := json.Marshal(update)
	return webhookCall{http.Header{"Content-Type": {"application/json"}, "X-Telegram-Bot-Api-Secret-Token": {s.secret}}, body}
}

func serveSignal(s *chatService, w http.ResponseWriter, r *http.Request) {
	switch {
	case r.Header.Get("Authorization") != "Bearer "+chatToken:
		http.Error(w, "Unauthorized", http.StatusUnauthorized)
	case r.Method+r.URL.Path == "GET/v1/accounts":
		respond(w, 200, []string{"+15550100"})
	case s.limited:
		s.limited = false
		respond(w, 429, obj{"error": "rate limit"})
	default:
		var in struct {
			Number, Message string
			Recipients      []string
			Mode            string `json:"text_mode"`
			Edit            int    `json:"edit_timestamp"`
		}
		s.decode(r, &in)
		s.demand(r.Method+r.URL.Path == "POST/v2/send" && in.Number == "+15550100" && len(in.Recipients) == 1, "a message needs its number and recipient")
		s.demand(in.Mode == "normal" && len(in.Message) <= 2000, "a bridge may style text by default, and long text becomes an attachment")
		id := strconv.Itoa(cmp.Or(in.Edit, 1700000000000+s.next()))
		s.keep(chatMessage{chat: in.Recipients[0], id: id, text: in.Message, edited: in.Edit != 0})
		respond(w, 201, s.receipt(obj{"timestamp": id}))
	}
}

func deliverSignal(s *chatService, u utterance) webhookCall {
	data := obj{"message": u.text}
	if u.group != "" {
		data["groupInfo"] = obj{"groupId": "Z3JvdXA=", "groupName": u.group, "type": "DELIVER"}
	}
	if u.to != nil {
		data["quote"] = obj{"id": json.Number(u.to.id), "author": "+15550100"}
	}
	envelope := obj{"sourceUuid": u.user, "sourceName": "user" + u.user, "timestamp": s.next(), "dataMessage": data}
	body, _ := json.Marshal(obj{"jsonrpc": "2.0", "method": "receive", "params": obj{"account": "+15550100", "envelope": envelope}})
	basic := "Basic " + base64.StdEncoding.EncodeToString([]byte("beckon:"+s.secret))
	return webhookCall{http.Header{"Content-Type": {"application/json"}, "Authorization": {basic}}, body}
}
