package opencode

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// use judges a call by its input. One that isn't plain has more to it than that, and is of no class that a rule runs.
func (p payload) use(place project.Place, plain bool) adapter.Use {
	args := adapter.FieldsOf(p.Args)
	text := func(name string) string { return adapter.Take[string](args, name) }
	var u adapter.Use
	switch p.Tool {
	case "todowrite", "question", "plan_exit":
		return adapter.Inert()
	case "bash":
		command := text("command")
		place.Dir = place.Locate(cmp.Or(text("workdir"), ".")).Real
		args.Skip("timeout", "description")
		return adapter.Running(place, command, plain && !args.Unknown() && filepath.Separator == '/')
	case "read":
		u = adapter.Reading(place, text("filePath"))
	case "glob", "grep":
		dir, files := cmp.Or(text("path"), "."), text("include")
		if p.Tool == "glob" {
			files = text("pattern")
		}
		u = adapter.Reading(place, dir, filepath.Join(dir, files))
	case "edit", "write":
		u = adapter.Editing(place, text("filePath"))
	case "apply_patch":
		u = adapter.Editing(place, patched(text("patchText"))...)
	default:
		return adapter.Foreign(place, p.Tool, args)
	}
	if !plain {
		u.Class = protocol.ClassOther
	}
	return u
}

// patched lists the files that a patch names.
func patched(patch string) (paths []string) {
	for line := range strings.Lines(patch) {
		header, marked := strings.CutPrefix(strings.TrimSpace(line), "***")
		if _, path, named := strings.Cut(header, ":"); marked && named {
			paths = append(paths, strings.TrimSpace(path))
		}
	}
	return paths
}

func (r permission) use(place project.Place) adapter.Use {
	name := adapter.Take[string](adapter.FieldsOf(r.p.Request), "permission")
	return r.p.use(place, (name == r.p.Tool || name == "edit") && r.Describe(place).Complete())
}

// held is a call that a guardrail has stopped. A plugin can't make OpenCode ask, so the call waits for the app alone.
type held struct{ p payload }

func (held) Kind() beckon.RequestKind { return beckon.Permission }
func (held) HidesPrompt() bool        { return false }

func (h held) Describe(place project.Place) protocol.Call {
	c := h.p.newCard(place, h.p.Tool)
	c.tool(h.p.Args)
	return c.Call
}

func (held) Reply(_ project.Place, answer protocol.Answer) (adapter.Output, string) {
	if answer.Decision == beckon.Allow {
		return adapter.Output{}, ""
	}
	return refuse(adapter.Denial(answer)), ""
}
