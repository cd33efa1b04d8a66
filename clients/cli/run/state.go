package run

import (
	"runtime"
	"slices"
	"time"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/clients/cli/process"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// State is what the computer knows of one agent.
type State struct {
	Agent
	// Life is a random id for this run of the session. Seq numbers events, and goes on rising from one life to the next.
	Life  string `json:"life"`
	Seq   int64  `json:"seq"`
	Ended bool   `json:"ended,omitempty"`
	// Follows lists the lives before it in this folder, whose events may still be in the outbox.
	Follows []string `json:"follows,omitempty"`

	// Activity is the agent's state but for its prompts, and Reported the last state that was queued.
	Activity beckon.AgentState `json:"activity"`
	Reported Status            `json:"reported"`
	Prompts  []Prompt          `json:"prompts,omitempty"`
	Todos    []adapter.Todo    `json:"todos,omitempty"`

	OwnMode string `json:"own_mode,omitempty"`
	Turn    Turn   `json:"turn,omitzero"`
	// Fetching says that this life's rules may still be on their way, and Ruled that they have come.
	Fetching bool `json:"fetching,omitempty"`
	Ruled    bool `json:"ruled,omitempty"`
	// Allowed counts a person's allows by harmless prefix. Granted are those whose rule the runner took, in this mode.
	Allowed map[string]int `json:"allowed,omitempty"`
	Granted []string       `json:"granted,omitempty"`

	Server Server `json:"server"`
	Mail   Mail   `json:"mail"`

	// TerminalIdle goes with the state that this change queues.
	TerminalIdle bool `json:"-"`

	queued []parcel
	// recount asks that the count of calls start again.
	recount bool
}

// Agent is what stays the same for a life, but for the project's branch and worktree.
type Agent struct {
	Kind      string           `json:"kind"`
	Session   string           `json:"session"`
	Process   process.ID       `json:"process"`
	Project   project.Project  `json:"project"`
	Abilities []beckon.Ability `json:"abilities,omitempty"`

	Unattended bool   `json:"unattended,omitempty"`
	Profile    string `json:"profile,omitempty"`
}

// Status is a state with its reason.
type Status struct {
	State  beckon.AgentState  `json:"state"`
	Reason beckon.RequestKind `json:"reason,omitempty"`
}

// Server is what the server last said, kept for hooks that don't talk to it.
type Server struct {
	Heard       bool          `json:"heard,omitempty"`
	SocketURL   string        `json:"socket_url,omitempty"`
	Chats       bool          `json:"chats,omitempty"`
	MaxDetail   beckon.Detail `json:"max_detail,omitempty"`
	WorkDetails bool          `json:"work_details,omitempty"`
	Mode        beckon.Mode   `json:"mode,omitempty"`
	// At is when, by its own clock.
	At time.Time `json:"at,omitzero"`
}

// Hear keeps what the server said.
func (s *State) Hear(c config.Config, standing protocol.Standing) {
	// A hook's reply can be overtaken by the courier's. A longer gap is a clock that was set back.
	if late := s.Server.At.Sub(standing.Now); s.Ruled && late > 0 && late < 10*time.Second {
		return
	}
	s.hearRules(c, standing)
	s.Server = Server{true, standing.SocketURL, standing.Chats, standing.MaxDetail, standing.WorkDetails, standing.Mode, standing.Now}
}

// Identity returns who is speaking, under the computer's settings as they are now.
func (s *State) Identity(c config.Config) protocol.Identity {
	return protocol.Identity{
		Kind: s.Kind, Session: s.Session, Life: s.Life, Follows: s.Follows,
		Project: s.Project.Ref, Branch: s.Project.Branch, Abilities: s.Abilities,
		Computer: &protocol.ComputerRef{ID: c.Computer, OS: runtime.GOOS, Detail: c.Detail},
		Remote:   c.Remote,
		OwnMode:  s.OwnMode, Unattended: s.Unattended, Profile: s.Profile, Rules: RulesOf(c, s.Project.Ref).Version,
	}
}

// Can reports whether the agent has an ability.
func (s *State) Can(ability beckon.Ability) bool { return slices.Contains(s.Abilities, ability) }

// Listens reports whether people can send the agent something: a message, or a change of mode.
func (s *State) Listens() bool { return s.Can(beckon.CanMessage) || s.Can(beckon.CanMode) }

// Begin starts a life, after ending any that is going on.
func (s *State) Begin(agent Agent) {
	s.End()
	if s.Life != "" {
		s.Follows = append(s.Follows[max(0, len(s.Follows)+1-protocol.MaxFollows):], s.Life)
	}
	*s = State{Agent: agent, Life: beckon.NewID(), Follows: s.Follows, Seq: s.Seq, Activity: beckon.Idle, Fetching: true, Server: s.Server, queued: s.queued}
}

// Renew carries on under a new life, for an agent that the server gave up on while it still ran.
func (s *State) Renew() { s.Life, s.Reported, s.Mail = beckon.NewID(), Status{}, Mail{} }

// End ends the life.
func (s *State) End() {
	if s.Life == "" || s.Ended {
		return
	}
	s.Drop(beckon.WhyAgentGone, func(Prompt) bool { return true })
	s.Queue(protocol.Event{Type: protocol.EventEnd})
	s.Ended, s.Todos = true, nil
}

// Queue numbers an event and adds it to the outbox.
func (s *State) Queue(event protocol.Event) {
	s.Seq++
	event.Seq = s.Seq
	if n := len(s.queued); n == 0 || s.queued[n-1].Life != s.Life || len(s.queued[n-1].Events) == protocol.MaxEvents {
		s.queued = append(s.queued, parcel{Life: s.Life})
	}
	last := &s.queued[len(s.queued)-1]
	last.Events = append(last.Events, event)
}

// Status is the agent's state now.
func (s *State) Status() Status {
	if i := slices.IndexFunc(s.Prompts, Prompt.Up); i >= 0 {
		return Status{beckon.NeedsYou, s.Prompts[i].Kind}
	}
	return Status{State: s.Activity}
}

// Reserve numbers the present state for a request to carry, which saves a report.
func (s *State) Reserve() int64 {
	s.Seq++
	s.Reported = s.Status()
	return s.Seq
}

func (s *State) queueState() {
	if now := s.Status(); now != s.Reported && !s.Ended {
		s.Reported = now
		s.Queue(protocol.Event{Type: protocol.EventState, State: now.State, Reason: now.Reason, TerminalIdle: s.TerminalIdle})
	}
}
