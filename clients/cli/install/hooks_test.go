package install_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"

	"github.com/beckon/beckon/clients/cli/install"
)

const binary = "/opt/my tools & more/beckon"

func hooksFor(binary string) install.Hooks {
	handler := install.Handler{Type: "command", Command: binary, Args: []string{"hook", "test"}, Timeout: 10}
	waker := install.Handler{Type: "command", Command: binary, Args: []string{"hook", "test", "--wake"}, AsyncRewake: true}
	return install.Hooks{Kind: "test", Binary: binary, Wanted: []install.Hook{
		{Event: "Start", Handler: handler}, {Event: "Stop", Handler: handler}, {Event: "Stop", Handler: waker},
	}}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type settings struct {
	t    *testing.T
	site install.Site
	path string
}

func noSettings(t *testing.T) settings {
	return settings{t, install.Site{Dir: t.TempDir()}, filepath.Join(t.TempDir(), ".agent", "settings.json")}
}

func settingsWith(t *testing.T, text string) settings {
	s := noSettings(t)
	must(t, os.Mkdir(filepath.Dir(s.path), 0o755))
	s.write(text)
	return s
}

func (s settings) write(text string) { must(s.t, os.WriteFile(s.path, []byte(text), 0o640)) }

func (s settings) text() string {
	text, err := os.ReadFile(s.path)
	must(s.t, err)
	return string(text)
}

func (s settings) install(binary string) bool {
	s.t.Helper()
	changed, err := s.site.Edit("test", s.path, hooksFor(binary).Put)
	must(s.t, err)
	return changed
}

func (s settings) uninstall() {
	s.t.Helper()
	_, err := s.site.Undo("test", s.path, hooksFor(binary).Remove)
	must(s.t, err)
}

func (s settings) want(text string) {
	s.t.Helper()
	if got := s.text(); got != text {
		s.t.Errorf("got\n%q\nwant\n%q", got, text)
	}
}

func decode(t *testing.T, text string) map[string]any {
	t.Helper()
	value := map[string]any{}
	if text = strings.TrimPrefix(text, "\ufeff"); strings.TrimSpace(text) != "" {
		plain, err := hujson.Standardize([]byte(text))
		must(t, err)
		must(t, json.Unmarshal(plain, &value))
	}
	return value
}

// withHooks is what a file should mean once Beckon's hooks follow those that it had.
func withHooks(t *testing.T, text string) map[string]any {
	value := decode(t, text)
	events, ok := value["hooks"].(map[string]any)
	if !ok {
		events = map[string]any{}
	}
	for event, groups := range decode(t, hooksFor(binary).JSON())["hooks"].(map[string]any) {
		theirs, _ := events[event].([]any)
		events[event] = append(theirs, groups.([]any)...)
	}
	value["hooks"] = events
	return value
}

const usual = `{
  "model": "caf\u00e9 <日本語>",
  "big": 12345678901234567890.0,
  "hooks": {
    "Stop": [
      {"hooks": [{"type": "command", "command": "other", "args": ["hook", "test"]}]},
      {"hooks": [{"type": "command", "command": "say done && beckon hook test"}]}
    ],
    "Other": []
  },
  "env": {}
}
`

func TestEveryWayOfSavingSettingsSurvivesInstallAndUninstall(t *testing.T) {
	for name, text := range map[string]string{
		"usual":               usual,
		"CRLF":                strings.ReplaceAll(usual, "\n", "\r\n"),
		"tabs":                strings.ReplaceAll(usual, "  ", "\t"),
		"BOM":                 "\ufeff" + usual,
		"Latin-1":             strings.Replace(usual, "日本語", "\xe9", 1),
		"one line":            strings.NewReplacer("\n", "", "  ", "").Replace(usual),
		"trailing spaces":     strings.ReplaceAll(usual, "\n", "  \n"),
		"comments":            "// top\n" + strings.ReplaceAll(usual, "\n", " // why, {\n"),
		"block comments":      strings.ReplaceAll(usual, "\n", " /* a, // b */\n"),
		"trailing commas":     "{\n  \"hooks\": {\n    \"Stop\": [\n      {},\n    ],\n  }, // end\n}",
		"a comment at an end": "{\"a\": 1 // one\n}",
		"only a comment":      "{\n  // nothing yet\n}\n",
		"empty":               "",
		"blank":               "\ufeff\r\n",
		"no members":          "{ }",
		"no events":           "{\n  \"hooks\": {}\n}",
		"no groups":           `{"hooks": {"Stop": [ ]}}`,
		"hooks twice":         `{"hooks": {"Stop": [1]}, "hooks": {"Start": [2]}}`,
	} {
		t.Run(name, func(t *testing.T) {
			s := settingsWith(t, text)
			s.install(binary)
			installed := s.text()
			if !reflect.DeepEqual(decode(t, installed), withHooks(t, text)) {
				t.Errorf("got\n%s", installed)
			}
			if json.Valid([]byte(text)) && !json.Valid([]byte(installed)) {
				t.Errorf("no longer plain JSON:\n%s", installed)
			}
			if name == "CRLF" && strings.Count(installed, "\n") != strings.Count(installed, "\r\n") {
				t.Errorf("mixed line endings: %q", installed)
			}
			if s.install(binary) {
				t.Error("a second run changed it")
			}
			s.want(installed)
			if info, _ := os.Stat(s.path); info.Mode().Perm() != 0o640 {
				t.Errorf("its mode is %v", info.Mode())
			}
			s.uninstall()
			s.want(text)
		})
	}
}

func TestAFileFromPowerShellStaysUTF16(t *testing.T) {
	utf16 := func(text string) string {
		encoded, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		must(t, err)
		return encoded
	}
	plain, s := settingsWith(t, usual), settingsWith(t, utf16(usual))
	plain.install(binary)
	s.install(binary)
	s.want(utf16(plain.text()))
	s.uninstall()
	s.want(utf16(usual))
}

func TestNewHooksAreIndentedLikeTheRest(t *testing.T) {
	for _, unit := range []string{"  ", "    ", "\t"} {
		s := settingsWith(t, fmt.Sprintf("{\n%s\"a\": 1\n}", unit))
		s.install(binary)
		var tidy strings.Builder
		encoder := json.NewEncoder(&tidy)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", unit)
		must(t, encoder.Encode(json.RawMessage(s.text())))
		s.want(strings.TrimSpace(tidy.String()))
	}
}

func TestAFileThatCannotBeEditedIsLeftAlone(t *testing.T) {
	for text, cause := range map[string]string{
		"{\n  \"a\": 1\n  \"b\": 2\n}":       "line 3",
		`[]`:                                 "JSON object",
		`{"hooks": []}`:                      `"hooks" in`,
		`{"hooks": {"Stop": {"hooks": []}}}`: `"hooks.Stop" in`,
		"{\x00}\x00":                         "UTF-8",
		usual:                                "read-only",
	} {
		s := settingsWith(t, text)
		if cause == "read-only" {
			must(t, os.Chmod(s.path, 0o444))
		}
		if _, err := s.site.Edit("test", s.path, hooksFor(binary).Put); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("for %q got %v, want %q", text, err, cause)
		}
		s.want(text)
	}
}

