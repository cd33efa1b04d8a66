package channel_test

import (
	"testing"
	"time"

	"github.com/beckon/beckon/shared/channel"
)

func TestRetryAfterIsSecondsOrADateWithinBounds(t *testing.T) {
	now := time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC)
	for value, want := range map[string]time.Duration{
		"30": 30 * time.Second, "Mon, 04 Jan 2027 12:05:00 GMT": 5 * time.Minute,
		"0": time.Second, "Mon, 04 Jan 2027 11:00:00 GMT": time.Second,
		"86401": 24 * time.Hour, "99999999999999999999": 24 * time.Hour, "Fri, 31 Dec 9999 23:59:59 GMT": 24 * time.Hour,
		"": time.Minute, "-5": time.Minute, "soon": time.Minute,
	} {
		if got := time.Duration(channel.RetryAfter(value, now)); got != want {
			t.Errorf("%q is %s, not %s", value, got, want)
		}
	}
}
