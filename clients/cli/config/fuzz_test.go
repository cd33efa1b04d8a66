package config_test

import (
	"os"
	"strings"
	"testing"

	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/shared/beckon"
)

// Whatever a file holds, it alone counts, its faults never quote a key, and saving one setting changes no other.
func FuzzConfigFile(f *testing.F) {
	const secret = "s3cretS3cret"
	for _, text := range []string{
		"", "BECKON_REMOTE=own\nBECKON_DETAIL=full", "\ufeffexport beckon_remote = “Team” # Mine\r\nset BECKON_DETAIL='summary'\r", "BECKON_REMOTE team\nBECKON_REMOTE= # No\n",
		"\xff\xfeB\x00=\x001\x00", "BECKON_SERVER=localhost:7420/a\nBECKON_KEY=bk_" + secret + "\nBECKON_COMPUTER=\"a\n", "BECKON_REMOTE=bk_" + secret, "BECKON_REMOTE=''#a",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c := newComputer(t).withWidestEnvironment().with(text)
		before := c.Load()
		letters := strings.ToLower(strings.ReplaceAll(text, "\x00", ""))
		if before.Key == key || (before.Remote != beckon.RemoteOff && !strings.Contains(letters, string(before.Remote))) ||
			(before.Detail != beckon.DetailSummary && !strings.Contains(letters, string(before.Detail))) {
			t.Fatalf("it gives %s and %s", before.Remote, before.Detail)
		}
		if problems := strings.Join(before.Problems, " "); strings.Contains(problems, "bk_"+secret) {
			t.Fatalf("a key is in %q", problems)
		}

		off := config.Values{config.RemoteName: "off"}
		if _, err := before.Save(off); err != nil {
			if now, _ := os.ReadFile(c.file()); string(now) != text || before.Remote != beckon.RemoteOff {
				t.Fatalf("it can't be switched off (%v), and holds %q", err, now)
			}
			return
		}
		after := c.Load()
		if after.Own[config.RemoteName] != "off" {
			t.Fatalf("it was saved as %q", after.Own[config.RemoteName])
		}
		for _, name := range []string{config.ServerName, config.KeyName, config.DetailName, config.ComputerName} {
			if after.Own[name] != before.Own[name] {
				t.Fatalf("%s went from %q to %q", name, before.Own[name], after.Own[name])
			}
		}
		if changed, err := after.Save(off); changed || err != nil {
			t.Fatalf("a second save: changed %t, %v", changed, err)
		}
	})
}
