package claudecode_test

import (
	"encoding/json"
	"flag"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/adapter/claudecode"
	"github.com/beckon/beckon/clients/cli/install"
)

var updatePlugin = flag.Bool("update-plugin", false, "rewrite the plugin's hooks.json")

func TestThePluginHasTheHooksThatSetupInstalls(t *testing.T) {
	const path = "../../../claude-code-plugin/hooks/hooks.json"
	if *updatePlugin {
		if err := os.WriteFile(path, claudecode.PluginHooks(), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var got, want any
	text, _ := os.ReadFile(path)
	if json.Unmarshal(text, &got) != nil || json.Unmarshal(claudecode.PluginHooks(), &want) != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s is out of date: run this package's tests with -update-plugin, then format the file", path)
	}
}

func TestThePluginsHooksGiveWayToThoseOfSetup(t *testing.T) {
	dir := t.TempDir()
	getenv := func(name string) string { return map[string]string{"CLAUDE_CONFIG_DIR": dir}[name] }
	heard := func(args ...string) bool {
		e, err := claudecode.Adapter{}.Parse([]byte(`{"hook_event_name":"Stop","session_id":"s"}`), args, getenv)
		return err == nil && e.Type == adapter.Finished
	}
	if !heard("--plugin") {
		t.Error("the plugin alone isn't heard")
	}
	if _, _, err := (claudecode.Adapter{}).Install(install.Site{Home: dir, Dir: t.TempDir(), Binary: "/opt/beckon", Getenv: getenv}); err != nil {
		t.Fatal(err)
	}
	if heard("--plugin") || !heard() {
		t.Errorf("with both: the plugin is heard %t, and the settings %t", heard("--plugin"), heard())
	}
}

func TestAnEnabledPluginCountsAsHooksButNeedsBeckonOnThePath(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	if err := os.WriteFile(dir+"/settings.json", []byte(`{"enabledPlugins": {"beckon@acme": true}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	status := claudecode.Adapter{}.Inspect(install.Site{Getenv: func(string) string { return dir }})
	if status.File == "" || len(status.Problems) != 1 || !strings.Contains(status.Problems[0], "PATH") {
		t.Errorf("%+v", status)
	}
}
