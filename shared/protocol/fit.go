package protocol

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/beckon/beckon/shared/beckon"
)

const (
	maxNameChars = 200
	// The server refuses a call with longer lists than these.
	maxNotes, maxChanges, maxOffers = 10, 100, 10
	// maxCallBytes leaves room in an HTTP body for what goes round the call.
	maxCallBytes = beckon.MaxBodyBytes - 16<<10
)

// Fit returns the call as it may be sent at this detail: safe to show, within
// its limits, and marked with every gap that this left. The hook does it before
// sending and the server does it again; a second time changes nothing.
func (c Call) Fit(detail beckon.Detail) Call {
	f := fitter{full: detail == beckon.DetailFull, gaps: slices.Clone(c.Gaps)}
	out := Call{Kind: c.Kind, Detail: detail.Capped(""), Subagent: Line(c.Subagent, beckon.MaxLabelChars), Script: c.Script}
	switch c.Kind {
	case beckon.Question:
		out.Questions = f.questions(c.Questions)
		return out
	case beckon.Plan:
		out.Plan = f.exact(strings.ReplaceAll(c.Plan, "\r\n", "\n"), beckon.MaxPlanChars)
		f.require(strings.TrimSpace(out.Plan) != "", GapNotShown)
		out.Title = f.whole(CutChars(c.Title, beckon.MaxSummaryChars))
	case beckon.Port, beckon.Secret:
		f.resource(c, &out)
		out.Script, out.Gaps = true, f.gaps
		return out
	default:
		f.permission(c, &out)
	}
	if c.Kind == beckon.Guardrail {
		// No lasting answer is offered: it must stop every time.
		out.Guardrail = Line(c.Guardrail, beckon.MaxSummaryChars)
	} else if len(f.gaps) == 0 {
		out.Offers = showableOffers(c.Offers)
	}
	out.Gaps = f.gaps
	if out.size() > maxCallBytes {
		f.require(false, GapCut)
		out.Arguments, out.Changes, out.Offers, out.Gaps = "", nil, nil, f.gaps
	}
	return out
}

// Showable reports whether a question can be put to a person properly. One that can't is left to the terminal.
func (c Call) Showable() bool {
	if c.Kind != beckon.Question {
		return true
	}
	unfit := func(q Question) bool {
		return strings.TrimSpace(q.Text) == "" || (len(q.Options) == 0 && !c.Script) || len(q.Options) > beckon.MaxOptions ||
			slices.ContainsFunc(q.Options, func(o Option) bool { return strings.TrimSpace(o.Label) == "" })
	}
	return len(c.Questions) > 0 && len(c.Questions) <= beckon.MaxQuestions &&
		!slices.ContainsFunc(c.Questions, unfit) && c.size() <= maxCallBytes
}

// size is the call's length on the wire.
func (c Call) size() int {
	encoded, _ := Encode(c) // Strings and numbers always encode.
	return len(encoded)
}

type fitter struct {
	full bool
	gaps []Gap
}

func (f *fitter) require(ok bool, gap Gap) {
	if !ok && !slices.Contains(f.gaps, gap) {
		f.gaps = append(f.gaps, gap)
	}
}

// exact fits text of which every character matters: to summaryChars in summary, and to 64 KB in full.
func (f *fitter) exact(text string, summaryChars int) string {
	if f.full {
		return f.whole(CutBytes(text, beckon.MaxFullBytes))
	}
	return f.whole(CutChars(text, summaryChars))
}

func (f *fitter) whole(text string, cut bool) string {
	f.require(!cut, GapCut)
	text, removed := Visible(text)
	f.require(!removed, GapRemoved)
	return text
}

func (f *fitter) permission(c Call, out *Call) {
	out.Action, out.Outside = c.Action, c.Outside
	out.Tool = f.whole(CutChars(c.Tool, maxNameChars))
	out.Summary = f.exact(c.Summary, beckon.MaxSummaryChars)
	f.require(len(c.Notes) <= maxNotes, GapCut)
	for _, note := range c.Notes[:min(len(c.Notes), maxNotes)] {
		out.Notes = append(out.Notes, f.whole(CutChars(note, beckon.MaxSummaryChars)))
	}
	if f.full {
		out.Description = Line(c.Description, beckon.MaxMessageChars)
		out.Arguments = f.exact(c.Arguments, 0)
		out.Changes = f.changes(c.Changes)
	}
	summarised := out.Summary != "" && len(c.Changes) == 0 && slices.Contains([]Action{Run, Read, Fetch, Search}, c.Action)
	f.require(summarised || out.Arguments != "" || len(out.Changes) > 0, GapNotShown)
}

func (f *fitter) changes(changes []Change) []Change {
	f.require(len(changes) <= maxChanges, GapCut)
	changes = slices.Clone(changes[:min(len(changes), maxChanges)])
	room := beckon.MaxFullBytes
	for i, change := range changes {
		change.Path = f.exact(change.Path, 0)
		change.MovedTo = f.exact(change.MovedTo, 0)
		diff, cut := CutBytes(change.Diff, room)
		room -= len(diff)
		// A carriage return that ends a line is how some files are, and the diff marks it.
		lines := strings.Split(diff, "\r\n")
		for j := range lines {
			lines[j] = f.whole(lines[j], cut)
		}
		change.Diff = strings.Join(lines, "\r\n")
		changes[i] = change
	}
	return changes
}

// showableOffers drops any offer whose rule the card couldn't show exactly.
func showableOffers(offers []Offer) []Offer {
	var kept []Offer
	for _, offer := range offers {
		var f fitter
		f.whole(CutChars(offer.Rule, beckon.MaxMessageChars))
		if len(f.gaps) == 0 && len(kept) < maxOffers {
			offer.Label = Line(offer.Label, beckon.MaxLabelChars)
			kept = append(kept, offer)
		}
	}
	return kept
}

// codeBlock is compiled on first use, because every hook pays for what runs at start-up.
var codeBlock = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?s)(```|~~~).*?(```|~~~|$)") })

// questions leaves no gaps: the agent is answered by position, and gets its own words back uncut.
func (f *fitter) questions(questions []Question) []Question {
	var fitted []Question
	for _, q := range questions {
		out := Question{Header: Line(q.Header, beckon.MaxLabelChars), Multiple: q.Multiple, Text: Prose(q.Text, beckon.MaxFullBytes)}
		if !f.full {
			out.Text = Line(codeBlock().ReplaceAllString(out.Text, " "), beckon.MaxQuestionChars)
		}
		for _, o := range q.Options {
			option := Option{Label: Line(o.Label, beckon.MaxLabelChars)}
			if f.full {
				option = Option{Prose(o.Label, beckon.MaxFullBytes), Prose(o.Description, beckon.MaxFullBytes), Prose(o.Preview, beckon.MaxFullBytes)}
			}
			out.Options = append(out.Options, option)
		}
		fitted = append(fitted, out)
	}
	return fitted
}
