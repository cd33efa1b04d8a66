package claudecode

import (
	"path"
	"slices"
	"strings"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/protocol"
)

// describer takes each field that it understands out of the input, so that what is left at the end is unknown.
type describer struct {
	place project.Place
	input adapter.Fields
	call  protocol.Call
}

func (d *describer) permission(c toolCall) {
	d.call.Tool = c.Tool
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
		d.call.Action, d.call.Summary = protocol.Fetch, d.text("url")
		d.input.Skip("prompt")
	case "WebSearch":
		d.call.Action, d.call.Summary = protocol.Search, d.text("query")
		d.input.Skip("allowed_domains", "blocked_domains")
	case "Write", "Edit", "MultiEdit":
		d.change(c.Tool)
		d.done()
		return
	case "NotebookEdit":
		d.file(protocol.Edit, d.text("notebook_path"))
		d.input = nil
	case "Agent", "Task":
		d.call.Action, d.call.Summary, d.call.Description = protocol.Subagent, d.text("subagent_type"), d.text("description")
		d.input = nil
	default:
		// The card says nothing of these but their arguments, so no field is left out.
		d.call.Action, d.input = protocol.Other, nil
		if strings.HasPrefix(c.Tool, "mcp__") {
			d.call.Action = protocol.MCP
		}
	}
	d.done()
	if adapter.FieldsOf(c.Input) != nil {
		d.call.Arguments = protocol.Arguments(c.Input)
	}
}

func (d *describer) command() {
	d.call.Action, d.call.Summary, d.call.Description = protocol.Run, d.text("command"), d.text("description")
	d.input.Skip("timeout")
	if dir := d.place.Locate("."); dir.Outside {
		d.note("Runs outside the project, in " + dir.Shown)
	} else if dir.Shown != "." {
		d.note("Runs in " + dir.Shown)
	}
	if d.flag("run_in_background") {
		d.note("Runs in the background")
	}
	if d.flag("dangerouslyDisableSandbox") {
		d.note("Runs outside the sandbox")
	}
}

func (d *describer) file(action protocol.Action, given string) project.Path {
	found := d.place.Locate(given)
	d.call.Action, d.call.Summary, d.call.Outside = action, found.Shown, found.Outside
	// Claude Code trims a path before it opens it.
	if found.Unsure || given != strings.TrimSpace(given) {
		d.gap(protocol.GapNotShown)
	}
	return found
}

func (d *describer) text(name string) string { return adapter.Take[string](d.input, name) }
func (d *describer) flag(name string) bool   { return adapter.Take[bool](d.input, name) }

func (d *describer) done() {
	if len(d.input) > 0 {
		d.gap(protocol.GapUnknownField)
	}
}

func (d *describer) note(text string) { d.call.Notes = append(d.call.Notes, text) }

func (d *describer) gap(gap protocol.Gap) {
	if !slices.Contains(d.call.Gaps, gap) {
		d.call.Gaps = append(d.call.Gaps, gap)
	}
}
