package hook

import (
	"cmp"
	"os"
	"slices"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/clients/cli/run"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

const maxTodos = 100

// join begins a life if the event calls for one, and reports whether the event belongs to a life that is going on.
func (h *hook) join(s *run.State) bool {
	e, sameProcess := h.event, s.Process == h.agent
	switch over := s.Ended || s.Life == ""; {
	case h.following:
		return !over && sameProcess
	case s.Ended && sameProcess && e.Type != adapter.Started, over && e.Type == adapter.Ended, !sameProcess && !h.agent.Running():
		return false
	case over, !sameProcess && (e.Type == adapter.Started || !s.Process.Running()):
		s.Begin(run.Agent{
			Kind: h.adapter.Kind(), Session: e.Session, Process: h.agent, Abilities: e.Abilities,
			Project:    project.Find(cmp.Or(e.StartDir, e.Dir), h.config.Computer),
			Unattended: h.unattended, Profile: run.ProfileOf(h.config.Dir, os.Getenv(run.TicketName)),
		})
	}
	return true
}

// record applies an event that waits for nothing.
func (h *hook) record(s *run.State) {
	if t := h.event.Type; t == adapter.Started || t == adapter.Instructed || t == adapter.Woken {
		s.BeginTurn()
	}
	if t := h.event.Type; t == adapter.Finished || t == adapter.Failed {
		s.TerminalIdle = h.terminalIdle()
	}
	switch e := h.event; e.Type {
	case adapter.Started:
		s.Drop(beckon.WhyTurnEnded, func(run.Prompt) bool { return true })
		s.Activity = beckon.Idle
	case adapter.Ended:
		s.End()
	case adapter.Instructed:
		s.EndTurn(beckon.Working)
		s.Acknowledge(beckon.Unconfirmed)
		h.relocate(s)
		h.note(s, beckon.NoteInstruction, "")
		h.recordWork(s)
	case adapter.Woken:
		if !e.Unprompted {
			s.Acknowledge(beckon.Handed)
		}
		s.Activity = beckon.Working
	case adapter.Calling, adapter.Called, adapter.Settled:
		h.recordCalls(s)
		h.recordResults(s)
	case adapter.Begun:
		s.Begun(e.Helper, e.Calls[0].Key())
	case adapter.Finished:
		s.EndTurn(beckon.Idle)
		h.relocate(s)
		if e.Text != "" {
			h.share(s, protocol.Event{Type: protocol.EventReply, Text: protocol.Prose(e.Text, beckon.MaxReplyBytes)})
		}
		h.note(s, beckon.NoteTurnFinished, "")
	case adapter.Failed:
		s.EndTurn(beckon.Failed)
		h.note(s, beckon.NoteError, protocol.Masked(e.Text, beckon.MaxSummaryChars))
	case adapter.Resting:
		if s.Activity == beckon.Working {
			s.EndTurn(beckon.Idle)
		}
	case adapter.HelperStarted:
		h.note(s, beckon.NoteHelperStarted, e.HelperName)
	case adapter.HelperFinished:
		s.Drop(beckon.WhyTurnEnded, func(p run.Prompt) bool { return p.Helper == e.Helper })
		h.note(s, beckon.NoteHelperFinished, e.HelperName)
	}
}

func (h *hook) relocate(s *run.State) { s.Project = s.Project.At(h.event.Dir, h.config.Computer) }

func (h *hook) recordCalls(s *run.State) {
	e := h.event
	// A batch is reported settled even after the turn was stopped.
	if e.Helper == "" && e.Type != adapter.Settled {
		s.Activity = beckon.Working
	}
	if e.Todos != nil && h.config.Remote.AllowsAnswers() {
		h.recordTodos(s)
	}
	for _, call := range e.Calls {
		switch {
		case len(s.Prompts) == 0:
		case e.Type == adapter.Called:
			s.Ran(e.Helper, call.Key(), call.Result)
		case e.Type == adapter.Settled:
			s.Refused(e.Helper, call.Key())
		default:
			// If this second try runs, that says nothing about the first.
			key := call.Key()
			s.Drop("", func(p run.Prompt) bool { return p.Helper == e.Helper && p.Key == key && p.Phase == run.Denied })
		}
	}
}

// recordResults keeps what Plan first and the guardrail on failures go by.
func (h *hook) recordResults(s *run.State) {
	e := h.event
	if e.Type != adapter.Called {
		return
	}
	s.Turn.Planned = s.Turn.Planned || e.Planned
	for _, call := range e.Calls {
		if e.CallFailed {
			s.Turn.Fail(call.Key())
		} else if len(s.Turn.Failures) > 0 {
			delete(s.Turn.Failures, call.Key())
		}
	}
}

func (h *hook) recordTodos(s *run.State) {
	todos := h.event.Todos(slices.Clone(s.Todos))
	todos = todos[max(0, len(todos)-maxTodos):]
	event := protocol.Event{Type: protocol.EventTodos}
	for i := range todos {
		todos[i].Text = protocol.Line(todos[i].Text, beckon.MaxQuestionChars)
		event.Todos = append(event.Todos, todos[i].Todo)
	}
	if !slices.Equal(todos, s.Todos) {
		s.Todos = todos
		h.share(s, event)
	}
}

// recordWork queues the instruction if the project may want it. The courier drops it if the server says not.
func (h *hook) recordWork(s *run.State) {
	if s.Server.WorkDetails || !s.Server.Heard {
		h.share(s, protocol.Event{Type: protocol.EventWork, Text: protocol.Masked(h.event.Text, beckon.MaxWorkChars)})
	}
}

func (h *hook) note(s *run.State, note beckon.Note, text string) {
	h.share(s, protocol.Event{Type: protocol.EventNote, Note: note, Text: protocol.Line(text, beckon.MaxSummaryChars)})
}

// share queues something for the chat, if this computer sends more than states.
func (h *hook) share(s *run.State, event protocol.Event) {
	if h.config.Remote.AllowsAnswers() {
		s.Queue(event)
	}
}
