package codex

import (
	"cmp"
	"slices"
	"strings"

	"github.com/beckon/beckon/clients/cli/adapter"
)

const marker = "*** "

// patch shows a patch in Codex's own format as diffs against the files as they are now.
// It reports false for anything but the plain format with exact matches, since Codex then guesses.
func (c *card) patch(text string) (exact bool) {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if len(lines) < 3 || lines[0] != marker+"Begin Patch" || lines[len(lines)-1] != marker+"End Patch" || strings.Contains(text, "\r") {
		return false
	}
	exact = true
	for lines = lines[1 : len(lines)-1]; len(lines) > 0; {
		if len(c.paths) > adapter.MaxPaths {
			return false
		}
		end := 1
		for end < len(lines) && !startsFile(lines[end]) {
			end++
		}
		exact = c.patchFile(lines[0], lines[1:end]) && exact
		lines = lines[end:]
	}
	return exact
}

func startsFile(line string) bool {
	return strings.HasPrefix(line, marker) && strings.Contains(line, " File: ")
}

func (c *card) patchFile(header string, body []string) (exact bool) {
	verb, path, _ := strings.Cut(strings.TrimPrefix(header, marker), " File: ")
	// Codex trims a line before it looks for a marker, so one that is indented may start a file of its own.
	exact = plain(path) && !slices.ContainsFunc(body, func(line string) bool {
		return !strings.HasPrefix(line, marker) && strings.HasPrefix(strings.TrimSpace(line), marker)
	})
	moveTo := ""
	if verb == "Update" && len(body) > 0 && strings.HasPrefix(body[0], marker+"Move to: ") {
		moveTo, body = strings.TrimPrefix(body[0], marker+"Move to: "), body[1:]
	}
	if slices.Contains(c.paths, path) {
		// A second change can't be shown, so the file isn't compared again. Rules still judge where it moves to.
		c.locate(cmp.Or(moveTo, path))
		return false
	}
	switch verb {
	case "Add":
		var text strings.Builder
		for _, line := range body {
			line, added := strings.CutPrefix(line, "+")
			text.WriteString(line + "\n")
			exact = exact && added
		}
		c.add(path, text.String())
		return exact
	case "Delete":
		c.remove(path)
		return exact && len(body) == 0
	case "Update":
		before, exists := c.Read(c.locate(path))
		after, applied := apply(before, body)
		c.update(path, moveTo, c.Hunks(before, after))
		return exact && plain(moveTo) && exists && applied
	}
	return false
}

func plain(path string) bool { return path == strings.TrimSpace(path) && !strings.HasPrefix(path, "~") }

// chunk replaces old with new, somewhere after the line that is its anchor.
type chunk struct {
	anchor   string
	old, new []string
	atEnd    bool
}

func chunksOf(body []string) (chunks []chunk, ok bool) {
	for _, line := range body {
		anchor, starts := strings.CutPrefix(line, "@@ ")
		if starts || line == "@@" || chunks == nil {
			chunks = append(chunks, chunk{})
		}
		switch last := &chunks[len(chunks)-1]; {
		case starts:
			last.anchor = anchor
		case line == "@@":
		case last.atEnd:
			return nil, false
		case line == marker+"End of File":
			last.atEnd = true
		case line == "", line[0] == ' ':
			line = strings.TrimPrefix(line, " ")
			last.old, last.new = append(last.old, line), append(last.new, line)
		case line[0] == '-':
			last.old = append(last.old, line[1:])
		case line[0] == '+':
			last.new = append(last.new, line[1:])
		default:
			return nil, false
		}
	}
	return chunks, true
}

// apply takes each chunk's first match after the one before, as Codex does. A chunk that only adds goes at the file's end.
func apply(text string, body []string) (after string, exact bool) {
	chunks, ok := chunksOf(body)
	// Every line here has a newline on each side, so that a search for text finds only whole lines.
	rest := "\n"
	if text != "" {
		rest += strings.TrimSuffix(text, "\n") + "\n"
	}
	var done, appended strings.Builder
	for _, c := range chunks {
		at := 0
		if c.anchor != "" {
			if at = strings.Index(rest, "\n"+c.anchor+"\n"); at < 0 {
				return text, false
			}
			at += 1 + len(c.anchor)
		}
		old, into := "\n"+joined(c.old), &done
		if len(c.old) == 0 {
			into = &appended
		} else if c.atEnd {
			at = max(at, len(rest)-len(old))
		}
		found := strings.Index(rest[at:], old)
		if found < 0 {
			return text, false
		}
		done.WriteString(rest[1 : at+found+1])
		into.WriteString(joined(c.new))
		rest = rest[at+found+len(old)-1:]
	}
	after = done.String() + rest[1:] + appended.String()
	// Codex takes an empty last line for the file's final newline.
	if after == "\n" || strings.HasSuffix(after, "\n\n") {
		after = after[:len(after)-1]
	}
	return after, ok
}

func joined(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return strings.Join(lines, "\n") + "\n"
}
