package command_test

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const ownSettings = `{
    "hooks": {
        "Stop": [{"hooks": [{"type": "command", "command": "say done"}]}]
    },
    "model": "opus"
}
`

func (c *computer) wantFiles(want map[string]string) {
	c.t.Helper()
	if got := c.files(); !maps.Equal(got, want) {
		c.t.Errorf("the home holds\n%q\nwant\n%q", got, want)
	}
}

func TestSetupKeepsOtherHooksAndALinkAndUninstallUndoesIt(t *testing.T) {
	w, c := newTeam(t), newComputer(t)
	c.write("dot files/claude.json", ownSettings)
	must(t, os.Mkdir(filepath.Join(c.home, ".claude"), 0o755))
	must(t, os.Symlink("../dot files/claude.json", filepath.Join(c.home, settingsFile)))
	before := c.files()

	key := w.key("report").String("secret")
	setup := []string{"setup", "--server", w.URL + "/", "--key", key, "--remote", "Team", "--detail", "full"}
	if out := c.run(setup...).succeeds("hooks installed", "Connected to Acme as maya@example.com"); strings.Contains(out, key) {
		t.Error("it printed the key")
	}
	after := c.files()
	wantIn(t, after["dot files/claude.json"], "say done", `"command": "`+binary+`"`, "PermissionRequest")
	wantIn(t, after[configFile], "BECKON_SERVER="+w.URL+"\n", "BECKON_KEY="+key, "BECKON_REMOTE=team", "BECKON_DETAIL=full")
	wantIn(t, w.get("/computers").String("items.0.remote"), "team")

	c.run(setup...).succeeds("No change", "already")
	c.wantFiles(after)

	c.run("uninstall").succeeds("hooks removed", "/settings/keys")
	c.wantFiles(before)
	wantIn(t, w.get("/computers").String("items.0.remote"), "off")
	c.run("uninstall").succeeds()
	c.wantFiles(before)
}

func TestSetupRefusesBadInputAndChangesNothing(t *testing.T) {
	w, c := newTeam(t), newComputer(t)
	other := httptest.NewServer(http.NotFoundHandler())
	defer other.Close()
	revoked, good := w.key("report"), w.key("report").String("secret")
	w.owner.Delete(w.path + "/keys/" + revoked.String("id")).Want(204)
	for cause, args := range map[string][]string{
		"actions key":         {"--key", w.key("actions").String("secret")},
		"admin key":           {"--key", w.key("admin").String("secret")},
		"revoked":             {"--key", revoked.String("secret")},
		"not a whole key":     {"--key", good[:12]},
		"not off, own or":     {"--key", good, "--remote", "yes"},
		"not summary or full": {"--key", good, "--detail", ""},
		"not one of claude":   {"--key", good, "--agents", "clod"},
		"unencrypted":         {"--key", good, "--server", "http://beckon.invalid"},
		"not Beckon's":        {"--key", good, "--server", other.URL},
	} {
		c.run(append([]string{"setup", "--server", w.URL, "--agents", "claude-code"}, args...)...).fails(cause)
		c.wantFiles(map[string]string{})
	}
}

func TestSetupWithoutTheServerWarnsButNeverReplacesAWorkingKey(t *testing.T) {
	w, dead := newTeam(t), deadServer(t)
	key := w.key("report").String("secret")
	fresh := newComputer(t)
	fresh.run("setup", "--server", dead, "--key", w.key("actions").String("secret")).fails("actions key")
	fresh.start(key+"\n", binary, "setup", "--server", dead, "--key", "-", "--agents", "claude-code").succeeds("NOT connected", "can't be reached")
	wantIn(t, fresh.files()[configFile], key)
	fresh.run("remote", "own").succeeds("wasn't told")
	fresh.run("remote").succeeds("own")

	working := w.connectedComputer(t)
	before := working.files()
	working.run("setup", "--server", dead, "--key", key).fails("Nothing was changed")
	working.wantFiles(before)
}

func TestSettingsThatCannotBeParsedAreLeftAlone(t *testing.T) {
	t.Parallel()
	c := newComputer(t)
	c.write(settingsFile, "{\n  \"model\": opus\n}")
	before := c.files()
	c.run("setup", "--hooks-only").fails("NOT installed", "line 2")
	c.wantFiles(before)
}

