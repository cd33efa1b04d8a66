package registry_test

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/beckon/beckon/clients/cli/adapter/registry"
	"github.com/beckon/beckon/clients/cli/install"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// contents returns each file's text, and each folder's name, by its path.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	all := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, _ fs.DirEntry, err error) error {
		text, _ := os.ReadFile(filepath.Join(dir, path))
		all[path] = string(text)
		return err
	}))
	return all
}

func TestSetupAndUninstallLeaveAnAgentsSettingsAsTheyWere(t *testing.T) {
	for _, c := range []struct {
		kind  string
		files map[string]string
	}{
		{"codex", nil},
		{"codex", map[string]string{
			".codex/config.toml": "# Mine\nmodel = \"x\" # still mine\n",
			".codex/hooks.json":  "{\r\n\t// Mine\r\n\t\"hooks\": {\"Stop\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"say done\"}]}]}\r\n}",
		}},
		{"cursor", nil},
		{"cursor", map[string]string{".cursor/hooks.json": "{}\n"}},
		{"cursor", map[string]string{".cursor/hooks.json": `{"version": 1}`}},
		{"cursor", map[string]string{".cursor/hooks.json": "{\n  \"version\": 1, // Mine\n  \"hooks\": {\"stop\": [{\"command\": \"say done\"}]}\n}\n"}},
		{"opencode", nil},
		{"opencode", map[string]string{".config/opencode/opencode.jsonc": "{ } // Mine", ".config/opencode/plugins/mine.js": ""}},
		{"openclaw", nil},
		{"openclaw", map[string]string{".openclaw/openclaw.json": "{ gateway: {} } // Mine", ".openclaw/extensions/mine/index.js": ""}},
	} {
		t.Run(c.kind, func(t *testing.T) {
			agent, err := registry.Find(c.kind)
			must(t, err)
			site := install.Site{Home: t.TempDir(), Dir: t.TempDir(), Binary: "/old/beckon", Getenv: func(string) string { return "" }}
			for name, text := range c.files {
				must(t, os.MkdirAll(filepath.Dir(filepath.Join(site.Home, name)), 0o700))
				must(t, os.WriteFile(filepath.Join(site.Home, name), []byte(text), 0o600))
			}
			before := contents(t, site.Home)
			for i, binary := range []string{"/old/beckon", "/Ada's tools; & more/beckon", "/Ada's tools; & more/beckon"} {
				site.Binary = binary
				if _, changed, err := agent.Install(site); err != nil || changed != (i < 2) || agent.Inspect(site).File == "" {
					t.Fatalf("set-up %d: changed %t, %v, %+v", i, changed, err, agent.Inspect(site))
				}
			}
			for path, text := range contents(t, site.Home) {
				if strings.Contains(text, "/old/beckon") {
					t.Errorf("%s still names the old binary", path)
				}
			}
			_, err = agent.Uninstall(site)
			must(t, err)
			if after := contents(t, site.Home); !maps.Equal(before, after) {
				t.Errorf("was %q, is %q", before, after)
			}
		})
	}
}
