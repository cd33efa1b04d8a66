package rules

import (
	"slices"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// ModeRuns reports whether the mode lets a call run without a card.
func ModeRuns(mode beckon.Mode, j protocol.Judgement) bool {
	if j.AlwaysAsk || j.SendsEmail {
		return false
	}
	return mode == beckon.ModeBypass || (mode == beckon.ModeEdits && j.Class == protocol.ClassEdit)
}

// ModeAsks reports whether the mode wants a prompt for a call, even if the agent's own settings would run it.
func ModeAsks(mode beckon.Mode, j protocol.Judgement) bool {
	return mode != beckon.ModeAgent && mode != "" && !ModeRuns(mode, j) && (j.Class != protocol.ClassLook || j.AlwaysAsk)
}

// Automatic reports whether a call may be answered with no person at all. The server
// doesn't take the computer's word alone: it judges again whatever it was sent.
func Automatic(call protocol.Call, j protocol.Judgement) bool {
	if j.AlwaysAsk || j.SendsEmail || call.Kind != beckon.Permission {
		return false
	}
	switch call.Action {
	case protocol.Run:
		return !CommandChangesStanding(call.Summary)
	case protocol.Edit:
		return !ChangesStanding(call.Summary) && !slices.ContainsFunc(call.Changes, func(c protocol.Change) bool {
			return ChangesStanding(c.Path) || ChangesStanding(c.MovedTo)
		})
	}
	return true
}

// RunsInMode reports whether a call that is Automatic runs in this mode.
func RunsInMode(mode beckon.Mode, call protocol.Call, j protocol.Judgement) bool {
	inside := !leavesProject(call) && understood(call) && (call.Action == protocol.Edit || call.Action == protocol.Search)
	return ModeRuns(mode, j) && (mode == beckon.ModeBypass || inside)
}

// RunsByLists returns the lists, by index, that together let a call that is Automatic run. It returns none if they don't.
func RunsByLists(lists []beckon.AllowList, call protocol.Call, j protocol.Judgement) (by []int) {
	if !understood(call) || leavesProject(call) {
		return nil
	}
	var prefixes []string
	var owners []int
	for i, list := range lists {
		if slices.Contains(list.Tools, call.Tool) {
			return []int{i}
		}
		prefixes, owners = append(prefixes, list.Commands...), append(owners, slices.Repeat([]int{i}, len(list.Commands))...)
	}
	if call.Action != protocol.Run || !j.Shell || !call.Complete() {
		return nil
	}
	matched, _ := Allowing(prefixes, call.Summary)
	for _, i := range matched {
		by = append(by, owners[i])
	}
	return by
}

func understood(call protocol.Call) bool {
	return !slices.Contains(call.Gaps, protocol.GapUnknownField) && !slices.Contains(call.Gaps, protocol.GapRemoved)
}

func leavesProject(call protocol.Call) bool {
	return call.Outside || slices.ContainsFunc(call.Changes, func(c protocol.Change) bool { return c.Outside })
}
