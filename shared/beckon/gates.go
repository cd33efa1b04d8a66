package beckon

import (
	"slices"
	"time"
)

// Channel is the way that an action came in.
type Channel string

// The channels.
const (
	ViaApp Channel = "app"
	ViaKey Channel = "key"
	// ViaPush is a notification's button, which uses its browser's sign-in.
	ViaPush Channel = "push"
	// ViaRule is a mode or an allow list, answering for the member who set it.
	ViaRule Channel = "rule"
)

// Actor is a member whose credential has been checked.
type Actor struct {
	*Member
	Via Channel
	// Key is set when Via is ViaKey.
	Key *Key
	// Speaker is set when Via is a chat app.
	Speaker *ChatSpeaker
	// Since is the sign-in that the actor relies on: the browser's own, or for a key its member's latest.
	Since time.Time
}

// Target is an agent with every record that its gates read.
type Target struct {
	Workspace *Workspace
	Agent     *Agent
	Project   *Project
	// Computer is nil for an API agent.
	Computer *Computer
	// Runner is nil once the runner has been removed.
	Runner *Member
	// Request is set when the action is about one.
	Request *Request
}

// Remote returns how far the agent may be answered.
func (t Target) Remote() Remote {
	switch {
	case t.Computer != nil:
		return t.Computer.Remote.Narrowest(t.Agent.Remote)
	case t.Request != nil:
		return t.Request.Remote
	}
	return t.Agent.Remote
}

// Action is something that the gates guard.
type Action int

// The actions.
const (
	// Read is seeing a chat or a request's content.
	Read Action = iota
	// Act is answering, messaging or changing a mode.
	Act
	// AnswerQuestion is the one part of Act that a collaborator has too.
	AnswerQuestion
)

// Answering returns the action of answering a request of this kind.
func Answering(kind RequestKind) Action {
	if kind == Question {
		return AnswerQuestion
	}
	return Act
}

// May reports why the actor can't do this to the target, or nil if they can.
// It is the one place that decides, whichever way an action comes in.
func (a Actor) May(action Action, t Target, now time.Time) error {
	runs := a.ID == t.Agent.RunnerID
	shared := action != Act && t.Remote() == RemoteTeam && slices.Contains(t.Agent.Collaborators, a.ID)
	switch {
	case a.Key != nil && a.Key.Kind != ActionsKey:
		return WrongKey(a.Key.Kind)
	case action != Read && !t.Workspace.AgentChats:
		return a.chatsOff()
	case !shared && a.Role == Viewer:
		return ErrViewer
	case !shared && a.Role == Developer && !runs:
		return notRunner(t)
	case !shared && !a.approves(t):
		return notApprover(t)
	case !t.Remote().AllowsAnswers():
		return remoteOff(t, runs)
	case t.Remote() == RemoteOwn && !runs:
		return onlyRunner(t)
	case action == Read:
		return nil
	case t.Computer != nil && t.Computer.Off:
		return computerOff(t, runs)
	case t.Workspace.Lockdown && a.ID != t.Workspace.KeeperID:
		return ErrLockdown
	}
	return a.Recent(now)
}

// MayLabel reports why the actor can't rename the agent: its runner and owners can, and anyone who may answer it.
func (a Actor) MayLabel(t Target, now time.Time) error {
	if a.Role == Viewer {
		return ErrViewer
	}
	if a.Role == Owner || a.ID == t.Agent.RunnerID {
		return nil
	}
	return a.May(Act, t, now)
}

// Recent reports whether the actor's sign-in is too old to act on.
func (a Actor) Recent(now time.Time) error {
	switch {
	case now.Sub(a.Since) < RecentSignIn:
		return nil
	case a.Via == ViaApp:
		return ErrSignInStale
	}
	return Errorf(Refused, ErrSignInStale.Code, "%s last signed in more than 7 days ago, and must sign in to Beckon again.", a.Called())
}

func (a Actor) approves(t Target) bool {
	named := t.Project.NamedApprovers(t.Workspace)
	return a.Role == Owner || named == nil || slices.Contains(named, a.ID)
}

// Accepts reports why the agent's requests aren't taken, or nil if they are.
func (t Target) Accepts() error {
	switch {
	case !t.Workspace.AgentChats:
		return ErrChatsOff
	case !t.Remote().AllowsAnswers():
		return remoteOff(t, true)
	case t.Computer != nil && t.Computer.Off:
		return computerOff(t, true)
	}
	return nil
}

// KeepsChat reports whether the agent's words are stored at all.
func (t Target) KeepsChat() bool { return t.Workspace.AgentChats && t.Remote().AllowsAnswers() }
