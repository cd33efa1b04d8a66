package claudecode

import (
	"encoding/json"
	"strings"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// update is a change to Claude Code's permissions, as it suggests them and takes them.
type update struct {
	Type        string   `json:"type"`
	Rules       []rule   `json:"rules,omitempty"`
	Behavior    string   `json:"behavior,omitempty"`
	Mode        string   `json:"mode,omitempty"`
	Directories []string `json:"directories,omitempty"`
	Destination string   `json:"destination"`
}

type rule struct {
	Tool    string `json:"toolName"`
	Content string `json:"ruleContent,omitempty"`
}

// offer is what the card shows, with the update that is made from the very same values.
type offer struct {
	protocol.Offer
	update update
}

func (r request) offers(place project.Place) []offer {
	var suggested []update
	if json.Unmarshal(r.suggestions, &suggested) != nil {
		suggested = nil
	}
	var (
		rules       []rule
		folders     []string
		acceptEdits bool
	)
	for _, s := range suggested {
		switch {
		case s.Type == "addRules" && s.Behavior == "allow":
			rules = append(rules, s.Rules...)
		case s.Type == "addDirectories":
			folders = append(folders, s.Directories...)
		case s.Type == "setMode" && s.Mode == "acceptEdits":
			acceptEdits = true
		}
	}
	if len(rules) == 0 {
		rules = r.exactRule(place)
	}
	var offers []offer
	if r.prefix != "" {
		offers = append(offers, allow(adapter.PrefixOffer, "rule", beckon.ForSession, []rule{{r.Tool, r.prefix + ":*"}}))
	}
	if len(rules) > 0 {
		offers = append(offers, allow("rule-session", "rule", beckon.ForSession, rules), allow("rule-project", "rule", beckon.ForProject, rules))
	}
	if whole := (rule{Tool: r.Tool}); len(rules) != 1 || rules[0] != whole {
		offers = append(offers, allow("tool", "tool", beckon.ForSession, []rule{whole}))
	}
	if acceptEdits {
		offers = append(offers, offer{
			protocol.Offer{ID: "accept-edits", Kind: "mode", Scope: beckon.ForSession, Label: "Allow, and accept edits", Rule: "acceptEdits"},
			update{Type: "setMode", Mode: "acceptEdits", Destination: "session"},
		})
	}
	// The agent has its own folder already.
	if len(folders) > 1 || (len(folders) == 1 && place.Locate(folders[0]).Real != place.Locate(".").Real) {
		offers = append(offers, offer{
			protocol.Offer{ID: "folder", Kind: "folder", Scope: beckon.ForSession, Label: "Allow, and give access to the folder", Rule: strings.Join(folders, "\n")},
			update{Type: "addDirectories", Directories: folders, Destination: "session"},
		})
	}
	return offers
}

func allow(id, kind string, scope beckon.Scope, rules []rule) offer {
	var lines []string
	for _, r := range rules {
		if r.Content == "" {
			lines = append(lines, r.Tool)
		} else {
			lines = append(lines, r.Tool+"("+r.Content+")")
		}
	}
	destination := map[beckon.Scope]string{beckon.ForSession: "session", beckon.ForProject: "localSettings"}[scope]
	return offer{
		protocol.Offer{ID: id, Kind: kind, Scope: scope, Rule: strings.Join(lines, "\n")},
		update{Type: "addRules", Rules: rules, Behavior: "allow", Destination: destination},
	}
}

// exactRule returns a rule for this command or file alone, unless it holds a character that a rule would read as a pattern.
func (r request) exactRule(place project.Place) []rule {
	input := adapter.FieldsOf(r.Input)
	switch r.Tool {
	case "Bash", "PowerShell":
		if command := strings.TrimSpace(adapter.Take[string](input, "command")); command != "" && !strings.ContainsAny(command, "*\n") {
			return []rule{{r.Tool, command}}
		}
	case "Read", "Write", "Edit", "MultiEdit":
		given := adapter.Take[string](input, "file_path")
		file := place.Locate(given).Real
		if given == "" || !strings.HasPrefix(file, "/") || strings.ContainsAny(file, "*?[]{}!#\\()\n") {
			return nil
		}
		// A rule's path is absolute if it starts with two slashes, and a rule for Edit covers every tool that writes.
		if r.Tool == "Read" {
			return []rule{{"Read", "/" + file}}
		}
		return []rule{{"Edit", "/" + file}}
	}
	return nil
}
