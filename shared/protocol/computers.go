package protocol

import (
	"time"

	"github.com/beckon/beckon/shared/beckon"
)

// Computer is a machine that reports with a member's key.
type Computer struct {
	ID       string        `json:"id"`
	Label    string        `json:"label"`
	OS       string        `json:"os" example:"darwin"`
	MemberID string        `json:"member_id"`
	Member   string        `json:"member"`
	SeenAt   time.Time     `json:"seen_at"`
	Remote   beckon.Remote `json:"remote" enum:"off,own,team" doc:"The computer's own setting. It is changed only there."`
	Detail   beckon.Detail `json:"detail" enum:"summary,full"`
	Answers  bool          `json:"answers" doc:"The switch. False too while remote is off."`
	Own      bool          `json:"own" doc:"It is the caller's, who alone may switch it on."`
}

// ComputerChange renames a computer or sets its switch.
type ComputerChange struct {
	Label   *string `json:"label,omitempty" minLength:"1" maxLength:"80"`
	Answers *bool   `json:"answers,omitempty"`
}

// Check is one step of the way from an agent to a person.
type Check struct {
	Name   string           `json:"name" enum:"key,seen,hooks,agent_chats,role,remote,switch,lockdown,sign_in"`
	OK     bool             `json:"ok"`
	Detail string           `json:"detail" doc:"What was found and, if it isn't OK, how to fix it."`
	Next   *beckon.NextStep `json:"next,omitempty"`
}

// Checkup is the result of Check connection.
type Checkup struct {
	OK     bool    `json:"ok"`
	Checks []Check `json:"checks" nullable:"false"`
}

// CheckIn is a computer's word outside any agent: from setup, doctor or a change of settings.
// It lists the computer, and a narrower setting takes effect at once.
type CheckIn struct {
	Computer *ComputerRef  `json:"computer,omitempty" doc:"Left out, only the key and the workspace are checked."`
	Remote   beckon.Remote `json:"remote,omitempty" enum:"off,own,team" doc:"Off if left out."`
	Hooks    *[]string     `json:"hooks,omitempty" maxItems:"20" doc:"The kinds of agent whose hooks are installed. Left out, the last word stands."`
}

// CheckedIn tells a computer whose it is, and how its gates stand.
type CheckedIn struct {
	Checkup
	WorkspaceID string        `json:"workspace_id"`
	Workspace   string        `json:"workspace"`
	MemberID    string        `json:"member_id"`
	Email       string        `json:"email"`
	Role        beckon.Role   `json:"role" enum:"owner,approver,developer,viewer"`
	Computer    string        `json:"computer,omitempty" doc:"Its label."`
	MaxDetail   beckon.Detail `json:"max_detail" enum:"summary,full"`
	AppURL      string        `json:"app_url" doc:"The workspace's page."`
	SocketURL   string        `json:"socket_url"`
	Now         time.Time     `json:"now"`
}
