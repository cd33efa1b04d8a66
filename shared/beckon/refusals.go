package beckon

// Refusals that read the same for every agent. Each names the closed gate and the way on.
var (
	ErrChatsOff    = &Error{Kind: Refused, Code: "chats_off", Message: "Agent chats is off in this workspace. An owner can switch it on."}
	ErrViewer      = &Error{Kind: Refused, Code: "viewer", Message: "Viewers can't read or answer agents. An owner can change your role."}
	ErrLockdown    = &Error{Kind: Refused, Code: "lockdown", Message: "This workspace is in lockdown: only its creator can act until they lift it."}
	ErrSignInStale = &Error{Kind: Refused, Code: "sign_in_stale", Message: "You signed in more than 7 days ago. Sign in again to do this.", Next: &NextStep{Action: "sign_in"}}
)

// WrongKey refuses a key that is meant for something else.
func WrongKey(kind KeyKind) *Error {
	return Errorf(Refused, "wrong_key", "This is %s, so it can't do that.", map[KeyKind]string{
		ReportKey:  "a report key, which only reports agents and collects their answers",
		ActionsKey: "an actions key, which only lists, answers and messages agents",
		AdminKey:   "an admin key, which only adds and removes members and issues their report keys",
	}[kind])
}

func (a Actor) chatsOff() *Error {
	if a.Role != Owner {
		return ErrChatsOff
	}
	return Errorf(Refused, ErrChatsOff.Code, "Agent chats is off in this workspace. You can switch it on.").
		Then(NextStep{Action: "open_setting", Setting: "workspace"})
}

func notRunner(t Target) *Error {
	return Errorf(Refused, "not_runner", "Developers answer only their own agents, and %s runs this one. An owner can make you an approver.", t.RunnerName())
}

func notApprover(t Target) *Error {
	return Errorf(Refused, "not_approver", "Only the named approvers of %s and owners can answer its agents. An owner can add you.", t.Project.Name)
}

func onlyRunner(t Target) *Error {
	refusal := Errorf(Refused, "only_runner", "Only %s, who runs this agent, can answer it.", t.RunnerName())
	if t.Computer == nil {
		return refusal
	}
	refusal.Message += " They can let teammates in from their computer."
	return refusal.Then(NextStep{Action: "run_command", Command: "beckon remote team"})
}

func remoteOff(t Target, runs bool) *Error {
	whose := t.RunnerName() + "'s"
	if runs {
		whose = "Your"
	}
	return Errorf(Refused, "remote_off", "%s computer doesn't allow answers from Beckon. That is changed on the computer itself.", whose).
		Then(NextStep{Action: "run_command", Command: "beckon remote own"})
}

func computerOff(t Target, runs bool) *Error {
	if runs {
		return Errorf(Refused, "computer_off", "Answers are switched off for %s. You can switch them back on.", t.Computer.Label).
			Then(NextStep{Action: "open_setting", Setting: "computers"})
	}
	return Errorf(Refused, "computer_off", "Answers are switched off for this agent's computer. Only %s can switch them back on.", t.RunnerName())
}

// RunnerName returns what to call the agent's runner.
func (t Target) RunnerName() string {
	if t.Runner == nil {
		return "a former member"
	}
	return t.Runner.Called()
}
