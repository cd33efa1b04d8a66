package claudecode

import "github.com/beckon/beckon/clients/cli/install"

const (
	briefSeconds = 10
	// waitSeconds outlasts a request's deadline, so that a person may ask again.
	waitSeconds = 24 * 60 * 60
	// holdSeconds outlasts an unattended run's wait. A call whose hook times out is run.
	holdSeconds = 15 * 60
	// wakeSeconds is how long a session can sit idle and still be woken.
	wakeSeconds = 7 * 24 * 60 * 60

	wakeFlag = "--wake"
)

// wanted lists the entries that set-up installs. None has a matcher.
func wanted(site install.Site) install.Hooks {
	hooks := install.Hooks{Kind: kind, Binary: site.Binary}
	add := func(handler install.Handler, events ...string) {
		handler.Type, handler.Command, handler.Args = "command", site.Binary, append([]string{"hook", kind}, handler.Args...)
		for _, event := range events {
			hooks.Wanted = append(hooks.Wanted, install.Hook{Event: event, Handler: handler})
		}
	}
	add(install.Handler{Timeout: waitSeconds}, "PermissionRequest")
	add(install.Handler{Timeout: holdSeconds}, "PreToolUse")
	add(install.Handler{Timeout: briefSeconds},
		"SessionStart", "SessionEnd", "UserPromptSubmit", "Stop", "StopFailure", "Notification",
		"PostToolUse", "PostToolUseFailure", "PostToolBatch", "SubagentStart", "SubagentStop")
	// This one runs in the background, and wakes the session by exiting with 2. Its two texts replace the words "hook error".
	// A turn that is interrupted ends with no event, so it must be in place from a turn's start.
	add(install.Handler{
		Args: []string{wakeFlag}, Timeout: wakeSeconds, AsyncRewake: true, RewakeMessage: "From Beckon:", RewakeSummary: "Message from Beckon",
	}, "SessionStart", "UserPromptSubmit", "Stop")
	return hooks
}
