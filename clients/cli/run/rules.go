package run

import (
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/atomicfile"
	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/clients/cli/hooklog"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

const rulesDir = "rules"

// Rules are a project's guardrails as this computer last heard them. They outlast every session.
type Rules struct {
	// Known is false if it never has.
	Known      bool              `json:"-"`
	Version    string            `json:"version,omitempty"`
	Guardrails beckon.Guardrails `json:"guardrails"`
}

func rulesFile(c config.Config, project protocol.ProjectRef) string {
	return filepath.Join(c.Dir, rulesDir, beckon.DeriveID(c.Server, c.WorkspaceID, project.Key))
}

// RulesOf returns what is kept for a project. A file that can't be read has no version, so the server sends them again.
func RulesOf(c config.Config, project protocol.ProjectRef) (rules Rules) {
	text, err := os.ReadFile(rulesFile(c, project))
	if err != nil || adapter.Decode(text, &rules) != nil {
		return Rules{}
	}
	rules.Known = true
	return rules
}

// Keep saves them for a project.
func (r Rules) Keep(c config.Config, project protocol.ProjectRef) error {
	text, _ := json.Marshal(r) // Strings and numbers always encode.
	if err := mkdir(filepath.Join(c.Dir, rulesDir)); err != nil {
		return err
	}
	return atomicfile.Write(rulesFile(c, project), text, 0o600)
}

// hearRules keeps the mode, and the guardrails if they have changed.
func (s *State) hearRules(c config.Config, standing protocol.Standing) {
	if standing.Guardrails != nil {
		hooklog.Note(c.Dir, "rules", Rules{Version: standing.Rules, Guardrails: *standing.Guardrails}.Keep(c, s.Project.Ref))
	}
	if standing.Mode != s.Server.Mode {
		s.Granted = nil
	}
	s.Server.Mode, s.Ruled, s.Fetching = standing.Mode, true, false
}

// Mode returns the mode that the hook holds the agent to.
func (s *State) Mode(c config.Config) beckon.Mode {
	switch {
	case !s.Can(beckon.CanMode) || !c.Remote.AllowsAnswers():
	case s.Profile != "" && !s.Ruled:
		// Its profile may be stricter than its own settings.
		return beckon.ModeAsk
	case s.Server.Chats && s.Server.Mode != "":
		return s.Server.Mode
	}
	return beckon.ModeAgent
}

// TicketName is the variable by which `beckon run` names a profile to the hooks under it. It holds the name of a
// private file and not of the profile, since a project can put variables in its agent's environment.
const TicketName = "BECKON_RUN"

func ticketFile(home, ticket string) string {
	return filepath.Join(home, rulesDir, "run-"+beckon.DeriveID(ticket))
}

// IssueTicket returns a ticket for a profile, and what makes it void.
func IssueTicket(home, profile string) (ticket string, void func(), err error) {
	ticket = beckon.NewID()
	file := ticketFile(home, ticket)
	if err = mkdir(filepath.Dir(file)); err == nil {
		err = os.WriteFile(file, []byte(profile), 0o600)
	}
	return ticket, func() { _ = os.Remove(file) }, err
}

// ProfileOf returns the profile that a ticket stands for, if any.
func ProfileOf(home, ticket string) string {
	if ticket == "" {
		return ""
	}
	profile, _ := os.ReadFile(ticketFile(home, ticket))
	return string(profile)
}
