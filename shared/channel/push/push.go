// Package push notifies browsers by Web Push (RFC 8030, 8291 and 8292).
package push

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/SherClockHolmes/webpush-go"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/channel"
	"github.com/beckon/beckon/shared/egress"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/store"
)

// Sender posts to the browsers' push services.
type Sender struct {
	DB   *store.DB
	HTTP *http.Client
	Now  func() time.Time
	// Contact is the app's address, by which a push service knows who is sending.
	Contact string
}

// Announce shows a notification. Its tag is the request's, so a reminder replaces it.
func (s Sender) Announce(ctx context.Context, to channel.To, card channel.Card) (string, error) {
	m := announcement(to, card)
	return m.Tag, s.send(ctx, to, m, card.Left)
}

// Update takes the notification down, except on Safari, which ends a subscription whose pushes show nothing.
func (s Sender) Update(ctx context.Context, to channel.To, ref string, card channel.Card) error {
	return s.send(ctx, to, message{Tag: ref, Title: card.Agent, Body: card.Outcome, URL: card.URL, Closed: true}, beckon.MaxWait)
}

// Notify shows a line, in place of the last one about the same thing.
func (s Sender) Notify(ctx context.Context, to channel.To, n channel.Notice) error {
	return s.send(ctx, to, message{Tag: beckon.DeriveID(n.URL), Title: n.Title, Body: n.Text, URL: n.URL}, time.Hour)
}

func (s Sender) send(ctx context.Context, to channel.To, m message, keep time.Duration) error {
	var at address
	if err := json.Unmarshal([]byte(to.Address), &at); err != nil {
		return channel.ErrGone
	}
	if m.Closed && under(at.Endpoint, appleDomain) {
		return nil
	}
	u, personKey := s.DB.Begin(), store.Person(to.Member.PersonID)
	if err := u.Load(ctx, personKey, store.PushKeys()); err != nil {
		return err
	}
	person, keys := personKey.In(u), store.PushKeys().In(u)
	if person == nil || person.Epoch != at.PersonEpoch || keys == nil {
		return channel.ErrGone
	}
	body, err := protocol.Encode(m)
	if err != nil {
		return err
	}
	response, err := webpush.SendNotificationWithContext(ctx, body, &at.Subscription, &webpush.Options{
		HTTPClient: egress.WithoutRedirects(s.HTTP), Subscriber: s.Contact, VAPIDPublicKey: keys.Public, VAPIDPrivateKey: keys.Private,
		// While a device is offline, a later push with the same topic replaces the earlier.
		Topic: m.Tag, TTL: int(keep.Seconds()), Urgency: webpush.UrgencyHigh, RecordSize: recordBytes,
	})
	if err != nil {
		// The error would name the endpoint.
		return channel.Failure("The browser's push service couldn't be reached.")
	}
	defer response.Body.Close()
	return s.outcome(response)
}

// recordBytes is what every push is padded to. Firefox on Android takes no more than about 3,000.
const recordBytes = 2900

func (s Sender) outcome(response *http.Response) error {
	switch status := response.StatusCode; {
	case status < http.StatusMultipleChoices:
		return nil
	case status == http.StatusNotFound, status == http.StatusGone:
		return channel.ErrGone
	case status != http.StatusTooManyRequests:
		return channel.Failure(fmt.Sprintf("The browser's push service answered %d.", status))
	}
	return channel.RetryAfter(response.Header.Get("Retry-After"), s.Now())
}
