//go:build slow

package release_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/beckon/beckon/infra/bundle"
	"github.com/beckon/beckon/localstack/stacktest"
)

const (
	checkout = "../.."
	module   = "github.com/beckon/beckon"
)

func run(t *testing.T, env []string, name string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	var stderr bytes.Buffer
	cmd.Env, cmd.Stderr = env, &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, output, &stderr)
	}
	return strings.TrimSpace(string(output))
}

func release(t *testing.T, source, dir string, platforms ...bundle.Platform) (checksums string) {
	if err := bundle.Release(t.Context(), source, dir, platforms); err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(filepath.Join(dir, bundle.ChecksumsFile))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTwoClonesGiveTheSameSixArchives(t *testing.T) {
	var sums [2]string
	for i := range sums {
		clone := t.TempDir()
		run(t, nil, "git", "clone", "--quiet", checkout, clone)
		sums[i] = release(t, clone, t.TempDir(), bundle.Platforms...)
	}
	if sums[0] != sums[1] || strings.Count(sums[0], "\n") != 6 {
		t.Errorf("first:\n%s\nsecond:\n%s", sums[0], sums[1])
	}
}

func TestTheCLIFromTheDeploymentsArchiveDoesItsJob(t *testing.T) {
	web := t.TempDir()
	release(t, checkout, filepath.Join(web, "downloads"), bundle.Host)
	c := newComputer(t, newWorkspace(t, stacktest.WithWeb(os.DirFS(web))))
	run(t, c.env, "sh", "-c", "curl -fsSL "+c.URL+"/install.sh | sh")
	if commit := run(t, nil, "git", "describe", "--tags", "--always", "--abbrev=12"); !strings.Contains(run(t, c.env, c.program, "version"), commit) {
		t.Errorf("beckon version doesn't name %s", commit)
	}
	c.doTheJob()
	c.saveRecording()
}

func TestTheCLIFromGoInstallDoesItsJob(t *testing.T) {
	c := newComputer(t, newWorkspace(t))
	commit := run(t, nil, "git", "rev-parse", "--short=12", "HEAD")
	// Beckon comes from this repository by its public name, and its dependencies from the module cache.
	run(t, append(os.Environ(),
		"GOBIN="+filepath.Dir(c.program), "GOMODCACHE="+t.TempDir(), "GOFLAGS=-modcacherw -trimpath", "CGO_ENABLED=0",
		"GOPRIVATE="+module, "GONOPROXY="+module, "GOSUMDB=off", "GOPROXY=file://"+run(t, nil, "go", "env", "GOMODCACHE")+"/cache/download",
		"GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1", "GIT_CONFIG_VALUE_0=https://"+module,
		"GIT_CONFIG_KEY_0=url.file://"+run(t, nil, "git", "rev-parse", "--show-toplevel")+".insteadOf",
	), "go", "install", module+"/clients/cli/beckon@"+commit)
	if version := run(t, c.env, c.program, "version"); !strings.Contains(version, commit) && !strings.Contains(version, run(t, nil, "git", "describe", "--tags", "--always")) {
		t.Errorf("beckon version says %q", version)
	}
	c.doTheJob()
}
