package secret_test

import (
	"encoding/base64"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/beckon/beckon/clients/cli/secret"
)

func TestAValueIsMaskedHoweverTheOutputIsSplit(t *testing.T) {
	const token, key = `sk/live+"7f3a" 9c`, "-----BEGIN KEY-----\nMIIBVQIBADANBgkq\n}\n"
	basic := base64.StdEncoding.EncodeToString([]byte("me:" + token))
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // It is seeded on purpose.
	for _, c := range []struct{ value, output, want string }{
		{token, "KEY=" + token + token + "\n", "KEY=[KEY][KEY]\n"},
		{token, "sk/sk/" + token + " sk/live", "sk/sk/[KEY] sk/live"},
		{token, `{"key":"sk/live+\"7f3a\" 9c"}`, `{"key":"[KEY]"}`},
		{token, "?key=sk%2Flive%2B%227f3a%22+9c&", "?key=[KEY]&"},
		{token, "Basic " + basic, "Basic bWU6[KEY]"},
		{key, key + "{}", "[KEY]{}"},
		{key, "2: MIIBVQIBADANBgkq\r\n", "2: [KEY]\r\n"},
		{"42", "PIN 42", "PIN [KEY]"},
	} {
		for range 50 {
			var out strings.Builder
			mask := secret.NewMask(&out, "KEY", []byte(c.value))
			for rest := c.output; rest != ""; {
				n := 1 + random.IntN(min(len(rest), 12))
				_, _ = mask.Write([]byte(rest[:n]))
				rest = rest[n:]
			}
			if err := mask.Close(); err != nil || out.String() != c.want {
				t.Fatalf("%q became %q, not %q (%v)", c.output, out.String(), c.want, err)
			}
		}
	}
}

func TestAPromptShowsBeforeItsLineEnds(t *testing.T) {
	var out strings.Builder
	_, _ = secret.NewMask(&out, "KEY", []byte("swordfish")).Write([]byte("Continue? "))
	if out.String() != "Continue? " {
		t.Fatalf("it showed %q", out.String())
	}
}