func TestAMovedBinaryIsRepairedInPlace(t *testing.T) {
	fresh := settingsWith(t, usual)
	fresh.install(binary)
	for _, old := range []string{"/usr/local/bin/beckon", `C:\Program Files\Beckon\Beckon.exe`} {
		s := settingsWith(t, usual)
		s.install(old)
		s.install(binary)
		s.want(fresh.text())
		s.uninstall()
		s.want(usual)
	}
}

func TestHooksWrittenByHandAreNotDoubled(t *testing.T) {
	const byHand = `[{"hooks": [{"type": "command", "command": "'/my bin/beckon' hook test"}]}]`
	s := settingsWith(t, `{"hooks": {"Start": `+byHand+`, "Retired": `+byHand+`}}`)
	s.install(binary)
	if !reflect.DeepEqual(decode(t, s.text()), withHooks(t, "")) {
		t.Errorf("got %s", s.text())
	}
}

func TestWhatThePersonAddedSinceStays(t *testing.T) {
	s := noSettings(t)
	s.install(binary)
	value := decode(t, s.text())
	group := value["hooks"].(map[string]any)["Start"].([]any)[0].(map[string]any)
	group["hooks"], value["theme"] = append(group["hooks"].([]any), map[string]any{"command": "mine"}), "dark"
	rewritten, _ := json.Marshal(value)
	s.write(string(rewritten))
	s.uninstall()
	s.want(`{"hooks":{"Start":[{"hooks":[{"command":"mine"}]}]},"theme":"dark"}`)
}

func TestAFileAndFolderMadeForTheHooksGoWithThem(t *testing.T) {
	s := noSettings(t)
	s.install("/old/beckon")
	s.install(binary)
	s.uninstall()
	for _, dir := range []string{filepath.Dir(filepath.Dir(s.path)), s.site.Dir} {
		if left, _ := os.ReadDir(dir); len(left) > 0 {
			t.Errorf("left %v", left)
		}
	}
}

func TestLinksAreFollowedAndKept(t *testing.T) {
	for _, dangling := range []bool{false, true} {
		root := t.TempDir()
		target := settings{t: t, path: filepath.Join(root, "dot files", "shared", "real.json")}
		must(t, os.MkdirAll(filepath.Join(root, "dot files", "agent"), 0o755))
		must(t, os.Symlink(filepath.Join("dot files", "agent"), filepath.Join(root, ".agent")))
		s := settings{t, install.Site{Dir: t.TempDir()}, filepath.Join(root, ".agent", "settings.json")}
		must(t, os.Symlink(filepath.Join("..", "shared", "real.json"), s.path))
		if !dangling {
			must(t, os.Mkdir(filepath.Dir(target.path), 0o755))
			target.write(usual)
		}
		s.install(binary)
		if !strings.Contains(target.text(), binary) {
			t.Errorf("the link's target has no hooks: %s", target.text())
		}
		s.uninstall()
		if _, err := os.Readlink(s.path); err != nil {
			t.Errorf("the link is gone: %v", err)
		}
		if _, err := os.Stat(target.path); (err != nil) != dangling {
			t.Errorf("dangling was %v, and now: %v", dangling, err)
		}
	}
}

func TestAnySpacingAndCommentsSurviveInstallAndUninstall(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	gaps := []string{"", "", " ", "\n", "\r\n\t", " \n\n  ", "// a, ]\n", " // b \r\n  ", "/* c, // } */"}
	shapes := []string{
		`{ }`, `{ "a" : 1 }`, `{ "a" : "//" , }`, `{ "hooks" : { } , "a" : 1 }`,
		`{ "hooks" : { "Stop" : [ ] , } }`, `{ "hooks" : { "Stop" : [ 1 , 2 ] , "Start" : [ { } , ] } }`,
	}
	s := settingsWith(t, "")
	for range 200 {
		text := ""
		for token := range strings.FieldsSeq(shapes[random.IntN(len(shapes))]) {
			text += gaps[random.IntN(len(gaps))] + token
		}
		s.write(text)
		s.install(binary)
		if !reflect.DeepEqual(decode(t, s.text()), withHooks(t, text)) {
			t.Errorf("%q became %q", text, s.text())
		}
		s.uninstall()
		s.want(text)
	}
}
