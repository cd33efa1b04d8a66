package opencode

import (
	"fmt"
	"strings"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/shared/protocol"
)

// edit shows OpenCode's own diffs, since it matches old text loosely and only it knows what it found.
func (c *card) edit(metadata, args adapter.Fields) {
	c.Action = protocol.Edit
	path, diff := adapter.Take[string](metadata, "filepath"), adapter.Take[string](metadata, "diff")
	files := adapter.Take[[]adapter.Fields](metadata, "files")
	if len(files) == 0 {
		c.change(path, "", diff, map[bool]string{true: "add"}[c.Tool == "write"])
	}
	c.GapIf(len(files) > adapter.MaxPaths, protocol.GapCut)
	for _, file := range files[:min(len(files), adapter.MaxPaths)] {
		text := func(name string) string { return adapter.Take[string](file, name) }
		c.change(text("filePath"), text("movePath"), text("patch"), text("type"))
		file.Skip("relativePath", "additions", "deletions")
		c.Done(file)
	}
	args.Skip("filePath", "content", "oldString", "newString", "replaceAll", "patchText")
	c.Done(args)
	c.Done(metadata)
}

func (c *card) change(path, moveTo, diff, how string) {
	file := c.locate(path)
	before, exists := c.Read(file)
	hunks, fits := restore(diff, before)
	c.GapIf(!fits, protocol.GapNotShown)
	change := protocol.Change{Kind: "edit", Diff: hunks}
	switch {
	case !exists:
		change.Kind = "create"
	case how == "add":
		change.Kind = "overwrite"
	case how == "delete":
		change.Kind = "delete"
	}
	if moveTo != "" {
		c.Move(&change, c.locate(moveTo))
	}
	c.Change(file, change)
}

// restore returns a diff's hunks with the indentation that OpenCode strips from
// them put back, and whether their old lines are those of the file as it is now.
func restore(diff, before string) (hunks string, fits bool) {
	_, body, found := strings.Cut(strings.ReplaceAll(diff, "\r\n", "\n"), "\n@@")
	if !found {
		return "", false
	}
	file := strings.Split(strings.ReplaceAll(strings.TrimPrefix(before, "\uFEFF"), "\r\n", "\n"), "\n")
	lines := strings.Split(strings.TrimSuffix("@@"+body, "\n"), "\n")
	at, indent := 0, ""
	fits = true
	for _, line := range lines {
		if _, err := fmt.Sscanf(line, "@@ -%d", &at); err == nil || line == "" || (line[0] != ' ' && line[0] != '-') {
			continue
		}
		if at < 1 || at > len(file) || !strings.HasSuffix(file[at-1], line[1:]) || strings.TrimSpace(file[at-1]) != strings.TrimSpace(line[1:]) {
			fits = false
		} else if strings.TrimSpace(line[1:]) != "" && stripped(line) {
			indent = strings.TrimSuffix(file[at-1], line[1:])
		}
		at++
	}
	for i, line := range lines {
		if stripped(line) {
			lines[i] = line[:1] + indent + line[1:]
		}
	}
	return strings.Join(lines, "\n") + "\n", fits
}

// stripped reports whether OpenCode takes indentation from such a line.
func stripped(line string) bool { return len(line) > 1 && strings.ContainsAny(line[:1], " +-") }
