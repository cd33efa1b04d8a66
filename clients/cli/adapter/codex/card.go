package codex

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/filechange"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// card builds the call that a person is shown, whichever way the request came.
type card struct {
	protocol.Call
	place project.Place
	// dir is where a command runs, and paths are the files that a patch names, as they were given.
	dir   string
	paths []string
	// altered says that more than those, and its text, decides what the call does.
	altered bool
}

func newCard(place project.Place, subagent, tool string, action protocol.Action) *card {
	return &card{Call: protocol.Call{Kind: beckon.Permission, Subagent: subagent, Tool: tool, Action: action}, place: place, dir: "."}
}

func (c *card) note(text string) { c.Notes = append(c.Notes, text) }

func (c *card) gap(gap protocol.Gap) {
	if !slices.Contains(c.Gaps, gap) {
		c.Gaps = append(c.Gaps, gap)
	}
}

func (c *card) done(fields adapter.Fields) {
	if fields.Unknown() {
		c.gap(protocol.GapUnknownField)
	}
}

func (c *card) runsIn(given string) {
	c.dir = given
	switch dir := c.place.Locate(given); {
	case dir.Unsure:
		c.gap(protocol.GapNotShown)
	case dir.Outside:
		c.note("Runs outside the project, in " + dir.Shown)
	case dir.Shown != ".":
		c.note("Runs in " + dir.Shown)
	}
}

// granting notes the access that a command asks for beyond its sandbox's.
func (c *card) granting(permissions json.RawMessage) {
	var compact bytes.Buffer
	if json.Compact(&compact, permissions) == nil && compact.String() != "null" {
		c.note("Gets more access: " + compact.String())
	} else {
		c.note("May run outside the sandbox")
	}
}

func (c *card) locate(given string) project.Path {
	file := c.place.Locate(given)
	c.paths = append(c.paths, given)
	if c.Outside = c.Outside || file.Outside; file.Unsure || given == "" {
		c.gap(protocol.GapNotShown)
	}
	return file
}

func (c *card) read(file project.Path) (text string, exists bool) {
	text, exists, err := filechange.Read(file.Real)
	if err != nil {
		c.gap(protocol.GapNotShown)
	}
	return text, exists
}

func (c *card) hunks(before, after string) string {
	hunks, whole := filechange.Hunks(before, after)
	if !whole {
		c.gap(protocol.GapCut)
	}
	return hunks
}

// add shows what it would overwrite, which Codex's own diff doesn't.
func (c *card) add(path, text string) {
	file := c.locate(path)
	before, exists := c.read(file)
	change := protocol.Change{Kind: "create", Diff: c.hunks(before, text)}
	if exists {
		change.Kind = "overwrite"
	}
	c.change(file, change)
}

func (c *card) remove(path string) {
	file := c.locate(path)
	before, _ := c.read(file)
	c.change(file, protocol.Change{Kind: "delete", Diff: c.hunks(before, "")})
}

func (c *card) update(path, moveTo, hunks string) {
	change := protocol.Change{Kind: "edit", Diff: hunks}
	if moveTo != "" {
		target := c.locate(moveTo)
		change.MovedTo, change.Outside = target.Shown, target.Outside
		if _, exists := c.read(target); exists {
			c.note("Overwrites " + target.Shown)
		}
	}
	c.change(c.locate(path), change)
}

func (c *card) change(file project.Path, change protocol.Change) {
	change.Path, change.Outside = file.Shown, change.Outside || file.Outside
	// A second change to a file would start from the first, and not from the disk.
	if slices.ContainsFunc(c.Changes, func(earlier protocol.Change) bool {
		return earlier.Path == change.Path || earlier.MovedTo == change.Path
	}) {
		c.gap(protocol.GapNotShown)
	}
	c.Changes = append(c.Changes, change)
	c.Summary = strings.TrimPrefix(c.Summary+", ", ", ") + file.Shown
}
