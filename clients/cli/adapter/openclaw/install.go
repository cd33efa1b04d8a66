package openclaw

import (
	"cmp"
	_ "embed"
	"path/filepath"

	"github.com/beckon/beckon/clients/cli/install"
)

//go:embed plugin.js
var source string

// Installer keeps Beckon's plugin in the folder from which OpenClaw loads them, and leaves its settings alone.
type Installer struct{}

func (Installer) Kind() string { return kind }
func (Installer) Name() string { return "OpenClaw" }

func (Installer) Found(site install.Site) bool {
	return install.InUse("openclaw", stateDir(site))
}

func (Installer) Install(site install.Site) (file string, changed bool, err error) {
	return plugin(site).Install()
}

func (Installer) Uninstall(site install.Site) ([]string, error) { return plugin(site).Uninstall() }

func (Installer) Inspect(site install.Site) install.Status {
	return plugin(site).Inspect("OpenClaw's gateway")
}

// Managed returns nothing, since OpenClaw has no settings for a whole computer.
func (Installer) Managed(install.Site) (text, file string) { return "", "" }

func plugin(site install.Site) install.Plugin {
	dir := pluginDir(site)
	return install.Plugin{Path: dir, Within: filepath.Dir(stateDir(site)), Files: map[string]string{
		filepath.Join(dir, "index.js"):             site.Script(source),
		filepath.Join(dir, "package.json"):         `{"name": "beckon", "version": "1.0.0", "type": "module", "openclaw": {"extensions": ["./index.js"]}}`,
		filepath.Join(dir, "openclaw.plugin.json"): `{"id": "beckon", "name": "Beckon", "activation": {"onStartup": true}, "configSchema": {"type": "object"}}`,
	}}
}

func stateDir(site install.Site) string {
	dir, _ := filepath.Abs(cmp.Or(site.Getenv("OPENCLAW_STATE_DIR"), filepath.Join(cmp.Or(site.Getenv("OPENCLAW_HOME"), site.Home), ".openclaw")))
	return dir
}

func pluginDir(site install.Site) string {
	return filepath.Join(stateDir(site), "extensions", "beckon")
}
