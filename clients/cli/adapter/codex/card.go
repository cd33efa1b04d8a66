package codex

import (
	"bytes"
	"encoding/json"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// card also keeps what a rule is judged by, whichever way the request came.
type card struct {
	adapter.Card
	// dir is where a command runs, and paths are the files that a patch names, as they were given.
	dir   string
	paths []string
	// altered says that more than those, and its text, decides what the call does.
	altered bool
}

func newCard(place project.Place, subagent, tool string, action protocol.Action) *card {
	call := protocol.Call{Kind: beckon.Permission, Subagent: subagent, Tool: tool, Action: action}
	return &card{Card: adapter.Card{Call: call, Place: place}, dir: "."}
}

func (c *card) runsIn(given string) {
	c.dir = given
	c.RunsIn(c.Locate(given))
}

func (c *card) locate(given string) project.Path {
	c.paths = append(c.paths, given)
	return c.Locate(given)
}

// granting notes the access that a command asks for beyond its sandbox's.
func (c *card) granting(permissions json.RawMessage) {
	var compact bytes.Buffer
	if json.Compact(&compact, permissions) == nil && compact.String() != "null" {
		c.Note("Gets more access: " + compact.String())
	} else {
		c.Note("May run outside the sandbox")
	}
}

// add shows what it would overwrite, which Codex's own diff doesn't.
func (c *card) add(path, text string) {
	file := c.locate(path)
	before, exists := c.Read(file)
	change := protocol.Change{Kind: "create", Diff: c.Hunks(before, text)}
	if exists {
		change.Kind = "overwrite"
	}
	c.Change(file, change)
}

func (c *card) remove(path string) {
	file := c.locate(path)
	before, _ := c.Read(file)
	c.Change(file, protocol.Change{Kind: "delete", Diff: c.Hunks(before, "")})
}

func (c *card) update(path, moveTo, hunks string) {
	change := protocol.Change{Kind: "edit", Diff: hunks}
	if moveTo != "" {
		c.Move(&change, c.locate(moveTo))
	}
	c.Change(c.locate(path), change)
}
