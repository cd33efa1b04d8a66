// Package protocol is what clients and the server both need: the wire types,
// text that is safe to show, and the judgement of whether a request is complete.
package protocol

import (
	"slices"
	"strings"

	"github.com/beckon/beckon/shared/beckon"
)

// Call is what an agent has stopped for, in words that fit every agent.
// An adapter fills in all that it knows, and Fit reduces that to what may be sent.
type Call struct {
	Kind   beckon.RequestKind `json:"kind" enum:"permission,question,plan,guardrail,port,secret"`
	Detail beckon.Detail      `json:"detail,omitempty" enum:"summary,full" doc:"How much of the call this is. Summary if left out."`
	// Subagent names the helper that asks, if it isn't the agent itself.
	Subagent string `json:"subagent,omitempty"`

	// Guardrail says which one paused the call, which is otherwise described as a permission is.
	Guardrail string `json:"guardrail,omitempty"`

	Tool    string `json:"tool,omitempty"`
	Action  Action `json:"action,omitempty" enum:"run,read,edit,fetch,search,mcp,subagent,other"`
	Summary string `json:"summary,omitempty" doc:"The command, path or address."`
	Outside bool   `json:"outside,omitempty" doc:"The path is outside the project."`
	// Notes tell of other input that changes the effect, such as "Runs in the background".
	Notes       []string `json:"notes,omitempty" maxItems:"10"`
	Description string   `json:"description,omitempty" doc:"The agent's own words."`
	Arguments   string   `json:"arguments,omitempty" doc:"The whole input, as indented JSON. File changes have a diff instead."`
	Changes     []Change `json:"changes,omitempty" maxItems:"100"`
	Offers      []Offer  `json:"offers,omitempty" maxItems:"10"`

	Questions []Question `json:"questions,omitempty"`
	Plan      string     `json:"plan,omitempty"`
	Title     string     `json:"title,omitempty" doc:"With a plan: it is a draft, such as a pull request, and this is what to ask about it."`

	Port   *Port   `json:"port,omitempty" doc:"With the kind port. The description is the reason."`
	Secret *Secret `json:"secret,omitempty" doc:"With the kind secret. The description is the reason."`
	Script bool    `json:"script,omitempty" doc:"No terminal asks too. A question can then be declined, and one with no options takes free text."`

	Gaps []Gap `json:"gaps,omitempty" maxItems:"10" enum:"cut,removed,not_shown,unknown_field,capped" doc:"Why the call is incomplete."`
}

// KindName is a kind as people know it: the API calls a script's draft a plan.
func KindName(kind beckon.RequestKind, script bool) string {
	if kind == beckon.Plan && script {
		return "draft"
	}
	return string(kind)
}

// Action is what a tool does, which decides how the card asks.
type Action string

// The actions. The summary alone shows all that Run, Read, Fetch and Search would do.
const (
	Run      Action = "run"
	Read     Action = "read"
	Edit     Action = "edit"
	Fetch    Action = "fetch"
	Search   Action = "search"
	MCP      Action = "mcp"
	Subagent Action = "subagent"
	Other    Action = "other"
)

// Gap is a reason why a card doesn't show everything that the call would do.
type Gap string

// The gaps.
const (
	// GapCut is text cut to fit.
	GapCut Gap = "cut"
	// GapRemoved is invisible, control or direction-changing characters taken out.
	GapRemoved Gap = "removed"
	// GapNotShown is input that was left out, as summary leaves out a file's changes.
	GapNotShown Gap = "not_shown"
	// GapUnknownField is an input field that may change the effect in a way that the card can't tell.
	GapUnknownField Gap = "unknown_field"
	// GapCapped accompanies another gap when it was the workspace's cap on detail that caused it.
	GapCapped Gap = "capped"
)

// Change is what a call would do to one file.
type Change struct {
	Path    string `json:"path"`
	Outside bool   `json:"outside,omitempty"`
	Kind    string `json:"kind" enum:"create,overwrite,edit,delete"`
	MovedTo string `json:"moved_to,omitempty"`
	// Replacements counts the places that a "replace all" changes.
	Replacements int    `json:"replacements,omitempty" minimum:"0"`
	Diff         string `json:"diff,omitempty" doc:"Unified hunks, each starting with @@, with no file header."`
}

// Offer is an answer that outlasts the call. Only the runner may take one.
type Offer struct {
	ID    string       `json:"id" pattern:"^[a-z0-9_-]{1,32}$"`
	Kind  string       `json:"kind" enum:"rule,tool,mode,folder" doc:"A rule for calls like this one, the whole tool, a switch of mode, or access to a folder."`
	Scope beckon.Scope `json:"scope" enum:"session,project"`
	Label string       `json:"label,omitempty" doc:"The button's words, for a mode or a folder."`
	Rule  string       `json:"rule" doc:"Exactly what the agent will store."`
}

// Question is one part of a question request.
type Question struct {
	Header   string   `json:"header,omitempty"`
	Text     string   `json:"text"`
	Multiple bool     `json:"multiple,omitempty"`
	Options  []Option `json:"options"`
}

// Option is a choice that a question offers.
type Option struct {
	Label       string `json:"label"`
	Description string `json:"description,omitempty"`
	Preview     string `json:"preview,omitempty" doc:"A worked example."`
}

// Complete reports whether the card shows everything that the call would do. Only then may a person allow it.
func (c Call) Complete() bool { return len(c.Gaps) == 0 }

// Headline is the call in a line: the command, path or address, or the first question.
func (c Call) Headline() string {
	switch {
	case len(c.Questions) > 0:
		return Line(c.Questions[0].Text, beckon.MaxSummaryChars)
	case c.scriptHeadline() != "":
		return c.scriptHeadline()
	case c.Kind == beckon.Plan:
		return "A plan"
	case c.Summary == "":
		return c.Tool
	}
	line, _ := CutChars(c.Summary, beckon.MaxSummaryChars)
	return line
}

// Within returns the call fitted afresh under a workspace's cap on detail, saying so if the cap is what leaves it incomplete.
func (c Call) Within(limit beckon.Detail) Call {
	fitted := c.Fit(c.Detail.Capped(limit))
	if limit == beckon.DetailSummary && !slices.Contains(fitted.Gaps, GapCapped) &&
		(slices.Contains(fitted.Gaps, GapNotShown) || slices.Contains(fitted.Gaps, GapCut)) {
		fitted.Gaps = append(fitted.Gaps, GapCapped)
	}
	return fitted
}

// Kept returns what the chat keeps of the call once it has closed, with these picks if it was a question.
func (c Call) Kept(answers []Picks) Kept {
	kept := Kept{Tool: c.Tool, Action: c.Action, Subagent: c.Subagent, Script: c.Script, Question: c.scriptHeadline()}
	if len(c.Questions) > 0 {
		kept.Question = Line(c.Questions[0].Text, beckon.MaxQuestionChars)
	}
	for i, answer := range answers {
		var labels []string
		for _, pick := range answer.Picks {
			labels = append(labels, Line(c.Questions[i].Options[pick].Label, beckon.MaxLabelChars))
		}
		kept.Picked = append(kept.Picked, strings.Join(labels, ", "))
	}
	return kept
}
