package claudecode

// Hook is one entry in Claude Code's settings. None has a matcher.
type Hook struct {
	Event          string
	Args           []string
	TimeoutSeconds int
	// AsyncRewake runs the hook in the background, and wakes the session if it exits with 2.
	AsyncRewake bool
	// RewakeMessage and RewakeSummary replace the words "hook error", for the model and for the terminal.
	RewakeMessage, RewakeSummary string
}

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

// Hooks lists the entries that set-up installs.
func Hooks() []Hook {
	args := []string{"hook", kind}
	hooks := []Hook{{Event: "PermissionRequest", Args: args, TimeoutSeconds: waitSeconds}, {Event: "PreToolUse", Args: args, TimeoutSeconds: holdSeconds}}
	for _, event := range []string{
		"SessionStart", "SessionEnd", "UserPromptSubmit", "Stop", "StopFailure", "Notification",
		"PostToolUse", "PostToolUseFailure", "PostToolBatch", "SubagentStart", "SubagentStop",
	} {
		hooks = append(hooks, Hook{Event: event, Args: args, TimeoutSeconds: briefSeconds})
	}
	// A turn that is interrupted ends with no event, so a waiter must be in place from its start.
	for _, event := range []string{"SessionStart", "UserPromptSubmit", "Stop"} {
		hooks = append(hooks, Hook{
			Event: event, Args: []string{"hook", kind, wakeFlag}, TimeoutSeconds: wakeSeconds,
			AsyncRewake: true, RewakeMessage: "From Beckon:", RewakeSummary: "Message from Beckon",
		})
	}
	return hooks
}
