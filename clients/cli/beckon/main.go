// Command beckon connects the coding agents on a computer to a Beckon server.
//
// It starts for every tool call and ends within milliseconds, so the runtime is spared reading the container's CPU limit.
//
//go:debug containermaxprocs=0
//go:debug updatemaxprocs=0
package main

import (
	"os"

	"github.com/beckon/beckon/clients/cli/command"
	"github.com/beckon/beckon/clients/cli/courier"
	"github.com/beckon/beckon/clients/cli/hook"
)

// direct holds the entries that agents start, on every tool call. They skip the command-line
// parser, which takes time and would answer a bad argument with output and a failure.
var direct = map[string]func(args []string) (exitCode int){
	"hook":    hook.Main,
	"courier": courier.Main,
	"line":    hook.Line,
}

func main() {
	// Cursor runs Claude Code's hooks too. Should it leave out their arguments, it would take the help text for a refusal.
	if len(os.Args) == 1 && os.Getenv("CURSOR_PROJECT_DIR") != "" {
		return
	}
	if len(os.Args) > 1 {
		if run, ok := direct[os.Args[1]]; ok {
			growStack(len(os.Args))
			os.Exit(run(os.Args[2:]))
		}
	}
	os.Exit(command.Main(os.Args[1:]))
}

// growStack has the stack grow once, while it is shallow. Growing under a deep call reads the tables of
// every function on the way, and mapping those pages was a twentieth of a hook's time.
//
//go:noinline
func growStack(n int) byte {
	if n < 0 {
		var room [20 << 10]byte
		room[-n] = 1
		return room[-n/2]
	}
	return 0
}
