package command_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/beckon/beckon/localstack/stacktest"
)

const recipes = "../../cloud"

// downloads is what a deployment's installer serves.
func downloads(t *testing.T) fs.FS {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	files := tar.NewWriter(zipped)
	// A launcher for the binary saves compressing it.
	program := fmt.Appendf(nil, "#!/bin/sh\nexec '%s' \"$@\"\n", binary)
	must(t, files.AddFS(fstest.MapFS{"beckon": {Data: program, Mode: 0o755}}))
	must(t, files.Close())
	must(t, zipped.Close())
	name := fmt.Sprintf("beckon_%s_%s.tar.gz", runtime.GOOS, runtime.GOARCH)
	return fstest.MapFS{
		"downloads/" + name:       {Data: archive.Bytes()},
		"downloads/checksums.txt": {Data: fmt.Appendf(nil, "%x  %s\n", sha256.Sum256(archive.Bytes()), name)},
	}
}

// startCommands returns what each recipe has its platform run in a new box.
func startCommands(t *testing.T) (commands []string) {
	for _, platform := range []string{"devcontainer", "codespaces"} {
		text, err := os.ReadFile(filepath.Join(recipes, platform, "devcontainer.json"))
		must(t, err)
		var recipe struct{ PostCreateCommand string }
		must(t, json.Unmarshal(text, &recipe))
		commands = append(commands, recipe.PostCreateCommand)
	}
	text, err := os.ReadFile(filepath.Join(recipes, "coder", "beckon.tf"))
	must(t, err)
	return append(commands, string(regexp.MustCompile(`(?s)<<-EOT(.*)EOT`).FindSubmatch(text)[1]))
}

func TestAnIssuedKeyConnectsRebuiltBoxesAsOneComputer(t *testing.T) {
	w := newTeam(t, stacktest.WithWeb(downloads(t)))
	script, err := filepath.Abs(filepath.Join(recipes, "issue-key.sh"))
	must(t, err)
	shared := []string{"PATH=" + os.Getenv("PATH"), "BECKON_SERVER=" + w.URL}
	admin := newComputer(t)
	admin.env = append(admin.env, append(shared, "BECKON_ADMIN_KEY="+w.key("admin").String("secret"))...)
	admin.start("", script, "noor@example.com").succeeds("Invited noor@example.com", "bk_")
	key := admin.start("", script, "Noor@Example.com", `Her "boxes"`).succeeds()
	admin.start("", script, "not an address").fails("issue-key: email")

	for _, command := range startCommands(t) {
		box := newComputer(t)
		box.env = append(box.env, append(shared, "BECKON_KEY="+key, "BECKON_REMOTE=own", "BECKON_COMPUTER=box-1")...)
		box.start("", "/bin/sh", "-c", command).succeeds("hooks installed", "Connected to Acme as noor@example.com")
		for name, text := range box.files() {
			if strings.Contains(text, key) || name == configFile {
				t.Errorf("the box keeps settings in %s", name)
			}
		}
	}
	if computers := w.get("/computers"); len(computers.Items()) != 1 || computers.String("items.0.remote") != "own" {
		t.Errorf("got %s", computers.Body)
	}
}
