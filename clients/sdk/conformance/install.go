// Package conformance holds every SDK to one list of cases, testdata/cases.json.
//
// Each SDK is installed from its package in an empty folder, beside its example and a driver:
// a small program that reads orders as lines of JSON, calls the SDK, and prints what came of each.
package conformance

import (
	"archive/zip"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"
)

const module = "github.com/beckon/beckon"

// Installed is an SDK as its user has it.
type Installed struct {
	Dir             string
	Driver, Example []string
}

// SDK names one, and how to install it from the checkout at root.
type SDK struct {
	Name    string
	install func(t testing.TB, root, dir string) Installed
}

// SDKs lists them all.
func SDKs() []SDK {
	return []SDK{{"Go", installGo}, {"TypeScript", installTypeScript}, {"Python", installPython}}
}

// Install puts the SDK in a folder that goes when the test ends. `make sdks` builds the packages.
func (s SDK) Install(t testing.TB) Installed {
	return s.install(t, filepath.Dir(run(t, ".", nil, "go", "env", "GOMOD")), t.TempDir())
}

func installTypeScript(t testing.TB, root, dir string) Installed {
	copyIn(t, root, dir, "conformance/drivers/driver.mjs", "typescript/examples/deploy.mjs", "typescript/examples/can-use-tool.mjs")
	run(t, dir, nil, "npm", "install", "--prefix", ".", "--prefer-offline", "--no-audit", "--no-fund", built(t, root, "*.tgz"))
	return Installed{dir, []string{"node", "driver.mjs"}, []string{"node", "deploy.mjs"}}
}

func installPython(t testing.TB, root, dir string) Installed {
	copyIn(t, root, dir, "conformance/drivers/driver.py", "python/examples/deploy.py")
	python, tools := filepath.Join(dir, "venv/bin/python"), filepath.Join(root, ".tools/build/bin/python")
	run(t, dir, nil, tools, "-m", "venv", "--without-pip", "venv")
	if uv, err := exec.LookPath("uv"); err == nil {
		run(t, dir, nil, uv, "pip", "install", "--python", python, built(t, root, "*.whl"))
	} else {
		run(t, dir, nil, tools, "-m", "pip", "--python", python, "install", "--no-compile", built(t, root, "*.whl"))
	}
	return Installed{dir, []string{python, "driver.py"}, []string{python, "deploy.py"}}
}

// installGo serves the module from a folder, as a proxy would, with only the packages that the SDK may need.
func installGo(t testing.TB, root, dir string) Installed {
	const version = "v0.0.1"
	served := filepath.Join(dir, "proxy", module, "@v", version)
	write(t, served+".mod", read(t, filepath.Join(root, "go.mod")))
	write(t, served+".info", `{"Version":"`+version+`"}`)
	file, err := os.Create(served + ".zip")
	must(t, err)
	archive := zip.NewWriter(file)
	for _, pattern := range []string{"go.mod", "clients/sdk/go/*.go", "shared/beckon/*.go", "shared/protocol/*.go"} {
		names, err := fs.Glob(os.DirFS(root), pattern)
		must(t, err)
		for _, name := range names {
			entry, err := archive.Create(module + "@" + version + "/" + name)
			must(t, err)
			_, err = entry.Write([]byte(read(t, filepath.Join(root, name))))
			must(t, err)
		}
	}
	must(t, archive.Close())
	must(t, file.Close())

	app, language := filepath.Join(dir, "app"), run(t, root, nil, "go", "list", "-m", "-f", "{{.GoVersion}}")
	copyIn(t, root, filepath.Join(app, "driver"), "conformance/drivers/go/main.go")
	copyIn(t, root, filepath.Join(app, "deploy"), "go/examples/deploy/main.go")
	write(t, filepath.Join(app, "go.mod"), "module example.com/app\n\ngo "+language+"\n\nrequire "+module+" "+version+"\n")
	write(t, filepath.Join(app, "go.sum"), read(t, filepath.Join(root, "go.sum")))
	settings := strings.Split(run(t, root, nil, "go", "env", "GOMODCACHE", "GOROOT", "GOPROXY"), "\n")
	run(t, app, []string{
		"GOPROXY=file://" + filepath.Join(dir, "proxy") + ",file://" + filepath.Join(settings[0], "cache/download") + "," + settings[2],
		"GOMODCACHE=" + filepath.Join(dir, "modules"), "GOSUMDB=off", "GOWORK=off", "GOTOOLCHAIN=local",
	}, filepath.Join(settings[1], "bin/go"), "build", "-mod=mod", "-modcacherw", "-trimpath", "-o", dir, "./...")
	return Installed{dir, []string{filepath.Join(dir, "driver")}, []string{filepath.Join(dir, "deploy")}}
}

func built(t testing.TB, root, pattern string) string {
	found, _ := filepath.Glob(filepath.Join(root, ".build/sdks", pattern))
	if len(found) != 1 {
		t.Fatalf("there is no %s in .build/sdks: run `make sdks`", pattern)
	}
	return found[0]
}

func copyIn(t testing.TB, root, dir string, names ...string) {
	for _, name := range names {
		write(t, filepath.Join(dir, path.Base(name)), read(t, filepath.Join(root, "clients/sdk", name)))
	}
}

func read(t testing.TB, name string) string {
	text, err := os.ReadFile(name)
	must(t, err)
	return string(text)
}

func write(t testing.TB, name, text string) {
	must(t, os.MkdirAll(filepath.Dir(name), 0o700))
	must(t, os.WriteFile(name, []byte(text), 0o600))
}

func run(t testing.TB, dir string, env []string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	var complaints strings.Builder
	cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), env...), &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%q: %v\n%s%s", args, err, out, &complaints)
	}
	return strings.TrimSpace(string(out))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
