package claudecode

import (
	"encoding/json"
	"os"
	"os/exec"
	"strings"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/install"
	"github.com/beckon/beckon/clients/cli/settingsfile"
)

// pluginFlag marks the plugin's hooks, which give way to those in the settings.
const pluginFlag = "--plugin"

// PluginHooks returns the plugin's hooks/hooks.json.
func PluginHooks() []byte {
	hooks := wanted(install.Site{Binary: "beckon"})
	for i := range hooks.Wanted {
		handler := &hooks.Wanted[i].Handler
		handler.Args = append([]string{"hook", kind, pluginFlag}, handler.Args[2:]...)
	}
	var file object
	_ = json.Unmarshal([]byte(hooks.JSON()), &file) // It was just encoded.
	file["modules"] = []string{"./mod.js"}
	return encode(file)
}

// inSettings reports whether Claude Code runs Beckon's hooks without the plugin.
func inSettings(getenv func(string) string) bool {
	home, _ := os.UserHomeDir()
	site := install.Site{Home: home, Binary: "beckon", Getenv: getenv}
	file, err := settingsfile.Open(userSettings(site))
	managed := readManaged(site)
	return managed.hooksFile != "" || (managed.exclusiveIn == "" && err == nil && wanted(site).In(file))
}

// pluginStatus is that of the plugin, if this file enables it from any marketplace.
func pluginStatus(file *settingsfile.File, path string) (status install.Status) {
	var enabled map[string]any
	file.Decode(settingsfile.Path{"enabledPlugins"}, &enabled)
	for name, on := range enabled {
		if on == true && strings.HasPrefix(name, "beckon@") {
			status.File = path
		}
	}
	if _, err := exec.LookPath("beckon"); err != nil && status.File != "" {
		status.Problems = []string{"Its plugin runs `beckon`, which isn't on the PATH. Put it there."}
	}
	return status
}

// show is a line for the mod to put in the status line.
func show(text string) adapter.Output { return reply(object{"status": text}) }
