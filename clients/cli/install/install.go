// Package install puts Beckon's hooks into agents' settings, checks them, and takes them out again.
package install

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// Agent is the installing half of an adapter.
type Agent interface {
	// Kind is its name in `beckon hook NAME` and on the server, and Name is what people call it.
	Kind() string
	Name() string
	// Found reports whether the agent seems to be in use on this computer.
	Found(Site) bool
	// Install changes nothing when run again, and nothing when it fails.
	Install(Site) (file string, changed bool, err error)
	// Uninstall returns the files that it changed.
	Uninstall(Site) (files []string, err error)
	Inspect(Site) Status
	// Managed returns the hooks as an administrator deploys them, and where they go.
	Managed(Site) (text, file string)
}

// Status is how an agent's hooks stand.
type Status struct {
	// File holds the hooks. It is empty if they aren't installed.
	File string
	// Problems each say why hooks wouldn't run, and what to do.
	Problems []string
}

// Unreadable is the status of a settings file that can't be opened or parsed.
func Unreadable(err error) Status {
	return Status{Problems: []string{fmt.Sprintf("%v. Correct it, then run `beckon setup`.", err)}}
}

// InUse counts an agent's folder as well as its program, since desktop apps and editors' extensions put nothing on the PATH.
func InUse(program, folder string) bool {
	_, notOnPath := exec.LookPath(program)
	_, noFolder := os.Stat(folder)
	return notOnPath == nil || noFolder == nil
}

// Site is the computer that is being set up.
type Site struct {
	Home string
	// Dir is Beckon's own folder.
	Dir string
	// Binary is the absolute path that hooks run.
	Binary string
	Getenv func(string) string
}

// Binary returns the path that this program was started by. A link in it is not followed,
// because package managers point a lasting link at a folder that goes with the next upgrade.
func Binary() (string, error) {
	resolved, err := os.Executable()
	if err != nil {
		return "", err
	}
	started, _ := exec.LookPath(os.Args[0]) // Without it, the resolved path serves.
	started, _ = filepath.Abs(started)
	a, errA := os.Stat(started)
	b, errB := os.Stat(resolved)
	if errA == nil && errB == nil && os.SameFile(a, b) {
		return started, nil
	}
	return resolved, nil
}
