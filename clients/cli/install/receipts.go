package install

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/beckon/beckon/clients/cli/atomicfile"
	"github.com/beckon/beckon/clients/cli/settingsfile"
)

// receipts lists the files that were edited for one kind of agent. It lets Undo give each back as it was,
// and find one that was chosen by a variable that is no longer set.
type receipts struct {
	path   string
	byFile map[string]settingsfile.Receipt
}

func (s Site) receipts(kind string) receipts {
	r := receipts{filepath.Join(s.Dir, "installed", kind+".json"), map[string]settingsfile.Receipt{}}
	// Without receipts the hooks still come out, and at worst an empty list with them.
	if text, err := os.ReadFile(r.path); err == nil {
		_ = json.Unmarshal(text, &r.byFile)
	}
	return r
}

func (r receipts) save() error {
	if len(r.byFile) == 0 {
		err := os.Remove(r.path)
		_ = os.Remove(filepath.Dir(r.path)) // It stays while other agents have receipts.
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return err
	}
	text, err := json.Marshal(r.byFile)
	if err != nil {
		return err
	}
	return atomicfile.Write(r.path, text, 0o600)
}

func (r receipts) edit(path string, change func(*settingsfile.File) error) (changed bool, err error) {
	file, err := settingsfile.Open(path)
	if err == nil {
		file.Receipt = r.byFile[path]
		err = change(file)
	}
	if err == nil {
		err = file.Save()
	}
	if err != nil {
		return false, fmt.Errorf("%w. The file was left alone", err)
	}
	r.byFile[path] = file.Receipt
	return file.Changed(), nil
}

// Edit changes a settings file of a kind of agent, and notes how to undo that.
func (s Site) Edit(kind, path string, change func(*settingsfile.File) error) (changed bool, err error) {
	r := s.receipts(kind)
	if changed, err = r.edit(path, change); !changed {
		return false, err
	}
	return true, r.save()
}

// Undo runs remove on the file at path, and on every other that was edited for this kind of agent.
func (s Site) Undo(kind, path string, remove func(*settingsfile.File) error) (files []string, err error) {
	r := s.receipts(kind)
	paths := append(slices.Collect(maps.Keys(r.byFile)), path)
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		changed, failure := r.edit(path, remove)
		if err = errors.Join(err, failure); failure == nil {
			delete(r.byFile, path)
		}
		if changed {
			files = append(files, path)
		}
	}
	return files, errors.Join(err, r.save())
}
