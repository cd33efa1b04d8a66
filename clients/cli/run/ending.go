package run

import (
	"encoding/json"
	"os"
	"path/filepath"
	"time"

	"github.com/beckon/beckon/clients/cli/process"
)

const epitaphAge = 24 * time.Hour

// Remove takes the folder away if its agent has ended and, unless forced, its outbox is empty.
// Just before, it calls last, since Windows can't remove a file that is open.
func (f Folder) Remove(force bool, last func()) (removed bool, err error) {
	err = f.locked(func() error {
		state, _ := f.load()
		if !state.Ended || (!force && len(f.parcels()) > 0) {
			return nil
		}
		removed = true
		last()
		f.writeEpitaph(state.Process)
		if err := os.Remove(f.path(stateFile)); err != nil {
			return err
		}
		return discard(f.path(""))
	})
	return removed, err
}

// discard removes a folder in which hooks may be making files, since a role's lock needs no other lock.
// Once it is moved aside, only a call that was already under way can add one.
func discard(dir string) error {
	if aside := dir + ".gone"; os.Rename(dir, aside) == nil {
		dir = aside
	}
	if os.RemoveAll(dir) == nil {
		return nil
	}
	return os.RemoveAll(dir)
}

// An epitaph names the process whose session ended, so that a hook that it runs late doesn't begin the session again.
func (f Folder) epitaph() State {
	var state State
	if text, err := os.ReadFile(filepath.Join(f.Home, endedDir, f.ID)); err == nil {
		state.Ended = json.Unmarshal(text, &state.Process) == nil
	}
	return state
}

// writeEpitaph may fail: an agent that is revived ends again with its process.
func (f Folder) writeEpitaph(agent process.ID) {
	dir := filepath.Join(f.Home, endedDir)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > epitaphAge {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
	text, _ := json.Marshal(agent)
	_ = mkdir(dir)
	_ = os.WriteFile(filepath.Join(dir, f.ID), text, 0o600)
}
