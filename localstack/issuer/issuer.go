// Package issuer is the OpenID Connect provider inside beckon-local, so that
// sign-in runs the same code as in a deployment.
//
// Any process on the machine can reach beckon-local, an agent too. So the issuer
// believes only a one-time link that was printed in the person's terminal, unless
// it is open, as it is for tests.
package issuer

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
)

const (
	// Host has no port and is never looked up. A person is issuer plus subject,
	// so the issuer's name must not change with the address that Beckon listens on.
	Host = "issuer.beckon.invalid"
	// URL is the issuer's identifier.
	URL = "https://" + Host
	// ClientID names the one client, which is public.
	ClientID = "beckon"

	tokenLifetime = time.Hour
)

// Issuer signs people in to the Beckon at one address.
type Issuer struct {
	publicURL string
	open      bool
	now       func() time.Time
	key       jose.JSONWebKey
	signer    jose.Signer

	mu     sync.Mutex
	links  map[string]string
	grants map[string]grant
	claims map[string]map[string]any
}

// grant is what an authorization code stands for.
type grant struct{ email, nonce, challenge string }

// New returns an issuer. An open one signs in whoever login_hint names.
func New(publicURL string, open bool, now func() time.Time) (*Issuer, error) {
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	key := jose.JSONWebKey{Key: private, KeyID: rand.Text(), Algorithm: string(jose.ES256), Use: "sig"}
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.ES256, Key: key}, nil)
	if err != nil {
		return nil, err
	}
	return &Issuer{
		publicURL: publicURL, open: open, now: now, key: key, signer: signer,
		links: map[string]string{}, grants: map[string]grant{}, claims: map[string]map[string]any{},
	}, nil
}

// SetClaims lays claims over those in the ID tokens of an address from now on. A nil value removes a claim.
func (i *Issuer) SetClaims(email string, claims map[string]any) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.claims[strings.ToLower(email)] = claims
}

// BackChannel serves what the api function asks of the issuer, at URL.
func (i *Issuer) BackChannel() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /.well-known/openid-configuration", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, map[string]any{
			"issuer":                                URL,
			"authorization_endpoint":                i.publicURL + authorizePath,
			"token_endpoint":                        URL + "/token",
			"jwks_uri":                              URL + "/keys",
			"response_types_supported":              []string{"code"},
			"subject_types_supported":               []string{"public"},
			"id_token_signing_alg_values_supported": []string{i.key.Algorithm},
			"code_challenge_methods_supported":      []string{"S256"},
		})
	})
	mux.HandleFunc("GET /keys", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, jose.JSONWebKeySet{Keys: []jose.JSONWebKey{i.key.Public()}})
	})
	mux.HandleFunc("POST /token", i.exchange)
	return mux
}

func (i *Issuer) exchange(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, 1<<16)
	granted, ok := take(&i.mu, i.grants, r.PostFormValue("code"))
	verifier := sha256.Sum256([]byte(r.PostFormValue("code_verifier")))
	if !ok || granted.challenge != base64.RawURLEncoding.EncodeToString(verifier[:]) || r.PostFormValue("redirect_uri") != i.callback() {
		reply(w, http.StatusBadRequest, map[string]string{"error": "invalid_grant"})
		return
	}
	token, err := jwt.Signed(i.signer).Claims(i.claimsOf(granted)).Serialize()
	if err != nil {
		reply(w, http.StatusInternalServerError, map[string]string{"error": "server_error"})
		return
	}
	reply(w, http.StatusOK, map[string]any{"token_type": "Bearer", "access_token": rand.Text(), "id_token": token})
}

func (i *Issuer) claimsOf(granted grant) map[string]any {
	address, now := strings.ToLower(granted.email), i.now()
	claims := map[string]any{
		"iss": URL, "aud": ClientID, "sub": fmt.Sprintf("%.16x", sha256.Sum256([]byte(address))),
		"iat": now.Unix(), "auth_time": now.Unix(), "exp": now.Add(tokenLifetime).Unix(),
		"nonce": granted.nonce, "email": granted.email, "email_verified": true,
	}
	i.mu.Lock()
	defer i.mu.Unlock()
	maps.Copy(claims, i.claims[address])
	maps.DeleteFunc(claims, func(_ string, value any) bool { return value == nil })
	return claims
}

func (i *Issuer) callback() string { return i.publicURL + "/auth/callback" }

// keep stores a value under a new code, which take redeems once.
func keep[V any](mu *sync.Mutex, codes map[string]V, value V) string {
	mu.Lock()
	defer mu.Unlock()
	code := rand.Text()
	codes[code] = value
	return code
}

func take[V any](mu *sync.Mutex, codes map[string]V, code string) (V, bool) {
	mu.Lock()
	defer mu.Unlock()
	value, ok := codes[code]
	delete(codes, code)
	return value, ok
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}
