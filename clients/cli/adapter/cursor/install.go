package cursor

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/beckon/beckon/clients/cli/install"
	"github.com/beckon/beckon/clients/cli/settingsfile"
)

// events has no hook that decides on a call, so none can change what Cursor may do.
var events = []string{"sessionStart", "beforeSubmitPrompt", "postToolUse", "stop", "sessionEnd"}

// Installer keeps Beckon's hooks in Cursor's hooks.json: {"version": 1, "hooks": {EVENT: [{"command"}]}}.
type Installer struct{}

type handler struct {
	Command string `json:"command"`
}

func (Installer) Kind() string { return kind }
func (Installer) Name() string { return "Cursor" }

func (Installer) Found(site install.Site) bool {
	_, err := os.Stat(filepath.Dir(userHooks(site)))
	return err == nil
}

func (i Installer) Install(site install.Site) (file string, changed bool, err error) {
	if hooksFile(site) != userHooks(site) {
		// A second set would run beside the administrator's.
		_, err := i.Uninstall(site)
		return managedHooks(), false, err
	}
	changed, err = site.Edit(kind, userHooks(site), func(file *settingsfile.File) error { return put(site, file) })
	return userHooks(site), changed, err
}

func put(site install.Site, file *settingsfile.File) (err error) {
	if len(file.Children(nil)) == 0 {
		err = file.Add(nil, "version", 1)
	}
	for _, event := range events {
		switch found := find(site, file, event); {
		case err != nil:
		case len(found) == 0:
			err = file.Append(settingsfile.Path{"hooks", event}, wanted(site))
		case found[0].binary != site.Binary:
			err = file.Replace(found[0].at.In("command"), wanted(site).Command)
		}
	}
	return err
}

func (Installer) Uninstall(site install.Site) ([]string, error) {
	return site.Undo(kind, userHooks(site), func(file *settingsfile.File) error {
		for _, hook := range slices.Backward(find(site, file, events...)) {
			if err := file.Remove(hook.at); err != nil {
				return err
			}
		}
		_, wasEmpty := file.Receipt.Empty[""]
		if left := file.Children(nil); len(left) == 1 && left[0][0] == "version" && (wasEmpty || file.Receipt.NoFile || file.Receipt.Blank != nil) {
			return file.Remove(left[0])
		}
		return nil
	})
}

func (Installer) Inspect(site install.Site) (status install.Status) {
	file, err := settingsfile.Open(hooksFile(site))
	if err != nil {
		return install.Unreadable(err)
	}
	if len(find(site, file, events...)) == 0 {
		return status
	}
	status.File = file.Path()
	for _, event := range events {
		if !slices.ContainsFunc(find(site, file, event), placed.runs) {
			status.Problems = []string{fmt.Sprintf("%s has no hook for %s that can be run. Run `beckon setup`.", status.File, event)}
		}
	}
	return status
}

func (Installer) Managed(site install.Site) (text, file string) {
	hooks := map[string][]handler{}
	for _, event := range events {
		hooks[event] = []handler{wanted(site)}
	}
	encoded, _ := json.MarshalIndent(map[string]any{"version": 1, "hooks": hooks}, "", "  ") // These types always encode.
	return string(encoded), managedHooks()
}

func wanted(site install.Site) handler { return handler{install.ShellCommand(site.Binary, kind)} }

// placed is one of Beckon's hooks in a file.
type placed struct {
	at     settingsfile.Path
	binary string
}

func (p placed) runs() bool {
	_, err := exec.LookPath(p.binary)
	return err == nil
}

func find(site install.Site, file *settingsfile.File, events ...string) (found []placed) {
	for _, event := range events {
		for _, at := range file.Children(settingsfile.Path{"hooks", event}) {
			var h handler
			file.Decode(at, &h)
			if binary, ours := (install.Hooks{Kind: kind, Binary: site.Binary}).Runs(h.Command); ours {
				found = append(found, placed{at, binary})
			}
		}
	}
	return found
}

func userHooks(site install.Site) string { return filepath.Join(site.Home, ".cursor", "hooks.json") }

func managedHooks() string {
	return cmp.Or(map[string]string{
		"darwin":  "/Library/Application Support/Cursor/hooks.json",
		"windows": `C:\ProgramData\Cursor\hooks.json`,
	}[runtime.GOOS], "/etc/cursor/hooks.json")
}

// hooksFile is the administrator's if that has Beckon's hooks.
func hooksFile(site install.Site) string {
	if file, err := settingsfile.Open(managedHooks()); err == nil && len(find(site, file, events...)) > 0 {
		return managedHooks()
	}
	return userHooks(site)
}
