package signin_test

import (
	"cmp"
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"reflect"
	"sync"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
	"golang.org/x/oauth2"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/deployment"
	"github.com/beckon/beckon/shared/signin"
)

type object = map[string]any

var (
	now       = time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC)
	issuerKey = sync.OnceValue(newKey)
)

func newKey() *rsa.PrivateKey {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(err)
	}
	return key
}

// issuer stands in for a provider at any address. Its calls never leave the process.
type issuer struct {
	url       string
	token     object
	userInfo  object
	signWith  *rsa.PrivateKey
	secret    string
	variables map[string]string
	asked     url.Values
}

func (i *issuer) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	w.Header().Set("Content-Type", "application/json")
	status, body := i.answer(r)
	w.WriteHeader(status)
	err := json.NewEncoder(w).Encode(body)
	return w.Result(), err
}

func (i *issuer) answer(r *http.Request) (int, any) {
	switch r.URL.String() {
	case i.url + "/.well-known/openid-configuration":
		return http.StatusOK, object{
			"issuer": i.url, "authorization_endpoint": i.url + "/authorize", "token_endpoint": i.url + "/token",
			"jwks_uri": i.url + "/keys", "userinfo_endpoint": i.url + "/userinfo", "id_token_signing_alg_values_supported": []string{"RS256"},
		}
	case i.url + "/keys":
		return http.StatusOK, jose.JSONWebKeySet{Keys: []jose.JSONWebKey{{Key: issuerKey().Public(), Use: "sig"}}}
	case i.url + "/userinfo":
		return http.StatusOK, i.userInfo
	case "http://127.0.0.1/":
		return http.StatusOK, object{"SecretString": "s3cret\n"}
	case i.url + "/token":
		_, secret, _ := r.BasicAuth()
		if cmp.Or(secret, r.PostFormValue("client_secret")) != i.secret ||
			oauth2.S256ChallengeFromVerifier(r.PostFormValue("code_verifier")) != i.asked.Get("code_challenge") {
			return http.StatusBadRequest, object{"error": "invalid_client"}
		}
		claims := object{"iss": i.url, "aud": "client", "sub": "subject", "nonce": i.asked.Get("nonce"), "iat": now.Unix(), "exp": now.Unix() + 3600}
		maps.Copy(claims, i.token)
		signer, _ := jose.NewSigner(jose.SigningKey{Algorithm: jose.RS256, Key: cmp.Or(i.signWith, issuerKey())}, nil)
		token, _ := jwt.Signed(signer).Claims(claims).Serialize()
		return http.StatusOK, object{"token_type": "Bearer", "access_token": "access", "id_token": token}
	}
	return http.StatusNotFound, nil
}

func (i *issuer) signIn(t *testing.T) (beckon.Identity, error) {
	t.Helper()
	variables := map[string]string{deployment.OIDCIssuer: i.url, deployment.OIDCClientID: "client", deployment.PublicURL: "https://beckon.test"}
	maps.Copy(variables, i.variables)
	web := &http.Client{Transport: i}
	client := signin.New(deployment.Env{
		Getenv: func(name string) string { return variables[name] }, Now: func() time.Time { return now }, HTTP: web,
		AWS: aws.Config{Region: "us-east-1", BaseEndpoint: aws.String("http://127.0.0.1"), HTTPClient: web},
	})
	attempt := signin.NewAttempt("/", "", false)
	page, err := client.Begin(t.Context(), attempt, "")
	if err != nil {
		return beckon.Identity{}, err
	}
	address, _ := url.Parse(page)
	i.asked = address.Query()
	return client.Finish(t.Context(), attempt, "code")
}

