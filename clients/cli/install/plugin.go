package install

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/beckon/beckon/clients/cli/atomicfile"
)

// Plugin is files that are Beckon's alone, in a folder from which an agent loads plugins.
type Plugin struct {
	// Path is its one file, or the folder of them all.
	Path string
	// Files holds each file's text by its path.
	Files map[string]string
	// Within is the folder below which uninstalling removes any that it leaves empty.
	Within string
}

// Script returns a plugin's JavaScript with the path of the binary in place.
func (s Site) Script(source string) string {
	binary, _ := json.Marshal(s.Binary) // A string always encodes.
	return strings.Replace(source, `"BECKON_BINARY"`, string(binary), 1)
}

// Install writes the files that are missing or differ.
func (p Plugin) Install() (path string, changed bool, err error) {
	for _, file := range p.stale() {
		changed, err = true, errors.Join(err, atomicfile.Write(file, []byte(p.Files[file]), 0o600))
	}
	return p.Path, changed, err
}

// Uninstall returns the plugin's path if there was anything to remove.
func (p Plugin) Uninstall() (removed []string, err error) {
	for file := range p.Files {
		switch failure := os.Remove(file); {
		case failure == nil:
			removed = []string{p.Path}
			p.prune(filepath.Dir(file))
		case !os.IsNotExist(failure):
			err = failure
		}
	}
	return removed, err
}

// prune stops at a folder that holds anything, and at a link to one, which os.Remove would take away.
func (p Plugin) prune(dir string) {
	for ; strings.HasPrefix(dir, p.Within+string(filepath.Separator)); dir = filepath.Dir(dir) {
		if info, err := os.Lstat(dir); err != nil || !info.IsDir() || os.Remove(dir) != nil {
			return
		}
	}
}

// Inspect names what must be restarted to load the plugin afresh.
func (p Plugin) Inspect(host string) (status Status) {
	if _, err := os.Stat(p.Path); err != nil {
		return status
	}
	if status.File = p.Path; len(p.stale()) > 0 {
		status.Problems = []string{fmt.Sprintf("The plugin in %s is for another copy of beckon. Run `beckon setup`, then restart %s.", p.Path, host)}
	}
	return status
}

func (p Plugin) stale() (files []string) {
	for file, text := range p.Files {
		if now, err := os.ReadFile(file); err != nil || string(now) != text {
			files = append(files, file)
		}
	}
	return files
}
