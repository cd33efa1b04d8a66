package claudecode

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/beckon/beckon/clients/cli/install"
	"github.com/beckon/beckon/clients/cli/settingsfile"
)

// Installer keeps Beckon's hooks in Claude Code's user settings.
type Installer struct{}

func (Installer) Kind() string { return kind }
func (Installer) Name() string { return "Claude Code" }

func (Installer) Found(site install.Site) bool {
	return install.InUse("claude", filepath.Dir(userSettings(site)))
}

func (Installer) Install(site install.Site) (file string, changed bool, err error) {
	if managed := readManaged(site); managed.hooksFile != "" {
		// A second set would run beside the administrator's.
		_, err := site.Undo(kind, userSettings(site), wanted(site).Remove)
		return managed.hooksFile, false, err
	}
	changed, err = site.Edit(kind, userSettings(site), wanted(site).Put)
	return userSettings(site), changed, err
}

func (Installer) Uninstall(site install.Site) ([]string, error) {
	return site.Undo(kind, userSettings(site), wanted(site).Remove)
}

func (Installer) Managed(site install.Site) (text, file string) {
	return wanted(site).JSON(), filepath.Join(managedDir(), "managed-settings.d", "beckon.json")
}

func (Installer) Inspect(site install.Site) install.Status {
	managed := readManaged(site)
	path := cmp.Or(managed.hooksFile, userSettings(site))
	file, err := settingsfile.Open(path)
	if err != nil {
		return install.Unreadable(err)
	}
	repair, disabledIn := "Run `beckon setup`.", managed.disabledIn
	if managed.hooksFile != "" {
		repair = "An administrator can renew them with `beckon setup --print-managed`."
	} else {
		disabledIn = cmp.Or(disabledIn, lastToSet("disableAllHooks", personalSettings(site)))
	}
	status := wanted(site).Status(file, repair)
	if status.File == "" {
		if status = pluginStatus(file, path); status.File == "" {
			return status
		}
	}
	if !file.Strict() {
		status.Problems = append(status.Problems, path+" has a comment or a trailing comma, so Claude Code ignores all of it. Take that out.")
	}
	if disabledIn != "" {
		status.Problems = append(status.Problems, fmt.Sprintf(`"disableAllHooks" in %s stops every hook. Take it out.`, disabledIn))
	}
	if managed.hooksFile == "" && managed.exclusiveIn != "" {
		status.Problems = append(status.Problems, fmt.Sprintf(
			`"allowManagedHooksOnly" in %s stops your own hooks. Ask an administrator to add those of `+"`beckon setup --print-managed`.", managed.exclusiveIn))
	}
	return status
}

func userSettings(site install.Site) string {
	dir, _ := filepath.Abs(cmp.Or(site.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(site.Home, ".claude")))
	return filepath.Join(dir, "settings.json")
}

// personalSettings are the files that apply in the working folder, weakest first.
func personalSettings(site install.Site) []string {
	project, _ := filepath.Abs(".claude")
	return []string{userSettings(site), filepath.Join(project, "settings.json"), filepath.Join(project, "settings.local.json")}
}

// lastToSet returns the file that has the last word on a switch, if that word is true.
func lastToSet(name string, paths []string) (found string) {
	for _, path := range paths {
		var on bool
		if file, err := settingsfile.Open(path); err == nil && file.Decode(settingsfile.Path{name}, &on) {
			if found = ""; on {
				found = path
			}
		}
	}
	return found
}

// linkedManagedDir moves the managed settings, for a build that sets it with the linker's -X.
var linkedManagedDir string

func managedDir() string {
	return cmp.Or(linkedManagedDir, map[string]string{
		"darwin":  "/Library/Application Support/ClaudeCode",
		"windows": `C:\Program Files\ClaudeCode`,
	}[runtime.GOOS], "/etc/claude-code")
}

// managedSettings says in which of an administrator's files each thing was found.
type managedSettings struct{ hooksFile, disabledIn, exclusiveIn string }

func readManaged(site install.Site) managedSettings {
	paths := []string{filepath.Join(managedDir(), "managed-settings.json")}
	dropIns := filepath.Join(managedDir(), "managed-settings.d")
	entries, _ := os.ReadDir(dropIns) // Most computers have none.
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".json") && !strings.HasPrefix(name, ".") {
			paths = append(paths, filepath.Join(dropIns, name))
		}
	}
	managed := managedSettings{disabledIn: lastToSet("disableAllHooks", paths), exclusiveIn: lastToSet("allowManagedHooksOnly", paths)}
	for _, path := range paths {
		if file, err := settingsfile.Open(path); err == nil && wanted(site).In(file) {
			managed.hooksFile = path
		}
	}
	return managed
}
