// Package hooklog is where hooks and couriers, which must stay silent, say what went wrong.
// A line holds a time, a step and a cause, and never anything that an agent or a person wrote.
package hooklog

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/beckon/beckon/shared/protocol"
)

const (
	maxBytes     = 128 << 10
	maxLineChars = 300
)

// Path returns the log's file in Beckon's folder.
func Path(dir string) string { return filepath.Join(dir, "hook.log") }

// Remove deletes the log.
func Remove(dir string) error {
	return errors.Join(os.RemoveAll(Path(dir)), os.RemoveAll(Path(dir)+".1"))
}

// Note adds a line if there is an error. There is nobody to tell if that fails.
func Note(dir, step string, err error) {
	if err == nil || dir == "" {
		return
	}
	path := Path(dir)
	if info, err := os.Stat(path); err == nil && info.Size() > maxBytes {
		_ = os.Rename(path, path+".1")
	}
	file, openErr := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if openErr != nil {
		return
	}
	defer file.Close()
	_, _ = fmt.Fprintf(file, "%s %s: %s\n", time.Now().UTC().Format(time.RFC3339), step, protocol.Line(err.Error(), maxLineChars))
}
