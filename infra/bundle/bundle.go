// Package bundle builds what a deployment runs and serves, with Go and npm alone.
package bundle

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/beckon/beckon/infra/plan"
)

// Bundle is a folder of built code.
type Bundle struct {
	Dir string
	// Functions is where the functions run, and Clients where the CLI can be installed.
	Functions Platform
	Clients   []Platform
}

// ForAWS describes a real deployment's bundle.
func ForAWS(dir string) Bundle {
	return Bundle{Dir: dir, Functions: Platform{"linux", "arm64"}, Clients: Platforms}
}

// ForEmulator describes the bundle for the emulator at an address.
func ForEmulator(endpoint string) Bundle {
	b := Bundle{Dir: filepath.Join(".build", "emulator"), Functions: Host, Clients: []Platform{Host}}
	if InContainers(endpoint) {
		b.Functions.OS = "linux"
	}
	return b
}

// InContainers reports whether an emulator is LocalStack, which runs functions in Docker
// and so goes by a name that works there too. MiniStack runs them as this machine's programs.
func InContainers(endpoint string) bool { return strings.Contains(endpoint, "localstack") }

// Function is the folder that becomes a function's zip.
func (b Bundle) Function(name string) string { return filepath.Join(b.Dir, "functions", name) }

// Downloads is the folder that fills the downloads bucket.
func (b Bundle) Downloads() string { return filepath.Join(b.Dir, "downloads") }

// Build fills the bundle from a checkout of Beckon.
func (b Bundle) Build(ctx context.Context, checkout string) error {
	for _, function := range plan.Functions {
		binary := filepath.Join(b.Function(function.Name), "bootstrap")
		if err := compile(ctx, checkout, "./functions/"+function.Name+"/cmd", binary, b.Functions, "lambda.norpc", ""); err != nil {
			return err
		}
	}
	if err := Release(ctx, checkout, b.Downloads(), b.Clients); err != nil {
		return err
	}
	if err := b.addApp(ctx, filepath.Join(checkout, "clients", "web")); err != nil {
		return err
	}
	return b.AddVoice(filepath.Join(checkout, ".build", "voice"))
}

// AddVoice adds what `make voice` left in a folder, if it has been run.
func (b Bundle) AddVoice(built string) error {
	downloads := filepath.Join(b.Downloads(), "voice")
	err := os.RemoveAll(downloads)
	if _, missing := os.Stat(filepath.Join(built, "app", "voice.json")); missing != nil {
		return err
	}
	return errors.Join(
		err,
		os.CopyFS(filepath.Join(b.Function(plan.Web), "app"), os.DirFS(filepath.Join(built, "app"))),
		os.CopyFS(downloads, os.DirFS(filepath.Join(built, "downloads", "voice"))),
	)
}

// addApp puts the web app beside its function, with the checksums that the installers quote.
func (b Bundle) addApp(ctx context.Context, source string) error {
	// Unlike npm ci, this follows the lock file without starting again when all is in place.
	if err := run(ctx, source, nil, "npm", "install", "--no-save", "--no-audit", "--no-fund"); err != nil {
		return err
	}
	if err := run(ctx, source, nil, "npm", "run", "--silent", "build"); err != nil {
		return err
	}
	checksums, err := os.ReadFile(filepath.Join(b.Downloads(), ChecksumsFile))
	if err != nil {
		return err
	}
	app := filepath.Join(b.Function(plan.Web), "app")
	return errors.Join(
		os.RemoveAll(app),
		os.CopyFS(app, os.DirFS(filepath.Join(source, "dist"))),
		writeFile(filepath.Join(app, "downloads", ChecksumsFile), checksums),
	)
}

// Sketch fills the bundle with placeholders, for work that needs the template and no code.
func (b Bundle) Sketch() error {
	err := writeFile(filepath.Join(b.Downloads(), ChecksumsFile), nil)
	for _, function := range plan.Functions {
		err = errors.Join(err, writeFile(filepath.Join(b.Function(function.Name), "bootstrap"), nil))
	}
	return err
}

// compile gives the same bytes for the same source and Go version, on any machine.
func compile(ctx context.Context, checkout, pkg, binary string, target Platform, tags, ldflags string) error {
	binary, err := filepath.Abs(binary)
	if err != nil {
		return err
	}
	env := []string{"CGO_ENABLED=0", "GOOS=" + target.OS, "GOARCH=" + target.Arch, "GOAMD64=v1", "GOARM64=v8.0"}
	return run(ctx, checkout, env, "go", "build", "-trimpath", "-buildvcs=false", "-tags", tags, "-ldflags", "-s -w "+ldflags, "-o", binary, pkg)
}

func run(ctx context.Context, dir string, env []string, name string, args ...string) error {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return nil
}

//nolint:gosec // Lambda runs a function as another user, who must be able to read its files.
func writeFile(path string, content []byte) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, 0o644))
}
