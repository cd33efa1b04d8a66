package protocol

import (
	"time"

	"github.com/beckon/beckon/shared/beckon"
)

// List is one page. Next continues it, as ?cursor=.
type List[T any] struct {
	Items []T     `json:"items" nullable:"false"`
	Next  *string `json:"next"`
}

// Refusal is the problem that acting would meet, told beforehand.
type Refusal struct {
	Code   string           `json:"code"`
	Detail string           `json:"detail"`
	Next   *beckon.NextStep `json:"next,omitempty"`
}

// Agent is an agent as one person may see it.
type Agent struct {
	ID        string            `json:"id"`
	Version   int64             `json:"version"`
	Name      string            `json:"name"`
	Kind      string            `json:"kind"`
	State     beckon.AgentState `json:"state" enum:"working,needs_you,idle,error,offline,ended"`
	ProjectID string            `json:"project_id"`
	Project   string            `json:"project"`
	RunnerID  string            `json:"runner_id"`
	Runner    string            `json:"runner"`

	MayRead bool     `json:"may_read" doc:"This person may read its chat."`
	Refusal *Refusal `json:"refusal,omitempty" doc:"Why this person can't answer or message it. Left out if they can."`

	// The rest is for the runner and for those who may read the chat.
	Life          string             `json:"life,omitempty" doc:"Changes when the session is resumed, and its chat starts afresh."`
	Reason        beckon.RequestKind `json:"reason,omitempty" enum:"permission,question,plan,guardrail,port,secret"`
	Since         time.Time          `json:"since,omitzero" doc:"When it came to be in this state."`
	Branch        string             `json:"branch,omitempty"`
	ComputerID    string             `json:"computer_id,omitempty"`
	Computer      string             `json:"computer,omitempty"`
	Remote        beckon.Remote      `json:"remote,omitempty" enum:"off,own,team"`
	Abilities     []beckon.Ability   `json:"abilities,omitempty"`
	RepliedAt     time.Time          `json:"replied_at,omitzero" doc:"When its newest reply came."`
	Collaborators []string           `json:"collaborators,omitempty"`
	WorkDetails   bool               `json:"work_details,omitempty"`

	Mode       beckon.Mode       `json:"mode,omitempty" enum:"agent,ask,plan,edits,bypass"`
	OwnMode    string            `json:"own_mode,omitempty" enum:"ask,plan,edits,auto,bypass,deny" doc:"What the agent's own settings come to."`
	Allow      *beckon.AllowList `json:"allow,omitempty"`
	Void       bool              `json:"void,omitempty" doc:"Its mode or list was set before its runner was demoted, and answers nothing until set again."`
	Unattended bool              `json:"unattended,omitempty"`
	Profile    string            `json:"profile,omitempty"`
}

// AgentChange is what a person may change about an agent.
type AgentChange struct {
	Mode          *beckon.Mode      `json:"mode,omitempty" enum:"agent,ask,plan,edits,bypass" doc:"Anyone who may answer tightens it; only the runner loosens it."`
	Allow         *beckon.AllowList `json:"allow,omitempty" doc:"Anyone who may answer takes rules away; only the runner adds them."`
	Name          *string           `json:"name,omitempty" minLength:"1" maxLength:"40"`
	Collaborators *[]string         `json:"collaborators,omitempty" maxItems:"50" doc:"Member ids. The runner's alone to set, on a team computer."`
}

