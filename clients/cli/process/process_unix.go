//go:build unix

package process

import (
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// LastInput returns when the process last read from its terminal, to within some seconds, or zero if that can't be told.
func (id ID) LastInput() time.Time {
	var stat unix.Stat_t
	if unix.Stat(terminalOf(id.PID), &stat) != nil {
		return time.Time{}
	}
	return time.Unix(stat.Atim.Unix())
}
