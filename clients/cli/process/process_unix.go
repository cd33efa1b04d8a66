//go:build unix

package process

import (
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// Banner writes a line over the top of the process's terminal, where it stays until it is repainted. An empty one blanks it.
func (id ID) Banner(text string) {
	terminal, err := os.OpenFile(terminalOf(id.PID), os.O_WRONLY|unix.O_NOCTTY|unix.O_NONBLOCK, 0)
	if err != nil {
		return
	}
	defer terminal.Close()
	const saveCursor, topLeft, reverse, restOfLine, restoreCursor = "\x1b7", "\x1b[1;1H", "\x1b[0;7m", "\x1b[0m\x1b[K", "\x1b8"
	_ = terminal.SetWriteDeadline(time.Now().Add(time.Second)) // A terminal that is paused takes nothing.
	_, _ = terminal.WriteString(saveCursor + topLeft + reverse + text + restOfLine + restoreCursor)
}

// LastInput returns when the process last read from its terminal, to within some seconds, or zero if that can't be told.
func (id ID) LastInput() time.Time {
	var stat unix.Stat_t
	if unix.Stat(terminalOf(id.PID), &stat) != nil {
		return time.Time{}
	}
	return time.Unix(stat.Atim.Unix())
}
