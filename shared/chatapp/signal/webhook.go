package signal

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"github.com/beckon/beckon/shared/chatapp"
)

type received struct {
	Account  string
	Envelope struct {
		SourceUUID, SourceName string
		Timestamp              json.Number
		DataMessage            struct {
			Message   string
			Quote     struct{ ID json.Number }
			GroupInfo struct{ GroupID, GroupName string }
		}
	}
	// Result wraps the rest when the bridge is in its manual mode.
	Result *received
}

func (a App) Receive(header http.Header, body []byte, _ time.Time) (*chatapp.Event, error) {
	if _, password, _ := (&http.Request{Header: header}).BasicAuth(); !chatapp.SameSecret(password, a.Secret) {
		return nil, chatapp.ErrForged
	}
	var notification struct{ Params received }
	_ = json.Unmarshal(body, &notification) // What can't be read is nothing to act on.
	in := cmp.Or(notification.Params.Result, &notification.Params)
	from, data := in.Envelope.SourceUUID, in.Envelope.DataMessage
	// One bridge may serve several numbers, and has one webhook for all.
	if in.Account != a.Number || from == "" || data.Message == "" {
		return nil, nil
	}
	e := &chatapp.Event{ID: from + "/" + in.Envelope.Timestamp.String(), Chat: from, User: from, UserName: in.Envelope.SourceName}
	if group := data.GroupInfo; group.GroupID != "" {
		e.Chat, e.Group = groupPrefix+base64.StdEncoding.EncodeToString([]byte(group.GroupID)), cmp.Or(group.GroupName, "a group")
	}
	if command, code, _ := strings.Cut(data.Message, " "); command == "/link" {
		e.Links, e.Code = true, code
	} else {
		e.MessageID, e.Words = data.Quote.ID.String(), data.Message
	}
	return e, nil
}
