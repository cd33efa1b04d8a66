// Package filechange shows what a call would do to a file on this computer, as a diff.
package filechange

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// MaxBytes is the largest text that is compared.
const MaxBytes = 4 << 20

// ErrUnfit is a file that is too large to compare, or that is a folder, a pipe or a device.
var ErrUnfit = errors.New("the file can't be compared")

// Read returns a file's text, and whether it exists.
func Read(path string) (text string, exists bool, err error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", false, nil
	case err != nil:
		return "", false, err
	case !info.Mode().IsRegular() || info.Size() > MaxBytes:
		return "", true, ErrUnfit
	}
	data, err := os.ReadFile(path)
	return string(data), true, err
}

// Hunks returns the unified diff of two texts with no file header, and whether that is all of it.
func Hunks(before, after string) (hunks string, whole bool) {
	// More than this can't be new text that fits on a card, and comparing it would be slow.
	after, cut := protocol.CutBytes(after, min(len(before)+2*beckon.MaxFullBytes, MaxBytes))
	// A byte order mark that stays is no part of the change, and would count as a hidden character.
	const mark = "\uFEFF"
	if strings.HasPrefix(before, mark) && strings.HasPrefix(after, mark) {
		before, after = before[len(mark):], after[len(mark):]
	}
	diff := udiff.Unified("before", "after", before, after)
	if start := strings.Index(diff, "@@"); start >= 0 {
		hunks = diff[start:]
	}
	return hunks, !cut
}
