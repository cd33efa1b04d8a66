package openclaw

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/beckon/beckon/clients/cli/atomicfile"
	"github.com/beckon/beckon/clients/cli/install"
)

//go:embed plugin.js
var plugin string

// Installer keeps Beckon's plugin in the folder from which OpenClaw loads them, and leaves its settings alone.
type Installer struct{}

func (Installer) Kind() string { return kind }
func (Installer) Name() string { return "OpenClaw" }

func (Installer) Found(site install.Site) bool {
	_, notOnPath := exec.LookPath("openclaw")
	_, noFolder := os.Stat(stateDir(site))
	return notOnPath == nil || noFolder == nil
}

func (Installer) Install(site install.Site) (file string, changed bool, err error) {
	for path, text := range stale(site) {
		changed, err = true, errors.Join(err, atomicfile.Write(path, []byte(text), 0o600))
	}
	return pluginDir(site), changed, err
}

func (Installer) Uninstall(site install.Site) (removed []string, err error) {
	for path := range files(site) {
		if failure := os.Remove(path); failure == nil {
			removed = []string{pluginDir(site)}
		} else if !os.IsNotExist(failure) {
			err = failure
		}
	}
	// Each folder stays if anything else is in it.
	for dir := pluginDir(site); removed != nil && dir != filepath.Dir(stateDir(site)); dir = filepath.Dir(dir) {
		_ = os.Remove(dir)
	}
	return removed, err
}

func (Installer) Inspect(site install.Site) (status install.Status) {
	if _, err := os.Stat(filepath.Join(pluginDir(site), "index.js")); err != nil {
		return status
	}
	if status.File = pluginDir(site); len(stale(site)) > 0 {
		status.Problems = []string{"The plugin in " + status.File + " is for another copy of beckon. Run `beckon setup`, then restart OpenClaw's gateway."}
	}
	return status
}

// Managed returns nothing, since OpenClaw has no settings for a whole computer.
func (Installer) Managed(install.Site) (text, file string) { return "", "" }

func files(site install.Site) map[string]string {
	binary, _ := json.Marshal(site.Binary) // A string always encodes.
	dir := pluginDir(site)
	return map[string]string{
		filepath.Join(dir, "index.js"):             strings.Replace(plugin, `"BECKON_BINARY"`, string(binary), 1),
		filepath.Join(dir, "package.json"):         `{"name": "beckon", "version": "1.0.0", "type": "module", "openclaw": {"extensions": ["./index.js"]}}`,
		filepath.Join(dir, "openclaw.plugin.json"): `{"id": "beckon", "name": "Beckon", "activation": {"onStartup": true}, "configSchema": {"type": "object"}}`,
	}
}

// stale returns the files that are missing or differ.
func stale(site install.Site) map[string]string {
	all := files(site)
	for path, text := range all {
		if now, err := os.ReadFile(path); err == nil && string(now) == text {
			delete(all, path)
		}
	}
	return all
}

func stateDir(site install.Site) string {
	dir, _ := filepath.Abs(cmp.Or(site.Getenv("OPENCLAW_STATE_DIR"), filepath.Join(cmp.Or(site.Getenv("OPENCLAW_HOME"), site.Home), ".openclaw")))
	return dir
}

func pluginDir(site install.Site) string {
	return filepath.Join(stateDir(site), "extensions", "beckon")
}
