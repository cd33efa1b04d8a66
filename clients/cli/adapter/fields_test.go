package adapter

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestALongTextIsTakenAsAShortOneIs(t *testing.T) {
	for _, odd := range []string{`\n\t\"\\\/\b\f\r`, `\u0000\u00e9\u2028`, `\ud83d\ude00`, `\ud83d`, `\ude00\ud83dx`, `\ud83d\u0041`, "é\xff\xc3"} {
		padding := strings.Repeat("a", longText)
		short := Take[string](Fields{"a": json.RawMessage(`"` + odd + `"`)}, "a")
		if long := Take[string](Fields{"a": json.RawMessage(`"` + padding + odd + `"`)}, "a"); long != padding+short || short == "" {
			t.Errorf("%s is %q, and at the end of a long text %q", odd, short, strings.TrimPrefix(long, padding))
		}
	}
}
