package protocol

import (
	"time"

	"github.com/beckon/beckon/shared/beckon"
)

// AuditEntry says who did what, when, and by which way in.
type AuditEntry struct {
	ID     string    `json:"id"`
	At     time.Time `json:"at"`
	Action string    `json:"action" example:"request.allow"`

	MemberID string         `json:"member_id"`
	Member   string         `json:"member"`
	Email    string         `json:"email"`
	Via      beckon.Channel `json:"via"`
	KeyID    string         `json:"key_id,omitempty"`
	Key      string         `json:"key,omitempty" doc:"The name of the key or, in a chat app, the account that spoke."`

	AgentID   string `json:"agent_id,omitempty"`
	Agent     string `json:"agent,omitempty"`
	ProjectID string `json:"project_id,omitempty"`
	Project   string `json:"project,omitempty"`
	SubjectID string `json:"subject_id,omitempty"`
	Subject   string `json:"subject,omitempty" doc:"What else was acted on: a request, a member, a key, a computer."`
	Detail    string `json:"detail,omitempty" doc:"The new value, such as a role or a scope."`
	WaitedMS  int64  `json:"waited_ms,omitempty" doc:"How long the agent had waited for this answer."`
}

// Insights is how long agents waited for the answers given in Beckon.
type Insights struct {
	Days     []string       `json:"days" nullable:"false" doc:"Every day covered, oldest first, as YYYY-MM-DD."`
	Partial  bool           `json:"partial" doc:"The log was too long to read at once, so fewer days are covered than were asked for."`
	Total    Waits          `json:"total"`
	ByDay    []Waits        `json:"by_day" nullable:"false" doc:"One for each of days."`
	Projects []ProjectWaits `json:"projects" nullable:"false" doc:"The longest total wait first."`
}

// ProjectWaits is one project's part of Insights.
type ProjectWaits struct {
	ProjectID string  `json:"project_id"`
	Project   string  `json:"project"`
	Total     Waits   `json:"total"`
	ByDay     []Waits `json:"by_day" nullable:"false" doc:"One for each of days."`
}

// Waits sums up some answers. With none, all is zero.
type Waits struct {
	Answers  int   `json:"answers"`
	TotalMS  int64 `json:"total_ms"`
	MedianMS int64 `json:"median_ms"`
	P90MS    int64 `json:"p90_ms"`
}
