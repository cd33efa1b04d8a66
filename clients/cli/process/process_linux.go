package process

import (
	"os"
	"strconv"
	"strings"
)

func inspect(pid int) (facts, bool) {
	stat, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	// The name is in brackets, and may hold spaces and brackets itself.
	_, rest, _ := strings.Cut(string(stat), "(")
	end := strings.LastIndex(rest, ")")
	fields := strings.Fields(rest[end+1:])
	const state, parent, start = 0, 1, 19
	if err != nil || end < 0 || len(fields) <= start || fields[state] == "Z" {
		return facts{}, false
	}
	found := facts{name: rest[:end]}
	found.parent, _ = strconv.Atoi(fields[parent])
	found.start, _ = strconv.ParseInt(fields[start], 10, 64)
	return found, true
}

func terminalOf(pid int) string {
	path, _ := os.Readlink("/proc/" + strconv.Itoa(pid) + "/fd/0")
	if strings.HasPrefix(path, "/dev/pts/") || strings.HasPrefix(path, "/dev/tty") {
		return path
	}
	return ""
}
