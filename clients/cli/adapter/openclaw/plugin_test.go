//go:build unix

package openclaw

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/beckon/beckon/clients/cli/install"
)

const standInForBeckon = `#!/bin/sh
case "$1 $(cat remote) $(cat)" in
remote*) cat remote; touch read ;;
'hook own '*'"approval"'*) echo '{"decision":"deny"}' ;;
esac
`

func TestThePluginIsAPlaceToAskOnlyWhileTheComputerTakesAnswers(t *testing.T) {
	gateway, err := os.ReadFile("testdata/gateway.mjs")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.MkdirAll(filepath.Join(dir, "node_modules/openclaw"), 0o700); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"beckon":                             standInForBeckon,
		"plugin.mjs":                         install.Site{Binary: filepath.Join(dir, "beckon")}.Script(source),
		"main.mjs":                           `import { run } from "openclaw"; import plugin from "./plugin.mjs"; await run(plugin);`,
		"node_modules/openclaw/gateway.mjs":  string(gateway),
		"node_modules/openclaw/package.json": `{"exports": {".": "./gateway.mjs", "./plugin-sdk/gateway-runtime": "./gateway.mjs"}}`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	node := exec.CommandContext(ctx, "node", "main.mjs")
	node.Dir, node.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir}
	out, err := node.CombinedOutput()
	const want = "own connects own deny off leaves team connects off leaves own connects own leaves"
	if got := strings.Join(strings.Fields(string(out)), " "); err != nil || got != want {
		t.Errorf("it went %q, %v; want %q", got, err, want)
	}
}
