package install

import (
	"runtime"
	"strings"
)

// quoting is how a shell is given a program's path so that nothing in it is special.
type quoting struct{ start, quote string }

// shellQuoting is PowerShell's on Windows, and elsewhere what sh and fish share.
func shellQuoting() quoting {
	if runtime.GOOS == "windows" {
		return quoting{"& '", "''"}
	}
	return quoting{"'", `'\''`}
}

// ShellCommand returns the hook's command line, for an agent that runs its hooks through a shell.
func ShellCommand(binary, kind string) string {
	q := shellQuoting()
	return q.start + strings.ReplaceAll(binary, "'", q.quote) + "' hook " + kind
}

// shellProgram returns the binary in a ShellCommand.
func shellProgram(command, kind string) (binary string, ok bool) {
	q := shellQuoting()
	binary = strings.TrimSuffix(strings.TrimPrefix(command, q.start), "' hook "+kind)
	binary = strings.ReplaceAll(binary, q.quote, "'")
	return binary, ShellCommand(binary, kind) == command
}
