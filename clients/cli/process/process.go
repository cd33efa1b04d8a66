// Package process tells whether an agent's process still runs, and starts one that outlives its parent.
package process

import (
	"os"
	"os/exec"
	"slices"
	"strings"
)

// ID names a process. Its start time tells it from a later one with the same number.
type ID struct {
	PID   int   `json:"pid"`
	Start int64 `json:"start,omitempty"`
}

// facts is what the system knows of a running process.
type facts struct {
	parent int
	start  int64
	name   string
}

// Find returns the process with this number, running or not.
func Find(pid int) ID {
	found, _ := inspect(pid)
	return ID{PID: pid, Start: found.start}
}

// Running reports whether the process is still there.
func (id ID) Running() bool {
	found, ok := inspect(id.PID)
	return ok && found.start == id.Start
}

// goBetweens only start another program and wait for it.
var goBetweens = []string{
	"sh", "bash", "dash", "ash", "zsh", "ksh", "fish", "busybox", "cmd", "powershell", "pwsh",
	"env", "time", "timeout", "nice", "sudo", "xargs",
}

// Caller returns the nearest ancestor that isn't a shell or the like.
func Caller() ID {
	pid := os.Getppid()
	for {
		found, ok := inspect(pid)
		name := strings.TrimSuffix(strings.ToLower(found.name), ".exe")
		if !ok || found.parent <= 1 || !slices.Contains(goBetweens, name) {
			return ID{PID: pid, Start: found.start}
		}
		pid = found.parent
	}
}

// Detach starts this program again in the background. It shares no terminal or pipe with
// this process, since an agent waits for its hook's output to close.
func Detach(dir string, args ...string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	command := exec.Command(self, args...)
	command.Dir, command.SysProcAttr = dir, detached()
	if err := command.Start(); err != nil {
		return err
	}
	// A caller that stays for hours would otherwise keep a zombie.
	go func() { _ = command.Wait() }()
	return nil
}
