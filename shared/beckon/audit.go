package beckon

import "time"

// AuditEntry says who did what, when, and by which way in. It never holds a command, an answer's text or a message.
type AuditEntry struct {
	Record
	ID string    `json:"id"`
	At time.Time `json:"at"`
	// Action is a noun and a verb, such as request.allow or member.remove.
	Action string `json:"action"`

	MemberID string  `json:"member_id"`
	Member   string  `json:"member"`
	Email    string  `json:"email"`
	Via      Channel `json:"via"`
	// KeyID and Key name the key or, in a chat app, the link and the account that spoke through it.
	KeyID string `json:"key_id,omitempty"`
	Key   string `json:"key,omitempty"`

	AgentID   string `json:"agent_id,omitempty"`
	Agent     string `json:"agent,omitempty"`
	ProjectID string `json:"project_id,omitempty"`
	Project   string `json:"project,omitempty"`
	// SubjectID and Subject name what else was acted on: a request, a member, a key, a computer.
	SubjectID string `json:"subject_id,omitempty"`
	Subject   string `json:"subject,omitempty"`
	// Detail is the new value, such as a role or a scope.
	Detail string `json:"detail,omitempty"`
	// WaitedMS is how long the agent had waited for this answer.
	WaitedMS int64 `json:"waited_ms,omitempty"`

	KeptUntil time.Time `json:"kept_until"`
}

// About names the agent that was acted on.
func (e *AuditEntry) About(t Target) *AuditEntry {
	e.AgentID, e.Agent, e.ProjectID, e.Project = t.Agent.ID, t.Agent.Name, t.Project.ID, t.Project.Name
	return e
}

// Of names what else was acted on, and its new value.
func (e *AuditEntry) Of(id, name, detail string) { e.SubjectID, e.Subject, e.Detail = id, name, detail }

// OnOff spells a switch for an entry's detail.
func OnOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

// Expires is when the entry's retention ends.
func (e *AuditEntry) Expires() time.Time { return e.KeptUntil }
