// Package run is the private folder that one agent's hooks and its courier share:
// what is known of the agent, and an outbox of numbered events.
//
// A hook changes the state and adds to the outbox in one step under a lock, and exits.
// So events are in the order in which they happened, and an outage loses none.
package run

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/clients/cli/hooklog"
	"github.com/beckon/beckon/shared/beckon"
)

const (
	runDir   = "run"
	locksDir = "locks"
	endedDir = "ended"

	stateFile = "state.json"

	// lockWait bounds how long a suspended process can hold up an agent.
	lockWait  = 5 * time.Second
	lockRetry = 2 * time.Millisecond
)

// ErrGone says that the folder was removed: the agent ended, or Beckon was uninstalled.
var ErrGone = errors.New("the agent's run folder is gone")

// Folder is one session's folder, which may not exist.
type Folder struct {
	// Home is Beckon's own folder.
	Home string
	ID   string
}

// For returns a session's folder.
func For(home, kind, session string) Folder {
	return Folder{Home: home, ID: beckon.DeriveID(kind, session)}
}

// All returns the folders that exist.
func All(home string) []Folder {
	entries, _ := os.ReadDir(filepath.Join(home, runDir)) // There are none before the first agent.
	var folders []Folder
	for _, entry := range entries {
		folders = append(folders, Folder{Home: home, ID: entry.Name()})
	}
	return folders
}

// RemoveAll removes all that hooks keep, upon which couriers and waiting hooks exit.
func RemoveAll() error {
	home := config.Load().Dir
	if home == "" {
		return nil
	}
	errs := []error{hooklog.Remove(home)}
	for _, dir := range []string{runDir, locksDir, endedDir, rulesDir} {
		errs = append(errs, discard(filepath.Join(home, dir)))
	}
	return errors.Join(errs...)
}

func (f Folder) path(name string) string { return filepath.Join(f.Home, runDir, f.ID, name) }

// Read returns the state, or ErrGone.
func (f Folder) Read() (state State, err error) {
	err = f.Update(func(s *State) { state = *s })
	return state, err
}

// Update changes the state of a folder that exists, and queues the events that the change adds.
func (f Folder) Update(change func(*State)) error {
	if _, err := os.Stat(f.path(stateFile)); err != nil {
		return ErrGone
	}
	return f.locked(func() error {
		state, before := f.load()
		if state.Life == "" {
			return ErrGone
		}
		change(&state)
		return f.save(&state, before)
	})
}

// Enter is Update for a hook, which may be the first: the change then gets a state with no life, and may begin one.
func (f Folder) Enter(change func(*State)) error {
	return f.locked(func() error {
		state, before := f.load()
		if state.Life == "" {
			state = f.epitaph()
		}
		if change(&state); state.Life == "" {
			return nil
		}
		return f.save(&state, before)
	})
}

// locked keeps the lock outside the folder, so that the folder can be removed under it. Folders share a fixed few.
func (f Folder) locked(do func() error) error {
	lock := flock.New(filepath.Join(f.Home, locksDir, f.ID[:1]))
	if held, _ := lock.TryLock(); !held {
		if err := mkdir(filepath.Dir(lock.Path())); err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(context.Background(), lockWait)
		defer cancel()
		if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
			return fmt.Errorf("locking the run folder: %w", err)
		}
	}
	defer lock.Close()
	return do()
}

// mkdir makes no parents, so nothing that is still running brings back a folder that was removed.
func mkdir(dirs ...string) error {
	for _, dir := range dirs {
		if err := os.Mkdir(dir, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}

// load takes a state that a power cut left unreadable for none at all. It finishes a change that was cut short.
func (f Folder) load() (State, []byte) {
	var state State
	text, err := os.ReadFile(f.path(stateFile))
	if err != nil || json.Unmarshal(text, &state) != nil {
		state, text = State{}, nil
	}
	_ = f.post(f.stranded(), state.Seq) // A folder that can't be written fails the next save.
	return state, text
}

func (f Folder) save(state *State, before []byte) error {
	if state.recount {
		_ = os.Remove(f.path(callsFile)) // There is none without a cap.
	}
	state.queueState()
	after, err := json.Marshal(state)
	if err != nil || bytes.Equal(before, after) {
		return err
	}
	if before == nil {
		_ = os.RemoveAll(f.path(outboxDir)) // What a lost state left there is numbered past the new life's events.
		if err := mkdir(filepath.Join(f.Home, runDir), f.path(""), f.path(outboxDir)); err != nil {
			return err
		}
	}
	// The state is written before its events are posted, so that no number is ever used twice,
	// and after they are staged, so that a kill in between loses none.
	if err := f.stage(state.queued); err != nil {
		return err
	}
	if err := f.write(stateFile, after); err != nil {
		return err
	}
	return f.post(state.queued, state.Seq)
}

// write is atomic but not durable: syncing would cost more than the rest of a hook, and a power cut ends the agent too.
func (f Folder) write(name string, data []byte) error {
	if err := os.WriteFile(f.path("next"), data, 0o600); err != nil {
		return err
	}
	return os.Rename(f.path("next"), f.path(name))
}