func TestUninstallFindsHooksInAnotherConfigFolder(t *testing.T) {
	t.Parallel()
	c := newComputer(t)
	usual := c.env
	c.env = append(c.env, "CLAUDE_CONFIG_DIR="+filepath.Join(c.home, "work"))
	c.run("setup", "--agents", "claude-code").succeeds()
	wantIn(t, c.files()["work/settings.json"], "PermissionRequest")
	c.env = usual
	c.run("uninstall").succeeds()
	c.wantFiles(map[string]string{})
}

func TestUninstallEndsARunningAgentAndReleasesItsHook(t *testing.T) {
	w := newTeam(t)
	c := w.connectedComputer(t)
	c.env = append(c.env, fmt.Sprint("CLAUDE_PID=", os.Getpid()), "CLAUDE_CODE_SESSION_ATTENDED=1")
	const asks = `{"session_id": "s", "hook_event_name": "PermissionRequest", "cwd": "/", "tool_name": "Bash", "tool_input": {"command": "ls"}}`
	hook := c.start(asks, binary, "hook", "claude-code")
	w.openRequest(t)
	c.run("uninstall").succeeds()
	if out := hook.succeeds(); out != "" {
		t.Errorf("the hook printed %s", out)
	}
	w.wantNoAgents(t)
}

func TestHooksRunALinkedBinaryByItsLinkAndFollowItWhenItMoves(t *testing.T) {
	w := newTeam(t)
	c := w.connectedComputer(t)
	installed := c.files()[settingsFile]
	c.binary = filepath.Join(c.home, "beckon")
	must(t, os.Symlink(binary, c.binary))
	c.run("setup", "--hooks-only").succeeds()
	must(t, os.Remove(c.binary))
	if got := c.files()[settingsFile]; got != strings.ReplaceAll(installed, binary, c.binary) {
		t.Errorf("got %s", got)
	}
	c.binary = binary
	c.run("doctor").fails("is gone")
	c.run("setup", "--hooks-only").succeeds()
	c.run("doctor").succeeds()
}

func TestRemoteReachesTheServerAtOnceAndKeepsAnEnvironmentSetUp(t *testing.T) {
	w, c := newTeam(t), newComputer(t)
	c.run("remote", "own").fails("beckon setup")
	bare := c.env
	c.env = append(c.env, "BECKON_SERVER="+w.URL, "BECKON_KEY="+w.key("report").String("secret"), "BECKON_REMOTE=own", "BECKON_COMPUTER=my box")
	c.run("setup", "--agents", "claude-code").succeeds("Connected")
	c.run("setup").succeeds("no file is written")
	if _, written := c.files()[configFile]; written {
		t.Fatal("set-up wrote a file, which overrides the environment")
	}
	c.run("remote", "TEAM").succeeds("copied")
	c.env = bare
	c.run("doctor").succeeds("you and your team can answer (remote team)")
	if computers := w.get("/computers"); len(computers.Items()) != 1 || computers.String("items.0.remote") != "team" {
		t.Errorf("got %s", computers.Body)
	}
}

func TestAFleetsFilesNameTheServerCapTheSettingsAndSupplyTheHooks(t *testing.T) {
	w, c := newTeam(t), newComputer(t)
	managed, err := c.command(binary, "setup", "--print-managed").Output()
	must(t, err)
	c.wantFiles(map[string]string{})
	c.write("managed/managed-settings.d/beckon.json", string(managed))
	c.write("managed/managed-settings.json", `{"allowManagedHooksOnly": true}`)
	c.write("system.env", "BECKON_SERVER="+w.URL+"\nBECKON_REMOTE=own\n")

	key := w.key("report").String("secret")
	c.run("setup", "--server", deadServer(t), "--key", key).fails("system.env sets this computer's server")
	c.run("setup", "--key", key, "--remote", "team", "--agents", "claude-code").succeeds("own here, not team", "already in managed")
	if _, doubled := c.files()[settingsFile]; doubled {
		t.Error("it installed a second set of hooks")
	}
	wantIn(t, w.get("/computers").String("items.0.remote"), "own")
	c.run("doctor").succeeds()
}

func TestVersionIsTheBuilds(t *testing.T) { newComputer(t).run("version").succeeds("beckon v1.2.3 ") }