// Request is a request as someone who may read it sees it.
type Request struct {
	ID        string `json:"id"`
	Version   int64  `json:"version"`
	AgentID   string `json:"agent_id"`
	Agent     string `json:"agent"`
	ProjectID string `json:"project_id"`
	Project   string `json:"project"`
	Branch    string `json:"branch,omitempty"`

	Kind      beckon.RequestKind  `json:"kind" enum:"permission,question,plan,guardrail,port,secret"`
	State     beckon.RequestState `json:"state" enum:"open,answered,delivered,moved_on,expired,closed"`
	Why       beckon.Why          `json:"why,omitempty" enum:"terminal,terminal_allowed,terminal_denied,turn_ended,agent_gone,handed_over,spawner,withdrawn,chats_off,computer_off,not_entitled,hook_refused"`
	Complete  bool                `json:"complete"`
	CreatedAt time.Time           `json:"created_at"`
	Deadline  time.Time           `json:"deadline"`

	Summary string `json:"summary" doc:"The call in a line. Empty once the request isn't open."`
	Call    *Call  `json:"call,omitempty" doc:"Only while it is open."`
	Kept    *Kept  `json:"kept,omitempty" doc:"What the chat keeps until the agent ends."`
	Answer  *Given `json:"answer,omitempty" doc:"The answer given in Beckon. It reached the agent only if the state is delivered."`

	Refusal     *Refusal `json:"refusal,omitempty" doc:"Why this person can't answer it. Left out if they can."`
	Own         bool     `json:"own" doc:"This person is the runner, and so may take its offers."`
	MayAskAgain bool     `json:"may_ask_again,omitempty"`
}

// Kept is what remains of a request's content once it has closed.
type Kept struct {
	Tool     string   `json:"tool,omitempty"`
	Action   Action   `json:"action,omitempty" enum:"run,read,edit,fetch,search,mcp,subagent,other"`
	Subagent string   `json:"subagent,omitempty"`
	Question string   `json:"question,omitempty" doc:"The first question, a draft's title, or which port or secret."`
	Script   bool     `json:"script,omitempty" doc:"No terminal asked too."`
	Picked   []string `json:"picked,omitempty" doc:"For each question, the labels that were picked. Free text isn't kept."`
}

// Given says who answered, and how.
type Given struct {
	Decision beckon.Decision `json:"decision" enum:"allow,deny,answer"`
	Scope    beckon.Scope    `json:"scope,omitempty" enum:"once,session,project"`
	ByID     string          `json:"by_id"`
	By       string          `json:"by"`
	Via      beckon.Channel  `json:"via"`
	At       time.Time       `json:"at"`
}

// Entry is one line of a chat.
type Entry struct {
	ID      string           `json:"id"`
	Version int64            `json:"version"`
	AgentID string           `json:"agent_id"`
	Life    string           `json:"life"`
	N       int64            `json:"n" doc:"Its place in the chat."`
	Kind    beckon.EntryKind `json:"kind" enum:"reply,request,message,stop,note"`
	At      time.Time        `json:"at"`
	Text    string           `json:"text,omitempty"`
	Note    beckon.Note      `json:"note,omitempty" enum:"turn_finished,error,helper_started,helper_finished,instruction,question_left,guardrail,automatic,email_refused"`
	Count   int              `json:"count,omitempty" doc:"With the note automatic: how many calls."`

	RequestID string   `json:"request_id,omitempty"`
	Request   *Request `json:"request,omitempty" doc:"Filled in over HTTP. On the socket it comes in a frame of its own."`

	State beckon.MessageState `json:"state,omitempty" enum:"waiting,claimed,delivered,unconfirmed,taken_back,cancelled"`
	ByID  string              `json:"by_id,omitempty"`
	By    string              `json:"by,omitempty"`
}

// NewMessage is a person's words to an agent.
type NewMessage struct {
	Nonce string `json:"nonce,omitempty" pattern:"^[A-Za-z0-9_-]{8,64}$" doc:"Any id of your own. Sending again under it adds no second message."`
	Text  string `json:"text" minLength:"1" maxLength:"2000"`
}

// Todos is an agent's list.
type Todos struct {
	AgentID string `json:"agent_id"`
	Life    string `json:"life"`
	Version int64  `json:"version"`
	Items   []Todo `json:"items" nullable:"false"`
}

// Presence is where a member is, which decides whether Beckon holds a prompt that the terminal can't show meanwhile.
type Presence struct {
	Away *bool `json:"away,omitempty" doc:"Sets or clears Away. Without it, this only says that the person is using the app."`
}
