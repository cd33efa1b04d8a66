package push

import (
	"context"
	"crypto/ecdh"
	"encoding/base64"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"github.com/SherClockHolmes/webpush-go"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/store"
)

// Kind is that of a browser's destination.
const Kind = "push"

const appleDomain = "push.apple.com"

// domains are the push services of Chrome and its kin, Firefox, Edge and Safari.
// An endpoint is user input, and the server would otherwise post to any address that it was given.
var domains = []string{"fcm.googleapis.com", "jmt17.google.com", "push.services.mozilla.com", "notify.windows.com", appleDomain}

func under(endpoint, domain string) bool {
	u, err := url.Parse(endpoint)
	return err == nil && u.Scheme == "https" && u.User == nil && (u.Host == domain || strings.HasSuffix(u.Host, "."+domain))
}

// address is what a browser's destination keeps.
type address struct {
	webpush.Subscription
	// PersonEpoch is the person's when they subscribed. Signing out everywhere ends the subscription.
	PersonEpoch int `json:"epoch"`
}

// Destination checks a browser's subscription.
func Destination(in protocol.PushSubscription, person *beckon.Person) (d beckon.Destination, err error) {
	if !slices.ContainsFunc(domains, func(domain string) bool { return under(in.Endpoint, domain) }) {
		return d, beckon.BadField("endpoint", "isn't at the push service of Chrome, Edge, Firefox or Safari")
	}
	point, _ := base64.RawURLEncoding.DecodeString(in.P256DH)
	if _, err := ecdh.P256().NewPublicKey(point); err != nil {
		return d, beckon.BadField("p256dh", "isn't a P-256 public key in base64url")
	}
	if auth, _ := base64.RawURLEncoding.DecodeString(in.Auth); len(auth) != 16 {
		return d, beckon.BadField("auth", "isn't 16 bytes in base64url")
	}
	label, err := protocol.Name("label", in.Label)
	if err != nil {
		return d, err
	}
	text, err := json.Marshal(address{webpush.Subscription{Endpoint: in.Endpoint, Keys: webpush.Keys{P256dh: in.P256DH, Auth: in.Auth}}, person.Epoch})
	return beckon.Destination{ID: beckon.DeriveID(Kind, in.Endpoint), Kind: Kind, Label: label, Address: string(text)}, err
}

// Keys returns the deployment's keys, and makes them the first time.
// They don't derive from its secret, since rotating that would silence every browser.
func Keys(ctx context.Context, db *store.DB) (*beckon.PushKeys, error) {
	return store.Retry(ctx, func() (*beckon.PushKeys, error) {
		u := db.Begin()
		keys, err := store.PushKeys().Get(ctx, u)
		if keys != nil || err != nil {
			return keys, err
		}
		keys = &beckon.PushKeys{}
		if keys.Private, keys.Public, err = webpush.GenerateVAPIDKeys(); err != nil {
			return nil, err
		}
		store.PushKeys().Put(u, keys)
		return keys, u.Commit(ctx)
	})
}
