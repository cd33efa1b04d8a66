package opencode

import (
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

type permission struct{ p payload }

func (permission) Kind() beckon.RequestKind { return beckon.Permission }
func (permission) HidesPrompt() bool        { return false }

// Describe shows the tool's call whichever permission is asked for, since the call may run with no further prompt.
func (r permission) Describe(place project.Place) protocol.Call {
	request := adapter.FieldsOf(r.p.Request)
	name, metadata := adapter.Take[string](request, "permission"), adapter.Take[adapter.Fields](request, "metadata")
	patterns, always := adapter.Take[[]string](request, "patterns"), adapter.Take[[]string](request, "always")
	request.Skip("id", "sessionID", "tool")

	c := r.p.newCard(place, cmp.Or(r.p.Tool, name))
	if name == "edit" {
		c.edit(metadata, adapter.FieldsOf(r.p.Args))
	} else {
		c.tool(r.p.Args)
	}
	switch name {
	case "external_directory":
		c.Note("Reaches outside the project: " + strings.Join(patterns, ", "))
	case "doom_loop":
		c.Note("Repeats the same call")
	}
	c.Done(request)
	if len(always) > 0 {
		offer := protocol.Offer{ID: "always", Kind: "rule", Scope: beckon.ForSession, Rule: name + ": " + strings.Join(always, ", ")}
		if slices.Contains(always, "*") {
			offer.Kind, offer.Rule = "tool", name
		}
		c.Offers = []protocol.Offer{offer}
	}
	return c.Call
}

func (r permission) Reply(_ project.Place, answer protocol.Answer) (adapter.Output, string) {
	body := map[string]any{"reply": "once"}
	switch {
	case answer.Decision != beckon.Allow:
		// A rejection with no message would end the turn.
		body = map[string]any{"reply": "reject", "message": adapter.Denial(answer)}
	case answer.Offer != "":
		body["reply"] = "always"
	}
	return order{Post: "/permission/" + url.PathEscape(r.p.ID) + "/reply", Body: body}.output(), ""
}

type card struct{ adapter.Card }

func (p payload) newCard(place project.Place, tool string) *card {
	return &card{adapter.Card{Call: protocol.Call{Kind: beckon.Permission, Tool: tool, Subagent: p.Helper}, Place: place}}
}

func (c *card) locate(given string) project.Path {
	// OpenCode takes "~" for a folder's name.
	c.GapIf(strings.HasPrefix(given, "~"), protocol.GapNotShown)
	return c.Locate(given)
}

func (c *card) tool(input json.RawMessage) {
	args := adapter.FieldsOf(input)
	text := func(name string) string { return adapter.Take[string](args, name) }
	c.GapIf(args == nil, protocol.GapNotShown)
	c.Arguments = protocol.Arguments(input)
	switch c.Tool {
	case "bash":
		c.Action, c.Summary, c.Description = protocol.Run, text("command"), text("description")
		c.RunsIn(c.locate(cmp.Or(text("workdir"), ".")))
		args.Skip("timeout")
	case "read":
		file := c.locate(text("filePath"))
		c.Action, c.Summary, c.Outside = protocol.Read, file.Shown, file.Outside
		args.Skip("offset", "limit")
	case "webfetch":
		c.Action, c.Summary = protocol.Fetch, text("url")
		args.Skip("format", "timeout")
	case "task":
		c.Action, c.Summary = protocol.Subagent, text("subagent_type")
		return
	case "edit", "write":
		file := c.locate(text("filePath"))
		c.Action, c.Summary, c.Outside = protocol.Edit, file.Shown, file.Outside
		return
	default:
		// The arguments are all there is to show.
		c.Action = protocol.Other
		return
	}
	c.Done(args)
}
