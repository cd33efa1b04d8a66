package beckon

import (
	"slices"
	"time"
)

// AgentState is what an agent is doing.
type AgentState string

// The states of an agent.
const (
	Working  AgentState = "working"
	NeedsYou AgentState = "needs_you"
	Idle     AgentState = "idle"
	Failed   AgentState = "error"
	Offline  AgentState = "offline"
	Ended    AgentState = "ended"
)

// Ability is something that not every kind of agent can do through Beckon.
type Ability string

// The abilities.
const (
	CanAsk     Ability = "requests"
	CanMessage Ability = "messages"
	CanStop    Ability = "stop"
	// CanMode is obeying modes and guardrails from the next call, and CanModeOnRestart only from the next start.
	CanMode          Ability = "modes"
	CanModeOnRestart Ability = "modes_on_restart"
	// CanModeAnswer is taking a mode's or an allow list's answers, in an agent to which no prompt can be added.
	CanModeAnswer Ability = "mode_answers"
)

// rememberedLives bounds how many finished lives an agent recognises late events from.
const rememberedLives = 16

// Agent is one session of a coding agent, or of a program that reports through the API.
type Agent struct {
	Record
	ID        string `json:"id"`
	Name      string `json:"name"`
	Kind      string `json:"kind"`
	RunnerID  string `json:"runner"`
	ProjectID string `json:"project"`
	// ComputerID is empty for an API agent.
	ComputerID string    `json:"computer,omitempty"`
	Branch     string    `json:"branch,omitempty"`
	Abilities  []Ability `json:"abilities,omitempty"`
	// Remote is the setting that this agent last reported. Two on one computer differ if their environments do.
	Remote        Remote   `json:"remote"`
	Collaborators []string `json:"collaborators,omitempty"`
	// TeamEpoch rises when the agent comes to admit fewer teammates.
	TeamEpoch int `json:"team_epoch,omitempty"`

	// Mode and Allow answer in the names of those who set them. They last as long as the life.
	Mode    Mode      `json:"mode,omitempty"`
	ModeBy  Setter    `json:"mode_by,omitzero"`
	Allow   AllowList `json:"allow,omitzero"`
	AllowBy Setter    `json:"allow_by,omitzero"`
	// OwnMode is what the agent's own settings come to, as it last reported.
	OwnMode string `json:"own_mode,omitempty"`
	// Unattended marks a run with nobody at its terminal, and Profile names what it was started with.
	Unattended bool   `json:"unattended,omitempty"`
	Profile    string `json:"profile,omitempty"`
	// Automatic is the run of automatic answers that the chat counts in one entry.
	Automatic Run `json:"automatic,omitzero"`

	// Life names one run of the session; a resumed session has a new one. Event numbers count within a life.
	Life      string   `json:"life"`
	PastLives []string `json:"past_lives,omitempty"`
	// Salt is the agent's part of its content key, dropped when it ends.
	Salt []byte `json:"salt,omitempty"`

	State  AgentState  `json:"state"`
	Reason RequestKind `json:"reason,omitempty"`
	Since  time.Time   `json:"since"`
	SeenAt time.Time   `json:"seen_at"`
	// CheckAt is when the sweep next looks at the agent.
	CheckAt time.Time `json:"check_at,omitzero"`
	// StateSeq numbers the event that set State, and EventSeq the last that was taken from the outbox.
	// They differ because a request, which sets the state, may overtake the outbox.
	StateSeq int64 `json:"state_seq,omitempty"`
	EventSeq int64 `json:"event_seq,omitempty"`

	// Entries and WorkEntries number the newest chat entry and the newest of the Work details.
	Entries     int64     `json:"entries,omitempty"`
	WorkEntries int64     `json:"work_entries,omitempty"`
	RepliedAt   time.Time `json:"replied_at,omitzero"`
	// Asked holds the ids of its requests that may still be open. An answer doesn't touch the agent, so some no longer are.
	Asked []string `json:"asked,omitempty"`
	// Queue numbers the entries that wait to be handed over, oldest first.
	Queue []int64 `json:"queue,omitempty"`
}

