package tests

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdh"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"slices"

	"github.com/beckon/beckon/localstack/pushservice"
	"github.com/beckon/beckon/shared/protocol"
)

// browser is a push subscription, with the keys that open its messages.
type browser struct {
	owner        *person
	id           string
	key          *ecdh.PrivateKey
	auth         []byte
	subscription protocol.PushSubscription
	seen         int
}

type shown struct {
	Tag, Title, Body, URL string
	Buttons               []string
	Closed                bool
}

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newBrowser(p *person, host string) *browser {
	b, spell := &browser{owner: p, key: sure(ecdh.P256().GenerateKey(rand.Reader)), auth: []byte(rand.Text()[:16])}, base64.RawURLEncoding.EncodeToString
	b.subscription = protocol.PushSubscription{Endpoint: "https://" + host + "/send/" + rand.Text(), P256DH: spell(b.key.PublicKey().Bytes()), Auth: spell(b.auth), Label: host}
	return b
}

func (p *person) subscribe(host string) *browser {
	p.t.Helper()
	b := newBrowser(p, host)
	p.Get(p.path + "/notifications").Want(200)
	b.id = p.Post(p.path+"/notifications/channels", b.subscription).Want(201).String("id")
	return b
}

// expect returns the messages since it was last called, and fails unless there are n.
func (b *browser) expect(n int) (messages []shown) {
	b.owner.t.Helper()
	b.owner.stack.Advance(0)
	var all struct{ Items []pushservice.Push }
	b.owner.Get("/_local/pushes").Want(200).Into(&all)
	own := slices.DeleteFunc(all.Items, func(p pushservice.Push) bool { return p.Endpoint != b.subscription.Endpoint })
	for _, push := range own[b.seen:] {
		messages = append(messages, b.open(push.Body))
	}
	if b.seen = len(own); len(messages) != n {
		b.owner.t.Fatalf("%s was sent %d messages, want %d: %+v", b.owner.email, len(messages), n, messages)
	}
	return messages
}

// open decrypts as RFC 8291 says.
func (b *browser) open(body []byte) (message shown) {
	salt, sender, record := body[:16], body[21:86], body[86:]
	shared := sure(b.key.ECDH(sure(ecdh.P256().NewPublicKey(sender))))
	secret := sure(hkdf.Key(sha256.New, shared, b.auth, "WebPush: info\x00"+string(b.key.PublicKey().Bytes())+string(sender), 32))
	aead := sure(cipher.NewGCM(sure(aes.NewCipher(sure(hkdf.Key(sha256.New, secret, salt, "Content-Encoding: aes128gcm\x00", 16))))))
	plain := sure(aead.Open(nil, sure(hkdf.Key(sha256.New, secret, salt, "Content-Encoding: nonce\x00", 12)), record, nil))
	return *sure(&message, json.Unmarshal(bytes.TrimRight(plain, "\x00\x02"), &message))
}
