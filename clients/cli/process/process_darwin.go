package process

import (
	"fmt"

	"golang.org/x/sys/unix"
)

func inspect(pid int) (facts, bool) {
	const zombie = 5
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil || int(info.Proc.P_pid) != pid || info.Proc.P_stat == zombie {
		return facts{}, false
	}
	return facts{parent: int(info.Eproc.Ppid), start: info.Proc.P_starttime.Nano(), name: unix.ByteSliceToString(info.Proc.P_comm[:])}, true
}

func terminalOf(pid int) string {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil || info.Eproc.Tdev < 0 {
		return ""
	}
	return fmt.Sprintf("/dev/ttys%03d", unix.Minor(uint64(info.Eproc.Tdev)))
}
