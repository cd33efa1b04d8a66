package relay

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/chatapp"
	"github.com/beckon/beckon/shared/chatapp/signal"
	"github.com/beckon/beckon/shared/chatapp/slack"
	"github.com/beckon/beckon/shared/chatapp/telegram"
)

// signedWith returns the headers of all three services, for a body sent at the start of 1970.
func signedWith(secret, body string) http.Header {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte("v0:0:" + body))
	request := http.Request{Header: http.Header{
		"X-Telegram-Bot-Api-Secret-Token": {secret}, "X-Slack-Request-Timestamp": {"0"}, "X-Slack-Signature": {"v0=" + hex.EncodeToString(mac.Sum(nil))},
	}}
	request.SetBasicAuth("beckon", secret)
	return request.Header
}

// No body counts without the secret. With it, an event is the same when sent again, either links or answers, and only the word itself allows.
func FuzzWebhook(f *testing.F) {
	for _, body := range []string{
		`{"update_id":1,"message":{"message_id":2,"from":{"id":3},"chat":{"id":3,"type":"private"},"text":"Allow.","reply_to_message":{"message_id":1}}}`,
		`{"update_id":1,"message":{"message_id":2,"from":{"id":3},"chat":{"id":-4,"type":"group","title":"Ops"},"text":"/link@bot CODE"}}`,
		`{"update_id":1,"callback_query":{"id":"p","data":"1,2","from":{"id":3},"message":{"message_id":2,"chat":{"id":3}}}}`,
		`{"params":{"result":{"account":"+1","envelope":{"sourceUuid":"u","timestamp":1,"dataMessage":{"message":"deny no","quote":{"id":1},"groupInfo":{"groupId":"g"}}}}}}`,
		`{"type":"block_actions","user":{"id":"U"},"container":{"channel_id":"D","message_ts":"1.1"},"actions":[{"action_id":"a","value":"allow"}]}`,
		"command=%2Fbeckon&user_id=U&text=link+CODE",
	} {
		f.Add(body, "guess")
	}
	settings := chatapp.Settings{Secret: "the-real-secret", Number: "+1"}
	f.Fuzz(func(t *testing.T, text, guess string) {
		for _, app := range []chatapp.App{slack.App{Settings: settings}, telegram.App{Settings: settings}, signal.App{Settings: settings}} {
			for _, body := range []string{text, "payload=" + url.QueryEscape(text)} {
				// HMAC pads its key with zeros.
				if e, err := app.Receive(signedWith(guess, body), []byte(body), time.Unix(0, 0)); strings.TrimRight(guess, "\x00") != settings.Secret && (e != nil || !errors.Is(err, chatapp.ErrForged)) {
					t.Fatalf("%T takes %+v with the wrong secret: %v", app, e, err)
				}
				e, err := app.Receive(signedWith(settings.Secret, body), []byte(body), time.Unix(0, 0))
				if err != nil {
					t.Fatalf("%T would have its service send this again: %v", app, err)
				}
				if e == nil {
					continue
				}
				again, _ := app.Receive(signedWith(settings.Secret, body), []byte(body), time.Unix(1, 0))
				if again == nil || *again != *e || (e.Links && e.MessageID+e.Words != "") || (!e.Links && e.Code != "") {
					t.Fatalf("%T makes %+v", app, e)
				}
				checkWords(t, e.Words)
			}
		}
	})
}

func checkWords(t *testing.T, words string) {
	if answer, err := Read(words, nil); err == nil && answer.Decision != beckon.Deny && strings.Trim(strings.ToLower(strings.TrimSpace(words)), " \n:,.!") != "allow" {
		t.Fatalf("%q is read as %+v", words, answer)
	}
	for _, options := range [][]int{{2}, {2, 2}} {
		answer, err := Read(words, options)
		if err != nil || answer.Decision == beckon.Deny {
			continue
		}
		if answer.Decision != beckon.Reply || len(answer.Answers) != len(options) {
			t.Fatalf("%q is read as %+v", words, answer)
		}
		for _, part := range answer.Answers {
			for _, pick := range part.Picks {
				if pick < 0 || pick > 1 {
					t.Fatalf("%q picks %d of 2", words, pick)
				}
			}
		}
	}
}