// Run is automatic answers with nothing else between them in the chat.
type Run struct {
	Entry int64 `json:"entry"`
	Count int   `json:"count"`
	// Epoch is the workspace's, since an entry from before Agent chats went off is erased.
	Epoch int `json:"epoch,omitempty"`
	// Last is the newest one's request id, so that a retry isn't counted.
	Last string `json:"last"`
}

// StateAt returns the agent's state, counting its silence.
func (a *Agent) StateAt(now time.Time) AgentState {
	switch silence := now.Sub(a.SeenAt); {
	case a.State == Ended || silence >= EndedAfter:
		return Ended
	case silence >= OfflineAfter:
		return Offline
	}
	return a.State
}

// Move sets the state if this event is newer than the one that set it last, and reports whether anything changed.
func (a *Agent) Move(seq int64, state AgentState, reason RequestKind, now time.Time) bool {
	if a.State == Ended || seq <= a.StateSeq {
		return false
	}
	a.StateSeq = seq
	if state != NeedsYou {
		reason = ""
	}
	if a.State == state && a.Reason == reason {
		return false
	}
	a.State, a.Reason, a.Since = state, reason, now
	return true
}

// HasLived reports whether that life is over.
func (a *Agent) HasLived(life string) bool { return slices.Contains(a.PastLives, life) }

// Outlive notes that those lives are over.
func (a *Agent) Outlive(lives ...string) {
	for _, life := range lives {
		if !a.HasLived(life) {
			a.PastLives = append(a.PastLives, life)
		}
	}
	a.PastLives = a.PastLives[max(0, len(a.PastLives)-rememberedLives):]
}

// Begin starts a life, with an empty chat.
func (a *Agent) Begin(life string, salt []byte, now time.Time) {
	a.Life, a.Salt = life, salt
	a.State, a.Reason, a.Since, a.SeenAt = Idle, "", now, now
	a.StateSeq, a.EventSeq, a.Entries, a.WorkEntries = 0, 0, 0, 0
	a.Automatic, a.Allow = Run{}, AllowList{}
}

// End ends the current life. Dropping the salt erases its content.
func (a *Agent) End(now time.Time) {
	a.Outlive(a.Life)
	a.State, a.Reason, a.Since = Ended, "", now
	a.Salt, a.Asked, a.Queue, a.Collaborators = nil, nil, nil, nil
	a.CheckAt, a.RepliedAt = time.Time{}, time.Time{}
}

// SetRemote records the setting that the agent reported.
func (a *Agent) SetRemote(to Remote) {
	if a.Remote == RemoteTeam && to != RemoteTeam {
		a.TeamEpoch++
	}
	a.Remote = to
}

// Share sets the agent's collaborators.
func (a *Agent) Share(memberIDs []string) {
	if slices.ContainsFunc(a.Collaborators, func(id string) bool { return !slices.Contains(memberIDs, id) }) {
		a.TeamEpoch++
	}
	a.Collaborators = memberIDs
}

// Dequeue takes an entry out of the queue.
func (a *Agent) Dequeue(n int64) {
	a.Queue = slices.DeleteFunc(a.Queue, func(queued int64) bool { return queued == n })
}

// Can reports whether the agent has an ability.
func (a *Agent) Can(ability Ability) bool { return slices.Contains(a.Abilities, ability) }

// Due is when the sweep should look at the agent.
func (a *Agent) Due() time.Time { return a.CheckAt }

// Expires is when the record may be dropped. An ended agent is remembered so that a resumed session keeps its name.
func (a *Agent) Expires() time.Time {
	if a.State != Ended {
		return time.Time{}
	}
	return a.Since.Add(30 * 24 * time.Hour)
}

// NameClaim keeps a name for one open agent.
type NameClaim struct {
	Record
	AgentID string `json:"agent"`
}

// Remains is what an ended life left in the table: unreadable already, and deleted when due.
type Remains struct {
	Record
	AgentID string    `json:"agent"`
	Life    string    `json:"life"`
	At      time.Time `json:"at"`
}

// Due is once the Inbox no longer lists the life's requests.
func (r *Remains) Due() time.Time { return r.At.Add(InboxAge) }
