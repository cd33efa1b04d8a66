package process

import (
	"path/filepath"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

func inspect(pid int) (facts, bool) {
	handle, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION|windows.SYNCHRONIZE, false, uint32(pid))
	if err != nil {
		return facts{}, false
	}
	defer windows.CloseHandle(handle)
	var created, exited, kernel, user windows.Filetime
	if state, _ := windows.WaitForSingleObject(handle, 0); state == windows.WAIT_OBJECT_0 ||
		windows.GetProcessTimes(handle, &created, &exited, &kernel, &user) != nil {
		return facts{}, false
	}
	found := facts{start: created.Nanoseconds()}
	var basic windows.PROCESS_BASIC_INFORMATION
	if windows.NtQueryInformationProcess(handle, windows.ProcessBasicInformation, unsafe.Pointer(&basic), uint32(unsafe.Sizeof(basic)), nil) == nil {
		found.parent = int(basic.InheritedFromUniqueProcessId)
	}
	var image [windows.MAX_PATH]uint16
	size := uint32(len(image))
	if windows.QueryFullProcessImageName(handle, 0, &image[0], &size) == nil {
		found.name = filepath.Base(windows.UTF16ToString(image[:size]))
	}
	return found, true
}

func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS | windows.CREATE_NEW_PROCESS_GROUP}
}

// Banner does nothing, since a hook has no console.
func (ID) Banner(string) {}

// LastInput returns zero, since Windows keeps no such time for a console.
func (ID) LastInput() time.Time { return time.Time{} }
