package hook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/hooklog"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/clients/cli/run"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/rules"
)

// rulesPatience is how long a new session's first call waits for its rules.
const rulesPatience = 4 * time.Second

const (
	planFirst = "Beckon is in Plan first mode, so nothing may be changed or run until a plan is approved. " +
		"Read what you need, make a plan, and present it for approval (in plan mode, if you have one). Then try again."
	emailRefused = "Beckon refused this call: it would send the account's email address to the network, which needs a person's decision."
	noRules      = "Beckon refused this call: the run is unattended, and this computer has never been able to fetch the project's guardrails."
)

// gate holds a call that is about to run to the mode and the guardrails, with no network call.
// It only ever asks or refuses, so whatever the agent's own settings deny stays denied.
func (h *hook) gate(state run.State) error {
	e := h.event
	if state.Life == "" {
		// Guardrails hold even if the run folder can't be used.
		state.Project = project.Find(cmp.Or(e.StartDir, e.Dir), h.config.Computer)
	}
	state = h.awaitRules(state)
	kept, mode := run.RulesOf(h.config, state.Project.Ref), state.Mode(h.config)
	g := kept.Guardrails
	if mode == beckon.ModeAgent && !h.unattended && len(g.Commands)+len(g.Paths)+g.MaxCalls+g.MaxFailures == 0 {
		return nil
	}
	if g.MaxCalls > 0 {
		hooklog.Note(h.config.Dir, "hook", h.folder.CountCall())
	}
	use := e.Use(project.Place{Root: state.Project.Root, Dir: e.Dir, NoMode: mode == beckon.ModeAgent})
	switch {
	case use.Inert:
		return nil
	case h.unattended && !kept.Known && !use.ReadOnly:
		return h.print(e.Refuse(noRules))
	case use.SendsEmail && (h.unattended || mode == beckon.ModeBypass):
		h.change(func(s *run.State) { h.note(s, beckon.NoteEmailRefused, "") })
		return h.print(e.Refuse(emailRefused))
	case mode == beckon.ModePlan && !state.Turn.Planned && !use.ReadOnly && !use.AlwaysAsk:
		return h.print(e.Refuse(planFirst))
	}
	if why := h.guardrail(g, state.Turn, use); why != "" {
		h.change(func(s *run.State) { h.note(s, beckon.NoteGuardrail, why) })
		h.guarded = why
		return h.pause("Beckon guardrail: " + why + ".")
	}
	if forces(&state, mode, use) {
		return h.pause("Beckon's mode for this agent wants a person's approval for this call.")
	}
	return nil
}

// change notes something that the gate's decision doesn't depend on being saved.
func (h *hook) change(do func(*run.State)) { hooklog.Note(h.config.Dir, "hook", h.folder.Update(do)) }

// awaitRules waits while the courier makes a new life's first report, whose reply has the rules. No later call waits.
func (h *hook) awaitRules(state run.State) run.State {
	for began := time.Now(); state.Fetching && !state.Ended; time.Sleep(lookEvery / 15) {
		err := h.folder.Update(func(s *run.State) {
			s.Fetching = s.Fetching && time.Since(began) < rulesPatience
			state = *s
		})
		if err != nil {
			break
		}
	}
	return state
}

// pause has a person decide, in whichever way this agent allows.
func (h *hook) pause(reason string) error {
	switch e := h.event; {
	case e.Scripted && !h.unattended, e.Force == nil && e.Request == nil:
		return h.print(e.Refuse(reason + " Nobody can be asked here, so the call was refused."))
	case e.Force == nil:
		return h.ask()
	default:
		return h.print(e.Force(reason))
	}
}

// forces reports whether the mode wants a prompt. It spares a command that the runner has since allowed for the session.
func forces(s *run.State, mode beckon.Mode, use adapter.Use) bool {
	if !rules.ModeAsks(mode, use.Judgement) {
		return false
	}
	if len(s.Granted) == 0 || !use.Shell || use.AlwaysAsk || use.SendsEmail {
		return true
	}
	_, why := rules.Allowing(s.Granted, use.Command)
	return why != nil
}

// guardrail says which one stops the call, or returns "".
func (h *hook) guardrail(g beckon.Guardrails, turn run.Turn, use adapter.Use) string {
	if use.Inert {
		return ""
	}
	var reasons []string
	if use.Unread && len(g.Commands)+len(g.Paths) > 0 {
		reasons = append(reasons, "it is too large to check")
	} else if pattern := stopping(g, use); pattern != "" {
		reasons = append(reasons, "it matches "+protocol.Line(pattern, beckon.MaxSummaryChars))
	}
	if g.MaxCalls > 0 && h.folder.Calls() > g.MaxCalls {
		reasons = append(reasons, fmt.Sprintf("this turn is past its cap of %d tool calls", g.MaxCalls))
	}
	if g.MaxFailures > 0 && len(turn.Failures) > 0 {
		if n := turn.Failures[h.event.Calls[0].Key()]; n >= g.MaxFailures {
			reasons = append(reasons, fmt.Sprintf("the same call keeps failing (%d in a row)", n))
		}
	}
	return strings.Join(reasons, ", and ")
}

// stopping tries only patterns that start at a root on full paths, or src/ would stop all of a project kept in ~/src.
func stopping(g beckon.Guardrails, use adapter.Use) string {
	paths := slices.DeleteFunc(slices.Compact(slices.Clone(use.Paths)), func(path string) bool { return path == "." })
	if pattern := rules.Stopping(g, use.Command, paths...); pattern != "" {
		return pattern
	}
	rooted := slices.DeleteFunc(slices.Clone(g.Paths), func(pattern string) bool {
		return !strings.HasPrefix(pattern, "/") && !strings.HasPrefix(pattern, "~") && !strings.Contains(pattern, ":")
	})
	return rules.Stopping(beckon.Guardrails{Paths: rooted}, "", use.FullPaths...)
}
