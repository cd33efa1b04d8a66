package claudecode

import (
	"encoding/json"
	"strings"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/filechange"
	"github.com/beckon/beckon/shared/protocol"
)

type edit struct {
	old, new string
	all      bool
}

// change describes a Write, an Edit or a MultiEdit as a diff against the file as it is now.
func (d *describer) change(tool string) {
	given := d.text("file_path")
	file := d.file(protocol.Edit, given)
	before, exists := d.Read(file)
	change := protocol.Change{Path: file.Shown, Outside: file.Outside, Kind: "create"}
	var after string
	exact := true
	if tool == "Write" {
		if after = d.text("content"); exists {
			change.Kind = "overwrite"
		}
	} else {
		edits := d.edits(tool)
		if exists || len(edits) == 0 || edits[0].old != "" {
			change.Kind = "edit"
		}
		if !exists && len(edits) == 1 && edits[0].old != "" {
			d.Note("The file wasn't found, so line numbers count from the replaced text")
			before = edits[0].old
		}
		// Claude Code matches as if every line ended in a newline alone, and keeps the file's endings.
		before = strings.ReplaceAll(before, "\r\n", "\n")
		if after, change.Replacements, exact = apply(before, edits); !exact && len(edits) > 0 {
			before, after = edits[0].old, edits[0].new
		}
	}
	d.GapIf(!exact || given == "", protocol.GapNotShown)
	change.Diff = d.Hunks(before, after)
	d.Changes = []protocol.Change{change}
}

func (d *describer) edits(tool string) []edit {
	read := func(fields map[string]json.RawMessage) edit {
		return edit{adapter.Take[string](fields, "old_string"), adapter.Take[string](fields, "new_string"), adapter.Take[bool](fields, "replace_all")}
	}
	if tool == "Edit" {
		return []edit{read(d.input)}
	}
	var edits []edit
	for _, fields := range adapter.Take[[]map[string]json.RawMessage](d.input, "edits") {
		if edits = append(edits, read(fields)); len(fields) > 0 {
			d.Gap(protocol.GapUnknownField)
		}
	}
	return edits
}

// apply makes the edits as Claude Code would. It isn't exact if some text isn't found just
// once, since Claude Code then tries looser matches, such as with other quotation marks.
func apply(text string, edits []edit) (after string, replacements int, exact bool) {
	// Each edit searches all of the text, and may multiply its length.
	const maxSearched = 64 * filechange.MaxBytes
	searched := 0
	for _, e := range edits {
		if searched += len(text); searched > maxSearched || len(text) > filechange.MaxBytes {
			return "", 0, false
		}
		if e.old == "" {
			if strings.TrimSpace(text) != "" {
				return "", 0, false
			}
			text = e.new
			continue
		}
		n := strings.Count(text, e.old)
		if n == 0 || (n > 1 && !e.all) || n*len(e.new) > filechange.MaxBytes {
			return "", 0, false
		}
		// Deleting text takes the line's end with it.
		if e.new == "" && !strings.HasSuffix(e.old, "\n") && strings.Contains(text, e.old+"\n") {
			e.old += "\n"
		}
		if e.all {
			replacements += strings.Count(text, e.old)
		}
		text = strings.ReplaceAll(text, e.old, e.new)
	}
	return text, replacements, len(edits) > 0
}
