package claudecode

import (
	"path"
	"strings"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/protocol"
)

// describer takes each field that it understands out of the input, so that what is left at the end is unknown.
type describer struct {
	adapter.Card
	input adapter.Fields
}

func (d *describer) permission(c toolCall) {
	d.Tool = c.Tool
	switch c.Tool {
	case "Bash", "PowerShell":
		d.command()
	case "Read":
		d.file(protocol.Read, d.text("file_path"))
		d.input.Skip("offset", "limit", "pages")
	case "Grep":
		// All its other fields narrow what is read.
		d.file(protocol.Read, d.text("path"))
		d.input = nil
	case "Glob":
		dir, pattern := d.text("path"), d.text("pattern")
		if !path.IsAbs(pattern) {
			pattern = path.Join(dir, pattern)
		}
		d.file(protocol.Read, pattern)
	case "WebFetch":
		d.Action, d.Summary = protocol.Fetch, d.text("url")
		d.input.Skip("prompt")
	case "WebSearch":
		d.Action, d.Summary = protocol.Search, d.text("query")
		d.input.Skip("allowed_domains", "blocked_domains")
	case "Write", "Edit", "MultiEdit":
		d.change(c.Tool)
		d.done()
		return
	case "NotebookEdit":
		d.file(protocol.Edit, d.text("notebook_path"))
		d.input = nil
	case "Agent", "Task":
		d.Action, d.Summary, d.Description = protocol.Subagent, d.text("subagent_type"), d.text("description")
		d.input = nil
	default:
		// The card says nothing of these but their arguments, so no field is left out.
		d.Action, d.input = protocol.Other, nil
		if strings.HasPrefix(c.Tool, "mcp__") {
			d.Action = protocol.MCP
		}
	}
	d.done()
	if adapter.FieldsOf(c.Input) != nil {
		d.Arguments = protocol.Arguments(c.Input)
	}
}

func (d *describer) command() {
	d.Action, d.Summary, d.Description = protocol.Run, d.text("command"), d.text("description")
	d.input.Skip("timeout")
	d.RunsIn(d.Locate("."))
	if d.flag("run_in_background") {
		d.Note("Runs in the background")
	}
	if d.flag("dangerouslyDisableSandbox") {
		d.Note("Runs outside the sandbox")
	}
}

func (d *describer) file(action protocol.Action, given string) project.Path {
	found := d.Place.Locate(given)
	d.Action, d.Summary, d.Outside = action, found.Shown, found.Outside
	// Claude Code trims a path before it opens it.
	if found.Unsure || given != strings.TrimSpace(given) {
		d.Gap(protocol.GapNotShown)
	}
	return found
}

func (d *describer) text(name string) string { return adapter.Take[string](d.input, name) }
func (d *describer) flag(name string) bool   { return adapter.Take[bool](d.input, name) }

// done counts even a null field as unknown.
func (d *describer) done() { d.GapIf(len(d.input) > 0, protocol.GapUnknownField) }
