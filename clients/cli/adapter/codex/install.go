package codex

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/beckon/beckon/clients/cli/install"
	"github.com/beckon/beckon/clients/cli/settingsfile"
)

// Installer keeps Beckon's hooks in Codex's hooks.json. It only reads config.toml.
type Installer struct{}

func (Installer) Kind() string { return kind }
func (Installer) Name() string { return "Codex" }

func (Installer) Found(site install.Site) bool {
	return install.InUse("codex", filepath.Dir(userHooks(site)))
}

func (i Installer) Install(site install.Site) (file string, changed bool, err error) {
	if managed(site) {
		// A second set would run beside the administrator's.
		_, err := i.Uninstall(site)
		return managedHooks(), false, err
	}
	changed, err = site.Edit(kind, userHooks(site), wanted(site).Put)
	return userHooks(site), changed, err
}

func (Installer) Uninstall(site install.Site) ([]string, error) {
	return site.Undo(kind, userHooks(site), wanted(site).Remove)
}

func (Installer) Managed(site install.Site) (text, file string) {
	return wanted(site).JSON(), managedHooks()
}

func (Installer) Inspect(site install.Site) install.Status {
	path, repair := userHooks(site), "Run `beckon setup`."
	if managed(site) {
		path, repair = managedHooks(), "An administrator can renew them with `beckon setup --print-managed --agents codex`."
	}
	file, err := settingsfile.Open(path)
	if err != nil {
		return install.Unreadable(err)
	}
	status := wanted(site).Status(file, repair)
	if status.File == "" {
		return status
	}
	if !file.Strict() {
		status.Problems = append(status.Problems, path+" has a comment or a trailing comma, so Codex ignores all of it. Take that out.")
	}
	if problem := refusal(site, file); problem != "" {
		status.Problems = append(status.Problems, problem)
	}
	return status
}

// refusal says why Codex's settings keep it from running the hooks in the file, if they do.
func refusal(site install.Site, file *settingsfile.File) string {
	var config struct {
		Features struct{ Hooks *bool }
		Hooks    struct {
			State map[string]struct {
				TrustedHash string `toml:"trusted_hash"`
				Enabled     *bool
			}
		}
	}
	path := filepath.Join(codexHome(site.Home, site.Getenv), "config.toml")
	text, err := os.ReadFile(path)
	if err == nil {
		err = toml.Unmarshal([]byte(strings.TrimPrefix(string(text), "\uFEFF")), &config)
	}
	off := func(setting *bool) bool { return setting != nil && !*setting }
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return fmt.Sprintf("%s can't be read: %v.", path, err)
	case off(config.Features.Hooks):
		return fmt.Sprintf("`hooks = false` under [features] in %s stops every hook. Take it out.", path)
	case file.Path() == managedHooks():
		return ""
	case !install.InUse("codex", path):
		// The hooks were installed ahead of Codex, which asks for trust when it first starts.
		return ""
	}
	// A key is the file's path, which Codex may have resolved, then the event in snake case and the hook's place.
	allowed := map[string]bool{}
	resolved, _ := filepath.EvalSymlinks(filepath.Dir(path))
	for key, state := range config.Hooks.State {
		if dir, place, _ := strings.Cut(key, string(filepath.Separator)+"hooks.json:"); dir == resolved || dir == filepath.Dir(path) {
			allowed[strings.ReplaceAll(place, "_", "")] = state.TrustedHash != "" && !off(state.Enabled)
		}
	}
	for _, at := range wanted(site).Places(file) {
		if !allowed[strings.ToLower(at[1])+":"+at[2]+":"+at[4]] {
			return "Codex runs no hook until you trust it. Start `codex` and trust Beckon's hooks when it asks, or type /hooks there."
		}
	}
	return ""
}

func wanted(site install.Site) install.Hooks {
	hooks := install.Hooks{Kind: kind, Binary: site.Binary}
	add := func(seconds float64, status string, events ...string) {
		for _, event := range events {
			handler := install.Handler{Type: "command", Command: install.ShellCommand(site.Binary, kind), Timeout: seconds, StatusMessage: status}
			hooks.Wanted = append(hooks.Wanted, install.Hook{Event: event, Handler: handler})
		}
	}
	const pastAnyDeadline, brief, mostAllowedAtAnEnd = 65 * 60, 10, 3
	add(pastAnyDeadline, "Waiting for Beckon", "PermissionRequest", "PreToolUse")
	add(brief, "", "SessionStart", "UserPromptSubmit", "PostToolUse", "Stop", "SubagentStart", "SubagentStop")
	add(mostAllowedAtAnEnd, "", "Interrupt", "SessionEnd")
	return hooks
}

func codexHome(home string, getenv func(string) string) string {
	dir, _ := filepath.Abs(cmp.Or(getenv("CODEX_HOME"), filepath.Join(home, ".codex")))
	return dir
}

func userHooks(site install.Site) string {
	return filepath.Join(codexHome(site.Home, site.Getenv), "hooks.json")
}

// managedHooks is an administrator's file, whose hooks need no trust.
func managedHooks() string {
	if runtime.GOOS == "windows" {
		return `C:\ProgramData\OpenAI\Codex\hooks.json`
	}
	return "/etc/codex/hooks.json"
}

func managed(site install.Site) bool {
	file, err := settingsfile.Open(managedHooks())
	return err == nil && wanted(site).In(file)
}
