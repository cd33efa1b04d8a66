//go:build unix

package atomicfile

import (
	"os"
	"syscall"
)

// keepOwner stops a run as root, such as an image's build, from taking a file away from its owner.
func keepOwner(replacement *os.File, path string) {
	if info, err := os.Stat(path); err == nil {
		if stat, ok := info.Sys().(*syscall.Stat_t); ok {
			_ = replacement.Chown(int(stat.Uid), int(stat.Gid)) // Only root can give a file away.
		}
	}
}
