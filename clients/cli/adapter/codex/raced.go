package codex

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// raced is a request that the daemon has sent to the terminal too. It takes the first response.
type raced struct {
	thread         *thread
	id             json.RawMessage
	turn, subagent string
	params         json.RawMessage
}

const forSession = "acceptForSession"

func (raced) Kind() beckon.RequestKind { return beckon.Permission }
func (raced) HidesPrompt() bool        { return false }

// fields returns the parameters but for those that only say which request this is.
func (r raced) fields() adapter.Fields {
	fields := adapter.FieldsOf(r.params)
	fields.Skip("threadId", "turnId", "itemId", "approvalId", "startedAtMs")
	return fields
}

func (r raced) respond(result any) error {
	return r.thread.send(frame{ID: r.id, Result: encode(result)})
}

func (r raced) Reply(_ project.Place, answer protocol.Answer) (adapter.Output, string) {
	decision := "decline"
	if answer.Decision == beckon.Allow {
		if decision = "accept"; answer.Offer != "" {
			decision = forSession
		}
	}
	return adapter.Output{Send: func() error {
		// A decision has no room for words. They go first, so that the model gets them along with the refusal.
		if feedback := strings.TrimSpace(answer.Feedback); feedback != "" {
			input := textInput(feedbackStart + strings.ReplaceAll(feedback, "<", "&lt;"))
			// Some subagents take no input, and must be refused all the same.
			_ = r.thread.call("turn/steer", object{"threadId": r.thread.id, "expectedTurnId": r.turn, "input": input}, nil)
		}
		return r.respond(object{"decision": decision})
	}}, ""
}

func sessionOffer(rule string) []protocol.Offer {
	return []protocol.Offer{{ID: "rule-session", Kind: "rule", Scope: beckon.ForSession, Rule: rule}}
}

type command struct{ raced }

func (r command) Describe(place project.Place) protocol.Call { return r.card(place).Call }

func (r command) card(place project.Place) *card {
	c, fields := newCard(place, r.subagent, shellTool, protocol.Run), r.fields()
	c.Summary, c.Description = script(adapter.Take[string](fields, "command")), adapter.Take[string](fields, "reason")
	if c.Summary == "" || cmp.Or(adapter.Take[string](fields, "kind"), "command") != "command" ||
		cmp.Or(adapter.Take[string](fields, "environmentId"), "local") != "local" {
		c.Gap(protocol.GapNotShown)
	}
	c.runsIn(cmp.Or(adapter.Take[string](fields, "cwd"), "."))
	c.granting(adapter.Take[json.RawMessage](fields, "additionalPermissions"))
	if network := adapter.Take[struct{ Host string }](fields, "networkApprovalContext"); network.Host != "" {
		c.Note("Connects to " + network.Host)
		c.altered = true
	} else if slices.Contains(adapter.Take[[]any](fields, "availableDecisions"), any(forSession)) {
		c.Offers = sessionOffer(c.Summary)
	}
	// The rules that it proposes would hold in every project, which no answer in Beckon does.
	fields.Skip("availableDecisions", "commandActions", "proposedExecpolicyAmendment", "proposedNetworkPolicyAmendments")
	c.Done(fields)
	return c
}

// script returns a command without the system's shell that Codex wraps it in. Any other stays whole.
func script(line string) string {
	words, err := shellquote.Split(line)
	if err != nil || len(words) != 3 || (words[1] != "-lc" && words[1] != "-c") {
		return line
	}
	if !slices.Contains([]string{"/bin/sh", "/bin/bash", "/bin/zsh"}, strings.TrimPrefix(words[0], "/usr")) {
		return line
	}
	return words[2]
}

type fileChange struct {
	raced
	changes json.RawMessage
}

func (r fileChange) Describe(place project.Place) protocol.Call { return r.card(place).Call }

func (r fileChange) card(place project.Place) *card {
	c, fields := newCard(place, r.subagent, patchTool, protocol.Edit), r.fields()
	c.Description = adapter.Take[string](fields, "reason")
	if root := adapter.Take[string](fields, "grantRoot"); root != "" {
		c.Note("Lets it write anywhere in " + place.Locate(root).Real + " for the rest of the session")
		c.altered = true
	}
	c.Done(fields)
	var changes []adapter.Fields
	if json.Unmarshal(r.changes, &changes) != nil || len(changes) == 0 {
		c.Gap(protocol.GapNotShown)
	}
	for _, change := range changes {
		path, diff, how := adapter.Take[string](change, "path"), adapter.Take[string](change, "diff"), adapter.Take[adapter.Fields](change, "kind")
		switch adapter.Take[string](how, "type") {
		case "add":
			c.add(path, diff)
		case "delete":
			c.remove(path)
		case "update":
			moveTo := adapter.Take[string](how, "move_path")
			c.update(path, moveTo, strings.TrimSuffix(diff, "\n\nMoved to: "+moveTo))
		default:
			c.Gap(protocol.GapUnknownField)
		}
		c.Done(change)
		c.Done(how)
	}
	c.Offers = sessionOffer("Any change to " + c.Summary)
	return c
}
