package run

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/clients/cli/hooklog"
	"github.com/beckon/beckon/clients/cli/process"
)

// Role is a job that one process at a time does for an agent.
type Role string

// The roles.
const (
	Courier Role = "courier"
	// Waker waits for a message with which to wake an idle agent.
	Waker Role = "waker"
	// Channel does so in its place, by another route.
	Channel Role = "channel"
	// Line follows the agent outside its hooks.
	Line Role = "line"
	// Messenger claims messages and hands them over.
	Messenger Role = "messenger"
)

// Take returns a function that gives the role up again, or nil if another process kept it for that long.
func (f Folder) Take(role Role, wait time.Duration) (release func()) {
	lock := flock.New(f.path(string(role) + ".lock"))
	held, _ := lock.TryLock()
	if !held && wait > 0 {
		ctx, cancel := context.WithTimeout(context.Background(), wait)
		defer cancel()
		held, _ = lock.TryLockContext(ctx, 10*lockRetry)
	}
	if !held {
		return nil
	}
	return func() { _ = lock.Close() }
}

// Taken reports whether some process has the role.
func (f Folder) Taken(role Role) bool {
	release := f.Take(role, 0)
	if release != nil {
		release()
	}
	return release == nil
}

// CallCourier starts the agent's courier unless it is running.
func (f Folder) CallCourier() error { return f.Call(Courier) }

// Call starts `beckon ROLE FOLDER` unless some process has that role.
func (f Folder) Call(role Role) error {
	if f.Taken(role) {
		return nil
	}
	// It works from the root so that it keeps no folder in use.
	return process.Detach(string(filepath.Separator), string(role), f.ID)
}

// Serve is the process that Call starts. It works unless another process has the role, and returns its exit code.
func Serve(role Role, args []string, work func(folder Folder, release func()) error) int {
	if len(args) != 1 || args[0] == "" {
		return 1
	}
	folder := Folder{Home: config.Load().Dir, ID: args[0]}
	// A hook that looks whether the role is taken holds it for a moment.
	release := folder.Take(role, time.Second)
	if release == nil {
		return 0
	}
	defer release()
	if err := work(folder, release); err != nil && !errors.Is(err, ErrGone) {
		hooklog.Note(folder.Home, string(role), err)
		return 1
	}
	return 0
}
