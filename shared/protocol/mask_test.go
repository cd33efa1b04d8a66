package protocol_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/beckon/beckon/shared/protocol"
)

func TestSecretsAreMaskedWhereverTheCutFalls(t *testing.T) {
	shapes := []string{
		"ghp_%", "sk-ant-api03-%", "bk_%", "xoxb-%", "AWS_SECRET_ACCESS_KEY=%", `"password": "a b %"`, "api key: %", "--token %",
		"the password is %", "postgres://app:%@db/x", "Authorization: Bearer %", "-----BEGIN RSA PRIVATE KEY-----\n%\n", "eyJhbGciOiJI.%.sig",
	}
	forAll(t, func(t *rapid.T) {
		secret := "Qx7" + rapid.StringMatching(`[A-Za-z0-9]{17,40}`).Draw(t, "secret")
		text := rapid.StringMatching(`[a-z ]{0,20}`).Draw(t, "before") + " " + strings.Replace(rapid.SampledFrom(shapes).Draw(t, "shape"), "%", secret, 1) + " and so on"
		if masked := protocol.Masked(text, rapid.IntRange(1, 120).Draw(t, "cut")); strings.Contains(masked, "Qx7") {
			t.Fatalf("%q shows the secret", masked)
		}
	})
}

func TestOrdinaryInstructionsAreNotMasked(t *testing.T) {
	for _, text := range []string{
		"Fix the password reset page and count the tokens",
		"Revert 3f786850e387550fdab836ed7e6dc881de23001b, see https://example.com:8443/a@b",
		"Rename AbstractSingletonProxyFactoryBeanForOAuth2 in 964e6379-b8e8-4f42-aafe-94d1d058bb08",
	} {
		if masked, found := protocol.Mask(text); found {
			t.Errorf("%q became %q", text, masked)
		}
	}
}
