package protocol

import "github.com/beckon/beckon/shared/beckon"

// Judgement is what the computer makes of a call's whole input, which the server may not be sent. It holds no content.
// A call that comes without one is never answered automatically.
type Judgement struct {
	// Class is the call's row in the table of modes.
	Class Class `json:"class" enum:"look,edit,other"`
	// Shell says that the summary is a command for a POSIX shell, and that nothing else in the input changes what it does.
	Shell bool `json:"shell,omitempty"`
	// AlwaysAsk marks a schedule, a message to another chat, or a change to standing instructions or permissions.
	AlwaysAsk bool `json:"always_ask,omitempty"`
	// SendsEmail marks a call that would send the agent's account address to the network.
	SendsEmail bool `json:"sends_email,omitempty"`
}

// Class sorts calls by what a mode does with them.
type Class string

// The classes.
const (
	// ClassLook changes nothing and stays inside the project, like reading a file there. No mode adds a prompt to it.
	ClassLook Class = "look"
	// ClassEdit is an edit inside the project, or a web search.
	ClassEdit Class = "edit"
	// ClassOther is a command, a fetch, a connected app, or a file elsewhere.
	ClassOther Class = "other"
)

// Rules asks, before a run starts, for what it would start with.
type Rules struct {
	Project ProjectRef `json:"project"`
	Profile string     `json:"profile,omitempty" maxLength:"40"`
}

// Ruled is the reply to Rules.
type Ruled struct {
	Mode       beckon.Mode       `json:"mode" enum:"agent,ask,plan,edits,bypass"`
	Guardrails beckon.Guardrails `json:"guardrails"`
	// Paused says that an earlier run of the profile still waits for a person.
	Paused bool `json:"paused,omitempty"`
}

// Profile is a mode and an allow list saved for `beckon run`.
type Profile struct {
	Name  string           `json:"name" readOnly:"true" required:"false"`
	Mode  beckon.Mode      `json:"mode" enum:"agent,ask,plan,edits,bypass"`
	Allow beckon.AllowList `json:"allow" required:"false"`
	Void  bool             `json:"void,omitempty" readOnly:"true" doc:"It was saved before its member was demoted, and answers nothing until saved again."`
}

// Defaults are a member's own settings for their agents.
type Defaults struct {
	Mode beckon.Mode `json:"mode" enum:"agent,ask,plan,edits,bypass" doc:"The mode that their new agents start in."`
}

// Trial is a command to try against rules that need not have been saved.
type Trial struct {
	Command    string            `json:"command" minLength:"1" maxLength:"10000"`
	Allow      beckon.AllowList  `json:"allow" required:"false"`
	Guardrails beckon.Guardrails `json:"guardrails" required:"false"`
}

// Verdict is what would become of a command.
type Verdict struct {
	Outcome string   `json:"outcome" enum:"runs,asks,pauses"`
	Rules   []string `json:"rules,omitempty" doc:"The rules that match."`
	Why     string   `json:"why"`
}
