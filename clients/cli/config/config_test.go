package config_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	utf "golang.org/x/text/encoding/unicode"

	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/shared/beckon"
)

const server = "https://beckon.example.com"

var (
	member = beckon.NewID()
	key    = beckon.SpellKey(beckon.NewID(), member, beckon.NewID(), beckon.NewSecret())
	widest = "BECKON_SERVER=" + server + "\nBECKON_KEY=" + key + "\nBECKON_REMOTE=team\nBECKON_DETAIL=full\n"
)

type computer struct {
	config.Places
	t   *testing.T
	env map[string]string
}

func newComputer(t *testing.T) computer {
	env := map[string]string{}
	return computer{config.Places{
		Home: t.TempDir(), SystemFile: filepath.Join(t.TempDir(), "config.env"), Getenv: func(name string) string { return env[name] },
	}, t, env}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (c computer) file() string { return filepath.Join(c.Home, ".beckon", "config.env") }

func (c computer) with(text string) computer {
	must(c.t, os.MkdirAll(filepath.Dir(c.file()), 0o700))
	must(c.t, os.WriteFile(c.file(), []byte(text), 0o644))
	return c
}

func (c computer) withWidestEnvironment() computer {
	c.env["BECKON_SERVER"], c.env["BECKON_KEY"], c.env["BECKON_REMOTE"], c.env["BECKON_DETAIL"] = server, key, "team", "full"
	return c
}

// want checks the settings in effect, and that there is a problem with those words, or none.
func (c computer) want(remote beckon.Remote, detail beckon.Detail, problem string) config.Config {
	c.t.Helper()
	got := c.Load()
	problems := strings.Join(got.Problems, "\n")
	if got.Remote != remote || got.Detail != detail || !strings.Contains(problems, problem) || (problem == "") != (problems == "") {
		c.t.Errorf("got %s, %s and problems %q; want %s, %s and %q", got.Remote, got.Detail, problems, remote, detail, problem)
	}
	if strings.Contains(problems, key) {
		c.t.Errorf("a problem shows the key: %s", problems)
	}
	return got
}

func TestTheFileWorksAsPeopleSaveIt(t *testing.T) {
	around := func(before, after string) string {
		return strings.NewReplacer("=", before, "\n", after).Replace(widest)
	}
	utf16, err := utf.UTF16(utf.LittleEndian, utf.UseBOM).NewEncoder().String(around("=", "\r\n"))
	must(t, err)
	for name, text := range map[string]string{
		"CRLF":                around("=", "\r\n"),
		"CR":                  around("=", "\r"),
		"BOM":                 "\ufeff" + widest,
		"PowerShell's UTF-16": utf16,
		"a Latin-1 comment":   "# caf\xe9\n" + widest,
		"no last line break":  strings.TrimSpace(widest),
		"double quotes":       around(`="`, "\"\n"),
		"single quotes":       around(`='`, "' # why\n"),
		"curly quotes":        around("=“", "”\n"),
		"spaces":              around(" =\t", " \u00a0\n\n  "),
		"comments":            "# BECKON_REMOTE=off\n" + around("=", "  # it's \"so\"\n"),
		"export":              strings.ReplaceAll(widest, "BECKON_", "export  BECKON_"),
		"letter case":         strings.NewReplacer("team", "Team", "full", "FULL", "BECKON_", "beckon_", "https://b", "HTTPS://B").Replace(widest),
		"a later line":        "BECKON_REMOTE=off\n" + widest,
		"other variables":     "HTTPS_PROXY=http://proxy:3128\n" + widest,
		"a page's address":    strings.Replace(widest, server, server+"/w/abc?x=1", 1),
		"a bare host":         strings.Replace(widest, "https://", "", 1),
	} {
		t.Run(name, func(t *testing.T) {
			c := newComputer(t).with(text)
			got := c.want(beckon.RemoteTeam, beckon.DetailFull, "")
			if got.Server != server || got.Key != key || got.MemberID != member || !got.Ready() {
				t.Errorf("got %+v", got)
			}
			_, err := got.Save(config.Values{config.RemoteName: "own"})
			must(t, err)
			if got := c.want(beckon.RemoteOwn, beckon.DetailFull, ""); got.Key != key {
				t.Errorf("saving changed the key to %q", got.Key)
			}
		})
	}
}

func TestWhatIsNotUnderstoodMeansOffAndIsNamed(t *testing.T) {
	for line, problem := range map[string]string{
		"BECKON_REMOTE=yes":       `"yes" is not off, own or team`,
		"BECKON_REMOTE=$WHO":      `"$WHO"`,
		`BECKON_REMOTE="team`:     `"\"team"`,
		"BECKON_REMOTE=" + key:    `"bk_…"`,
		"BECKON_REMOTE off":       "Line 5",
		`BECKON_REMOTE="own" too`: "Line 5",
	} {
		c := newComputer(t).with(widest + line)
		c.env["WHO"] = "team"
		c.want(beckon.RemoteOff, beckon.DetailFull, problem)
	}
	newComputer(t).with("BECKON_REMOT=own").want(beckon.RemoteOff, beckon.DetailSummary, "BECKON_REMOT,")
}

func TestAnUnusableServerOrKeyIsNeverUsed(t *testing.T) {
	for line, problem := range map[string]string{
		"BECKON_SERVER=http://beckon.example.com": "unencrypted",
		"BECKON_SERVER=ftp://beckon.example.com":  "not an address",
		"BECKON_SERVER=" + key:                    "not an address",
		"BECKON_KEY=" + key[:20]:                  "not a whole key",
		"BECKON_KEY=" + key + " x":                "not a whole key",
	} {
		if newComputer(t).with(widest+line).want(beckon.RemoteTeam, beckon.DetailFull, problem).Ready() {
			t.Errorf("ready with %s", line)
		}
	}
}

func TestTheEnvironmentCountsOnlyWithoutTheFile(t *testing.T) {
	c := newComputer(t).withWidestEnvironment()
	if got := c.want(beckon.RemoteTeam, beckon.DetailFull, ""); !got.Ready() || got.Source != config.FromEnvironment {
		t.Errorf("got %+v", got)
	}
	if c.with("").want(beckon.RemoteOff, beckon.DetailSummary, "").Ready() {
		t.Error("an empty file left the environment's key in use")
	}
	must(t, os.Remove(c.file()))
	must(t, os.Symlink("gone", c.file()))
	c.want(beckon.RemoteOff, beckon.DetailSummary, "links to gone")
}

func TestThePluginsOptionsFillInForTheEnvironment(t *testing.T) {
	c := newComputer(t)
	c.env["CLAUDE_PLUGIN_OPTION_SERVER"], c.env["CLAUDE_PLUGIN_OPTION_KEY"] = server, key
	c.env["CLAUDE_PLUGIN_OPTION_REMOTE"], c.env["BECKON_REMOTE"] = "team", `"own"`
	if !c.want(beckon.RemoteOwn, beckon.DetailSummary, "").Ready() {
		t.Error("not ready")
	}
}

func TestTheSystemFileOnlyNarrows(t *testing.T) {
	for _, test := range []struct {
		system, own string
		remote      beckon.Remote
		detail      beckon.Detail
		problem     string
	}{
		{"BECKON_REMOTE=own", widest, beckon.RemoteOwn, beckon.DetailFull, ""},
		{"BECKON_DETAIL=Summary", widest, beckon.RemoteTeam, beckon.DetailSummary, ""},
		{"BECKON_REMOTE=team\nBECKON_DETAIL=full", "BECKON_KEY=" + key, beckon.RemoteOff, beckon.DetailSummary, ""},
		{"BECKON_REMOTE=onw", widest, beckon.RemoteOff, beckon.DetailSummary, `"onw"`},
		{"BECKON_REMOTE=", widest, beckon.RemoteOff, beckon.DetailSummary, "administrator"},
		{"BECKON_MAX_REMOTE=own", widest, beckon.RemoteOff, beckon.DetailSummary, "BECKON_MAX_REMOTE"},
		{"remote: own", widest, beckon.RemoteOff, beckon.DetailSummary, "Line 2"},
		{"BECKON_KEY=" + key, widest, beckon.RemoteOff, beckon.DetailSummary, "each person's own"},
		{"", widest + "BECKON_SERVER=other.example.com", beckon.RemoteTeam, beckon.DetailFull, "can't be used"},
	} {
		c := newComputer(t).with(test.own)
		must(t, os.WriteFile(c.SystemFile, []byte("BECKON_SERVER="+server+"\n"+test.system), 0o644))
		if got := c.want(test.remote, test.detail, test.problem); got.Server != server {
			t.Errorf("with %q the server is %q", test.system, got.Server)
		}
	}
	unreadable := newComputer(t).withWidestEnvironment()
	must(t, os.Mkdir(unreadable.SystemFile, 0o755))
	unreadable.want(beckon.RemoteOff, beckon.DetailSummary, "can't be read")
}

func TestHooksThatStartTogetherAgreeOnTheComputer(t *testing.T) {
	c := newComputer(t).withWidestEnvironment()
	ids := make([]string, 50)
	var hooks sync.WaitGroup
	for i := range ids {
		hooks.Go(func() { ids[i] = c.Load().Computer })
	}
	hooks.Wait()
	if ids = slices.Compact(ids); len(ids) != 1 || ids[0] == "" || ids[0] == newComputer(t).with(widest).Load().Computer {
		t.Errorf("got the ids %q", ids)
	}
}

func TestANamedComputerKeepsItsIdentityAndHidesItsName(t *testing.T) {
	const named = "BECKON_COMPUTER=mayas-laptop"
	first, rebuilt := newComputer(t).with(widest+named).Load(), newComputer(t).with(widest+named).Load()
	other := newComputer(t).with(widest + named + "2").Load()
	if first.Computer != rebuilt.Computer || first.Computer == other.Computer || strings.Contains(first.Computer, "maya") {
		t.Errorf("got %q, %q and %q", first.Computer, rebuilt.Computer, other.Computer)
	}
}

func TestLoadingWithNoSettingsWritesNothing(t *testing.T) {
	c := newComputer(t)
	c.want(beckon.RemoteOff, beckon.DetailSummary, "")
	if entries, _ := os.ReadDir(c.Home); len(entries) > 0 {
		t.Errorf("wrote %v", entries)
	}
}

func TestSavingKeepsThePersonsLinesAndMakesTheFilePrivate(t *testing.T) {
	c := newComputer(t).with("# mine\r\nexport BECKON_REMOTE = 'team' # for now\r\nBECKON_DETAIL full\r\nOTHER=1")
	values := config.Values{config.RemoteName: "own", config.DetailName: "full", config.ComputerName: "box #1"}
	for _, wantChanged := range []bool{true, false} {
		changed, err := c.Load().Save(values)
		must(t, err)
		text, _ := os.ReadFile(c.file())
		info, _ := os.Stat(c.file())
		const want = "# mine\r\nexport BECKON_REMOTE = own # for now\r\nBECKON_DETAIL=full\r\nOTHER=1\r\nBECKON_COMPUTER='box #1'\r\n"
		if string(text) != want || changed != wantChanged || info.Mode().Perm() != 0o600 {
			t.Errorf("got %q, changed %v, mode %v", text, changed, info.Mode())
		}
	}
}