func TestEachIssuersTokenIsUnderstood(t *testing.T) {
	const (
		cognito = "https://cognito-idp.eu-west-1.amazonaws.com/eu-west-1_example"
		okta    = "https://acme.okta.com"
		google  = "https://accounts.google.com"
		entra   = "https://login.microsoftonline.com/00000000-0000-0000-0000-000000000001/v2.0"
	)
	trust := map[string]string{deployment.OIDCTrustEmails: "true"}
	entraToken := object{"name": "Maya Lin", "preferred_username": "Maya@acme.test", "oid": "1", "tid": "2", "ver": "2.0", "groups": []string{"93e8f556"}}
	verified := beckon.Identity{Email: "maya@acme.test", Verified: true, Domain: "acme.test"}
	with := func(who beckon.Identity, name string, groups ...string) beckon.Identity {
		who.Name, who.Groups = name, groups
		return who
	}
	for name, test := range map[string]struct {
		issuer issuer
		want   beckon.Identity
	}{
		"Cognito": {issuer{
			url: cognito, variables: map[string]string{deployment.OIDCGroupsClaim: "cognito:groups"},
			token: object{"token_use": "id", "cognito:username": "u", "cognito:groups": []string{"ops"}, "email": "maya@acme.test", "email_verified": true, "auth_time": now.Unix()},
		}, with(verified, "", "ops")},
		"Cognito, verified as a string": {issuer{url: cognito, token: object{"email": "maya@acme.test", "email_verified": "true"}}, verified},
		"unverified, though addresses are trusted": {
			issuer{url: cognito, variables: trust, token: object{"email": "maya@acme.test", "email_verified": "false"}}, beckon.Identity{Email: "maya@acme.test"},
		},
		"Okta's thin token, with a client secret": {issuer{
			url: okta, secret: "s3cret", variables: map[string]string{deployment.OIDCSecretARN: "arn"},
			token:    object{"ver": 1, "amr": []string{"pwd"}, "name": "Maya Lin", "email": "maya@acme.test", "preferred_username": "m@acme.test"},
			userInfo: object{"sub": "subject", "email": "maya@acme.test", "email_verified": true, "groups": []string{"Everyone", "ops"}},
		}, with(verified, "Maya Lin", "Everyone", "ops")},
		"Google Workspace, naming itself without a scheme": {issuer{
			url: google, token: object{"iss": "accounts.google.com", "azp": "client", "hd": "acme.test", "email": "Maya@acme.test", "email_verified": true, "given_name": "Maya", "family_name": "Lin"},
		}, with(verified, "Maya Lin")},
		"a private Google account has no domain": {
			issuer{url: google, token: object{"email": "maya@acme.test", "email_verified": true}}, beckon.Identity{Email: "maya@acme.test", Verified: true},
		},
		"Entra":          {issuer{url: entra, token: entraToken, userInfo: object{"sub": "subject"}}, with(beckon.Identity{Email: "maya@acme.test"}, "Maya Lin", "93e8f556")},
		"Entra, trusted": {issuer{url: entra, variables: trust, token: entraToken, userInfo: object{"sub": "subject"}}, with(verified, "Maya Lin", "93e8f556")},
		"Entra, with too many groups to list": {issuer{
			url: entra, userInfo: object{"sub": "subject"}, token: object{"email": "maya@acme.test", "_claim_names": object{"groups": "src1"}, "_claim_sources": object{"src1": object{"endpoint": "https://graph.test/getMemberObjects"}}},
		}, beckon.Identity{Email: "maya@acme.test"}},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := test.issuer.signIn(t)
			test.want.PersonID, test.want.At = beckon.DeriveID("person", test.issuer.url, "subject"), now
			if err != nil || !reflect.DeepEqual(got, test.want) {
				t.Errorf("got %+v, %v\nwant %+v", got, err, test.want)
			}
		})
	}
}

func TestATokenThatIsNotForThisSignInIsRefused(t *testing.T) {
	for name, test := range map[string]struct {
		issuer issuer
		want   error
	}{
		"another nonce":              {issuer{token: object{"nonce": "other"}}, signin.ErrBadToken},
		"another client":             {issuer{token: object{"aud": "other"}}, signin.ErrBadToken},
		"another issuer":             {issuer{token: object{"iss": "https://other.test"}}, signin.ErrBadToken},
		"expired":                    {issuer{token: object{"exp": now.Unix() - 1}}, signin.ErrBadToken},
		"no subject":                 {issuer{token: object{"sub": ""}}, signin.ErrBadToken},
		"another key":                {issuer{signWith: newKey()}, signin.ErrBadToken},
		"another subject's UserInfo": {issuer{userInfo: object{"sub": "other"}}, signin.ErrBadToken},
		"a missing client secret":    {issuer{secret: "s3cret"}, signin.ErrCodeRefused},
		"a wrong issuer's address":   {issuer{variables: map[string]string{deployment.OIDCIssuer: "https://issuer.test/typo"}}, signin.ErrUnreachable},
	} {
		t.Run(name, func(t *testing.T) {
			test.issuer.url = "https://issuer.test"
			if test.issuer.userInfo == nil {
				test.issuer.userInfo = object{"sub": cmp.Or(test.issuer.token["sub"], "subject")}
			}
			if _, err := test.issuer.signIn(t); !errors.Is(err, test.want) {
				t.Errorf("got %v, want %v", err, test.want)
			}
		})
	}
}

func TestASignInReturnsOnlyToTheAppsOwnPages(t *testing.T) {
	for next, want := range map[string]string{
		"/w/a/inbox?x=1#y": "/w/a/inbox?x=1#y", "": "/", "https://other.test": "/", "//other.test": "/",
		`/\other.test`: "/", "/\t/other.test": "/", "javascript:alert(1)": "/", "/auth/login": "/",
	} {
		if got := signin.NewAttempt(next, "", false).Next; got != want {
			t.Errorf("%q leads to %q, want %q", next, got, want)
		}
	}
}
