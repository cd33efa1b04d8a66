package opencode

import (
	"cmp"
	_ "embed"
	"path/filepath"

	"github.com/beckon/beckon/clients/cli/install"
)

//go:embed plugin.js
var source string

// Installer keeps Beckon's plugin in the folder from which OpenCode loads them, and leaves its settings alone.
type Installer struct{}

func (Installer) Kind() string { return kind }
func (Installer) Name() string { return "OpenCode" }

func (Installer) Found(site install.Site) bool {
	return install.InUse("opencode", configDir(site))
}

func (Installer) Install(site install.Site) (file string, changed bool, err error) {
	return plugin(site).Install()
}

func (Installer) Uninstall(site install.Site) ([]string, error) { return plugin(site).Uninstall() }
func (Installer) Inspect(site install.Site) install.Status      { return plugin(site).Inspect("OpenCode") }

// Managed returns nothing, since a plugin is a file of its own, and no setting.
func (Installer) Managed(install.Site) (text, file string) { return "", "" }

func plugin(site install.Site) install.Plugin {
	file := filepath.Join(configDir(site), "plugins", "beckon.js")
	return install.Plugin{Path: file, Files: map[string]string{file: site.Script(source)}, Within: site.Home}
}

func configDir(site install.Site) string {
	dir, _ := filepath.Abs(filepath.Join(cmp.Or(site.Getenv("XDG_CONFIG_HOME"), filepath.Join(site.Home, ".config")), "opencode"))
	return dir
}
