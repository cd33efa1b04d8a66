package process

import (
	"os"
	"slices"
)

// Ancestors returns the processes that this one runs under, nearest first.
func Ancestors() []ID {
	var ancestors []ID
	for pid := os.Getppid(); pid > 0; {
		found, ok := inspect(pid)
		id := ID{PID: pid, Start: found.start}
		// Windows gives a dead parent's number to another process, which can make a ring.
		if !ok || slices.Contains(ancestors, id) {
			break
		}
		ancestors, pid = append(ancestors, id), found.parent
	}
	return ancestors
}
