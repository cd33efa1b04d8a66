package adapter

import (
	"slices"
	"strings"

	"github.com/beckon/beckon/clients/cli/filechange"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/protocol"
)

// Card builds the call that a person is shown. Whatever it can't show leaves a gap, so that the call can only be denied.
type Card struct {
	protocol.Call
	Place project.Place
}

// Note adds a line about how the call runs.
func (c *Card) Note(text string) { c.Notes = append(c.Notes, text) }

// Gap marks the call incomplete.
func (c *Card) Gap(gap protocol.Gap) { c.GapIf(true, gap) }

// GapIf marks the call incomplete if something is missing.
func (c *Card) GapIf(missing bool, gap protocol.Gap) {
	if missing && !slices.Contains(c.Gaps, gap) {
		c.Gaps = append(c.Gaps, gap)
	}
}

// Done takes what is left of an input once each field that the card shows has been taken out.
func (c *Card) Done(fields Fields) { c.GapIf(fields.Unknown(), protocol.GapUnknownField) }

// Locate returns where a path leads.
func (c *Card) Locate(given string) project.Path {
	path := c.Place.Locate(given)
	c.GapIf(path.Unsure || given == "", protocol.GapNotShown)
	return path
}

// RunsIn notes a command's folder, unless that is the project's root.
func (c *Card) RunsIn(dir project.Path) {
	if dir.Outside {
		c.Note("Runs outside the project, in " + dir.Shown)
	} else if dir.Shown != "." {
		c.Note("Runs in " + dir.Shown)
	}
}

// Read returns a file as it is now.
func (c *Card) Read(file project.Path) (text string, exists bool) {
	text, exists, err := filechange.Read(file.Real)
	c.GapIf(err != nil, protocol.GapNotShown)
	return text, exists
}

// Hunks returns the diff of two texts.
func (c *Card) Hunks(before, after string) string {
	hunks, whole := filechange.Hunks(before, after)
	c.GapIf(!whole, protocol.GapCut)
	return hunks
}

// Move makes a change a move too, and notes any file that it would overwrite, which no agent's own diff shows.
func (c *Card) Move(change *protocol.Change, to project.Path) {
	change.MovedTo, change.Outside = to.Shown, to.Outside
	if _, exists := c.Read(to); exists {
		c.Note("Overwrites " + to.Shown)
	}
}

// Change adds a change to a file.
func (c *Card) Change(file project.Path, change protocol.Change) {
	change.Path, change.Outside = file.Shown, change.Outside || file.Outside
	// A second change to a file would start from the first, and not from the disk.
	c.GapIf(slices.ContainsFunc(c.Changes, func(earlier protocol.Change) bool {
		return earlier.Path == change.Path || earlier.MovedTo == change.Path
	}), protocol.GapNotShown)
	c.Changes, c.Outside = append(c.Changes, change), c.Outside || change.Outside
	c.Summary = strings.TrimPrefix(c.Summary+", ", ", ") + file.Shown
}
