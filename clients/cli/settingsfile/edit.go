package settingsfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/beckon/beckon/shared/protocol"
)

const whitespace = " \t\r\n"

// Append adds an item to the end of a list, making the list and the objects around it if they are missing.
func (f *File) Append(list Path, item any) error { return f.add(list, "", '[', item) }

// Add does likewise for an object's member, which must not be there yet.
func (f *File) Add(object Path, name string, value any) error { return f.add(object, name, '{', value) }

func (f *File) add(at Path, name string, kind hujson.Kind, item any) error {
	for f.find(at) == nil {
		item = wrap(kind, name, item)
		at, name = at.split()
		kind = '{'
	}
	container := f.find(at)
	if container.Value.Kind() != kind {
		return fmt.Errorf("%q in %s is not %s", at, f.path, map[hujson.Kind]string{'[': "a list", '{': "an object"}[kind])
	}
	entry := func(l layout) string {
		if kind == '{' {
			return string(hujson.String(name)) + l.colon() + l.spell(item)
		}
		return l.spell(item)
	}

	// The item goes after any comments at the container's end, which are about what came before.
	closer := container.EndOffset - 1
	end := len(strings.TrimRight(f.text[:closer], whitespace))
	siblings := children(container)
	if len(siblings) == 0 {
		if f.Receipt.Empty == nil {
			f.Receipt.Empty = map[string]string{}
		}
		f.Receipt.Empty[at.String()] = f.text[container.StartOffset:container.EndOffset]
		outer := f.layoutAt(container.StartOffset)
		inner := outer.deeper()
		return f.setText(f.text[:end] + inner.lineStart() + entry(inner) + outer.lineStart() + f.text[closer:])
	}

	last := siblings[len(siblings)-1]
	valueEnd := last.value.EndOffset
	l := f.layoutAt(last.head.StartOffset)
	if !strings.ContainsAny(string(last.head.BeforeExtra), "\r\n") && !endsInLineComment(f.text[valueEnd:end]) {
		l = layout{}
	}
	if hasTrailingComma := last.value.AfterExtra != nil; hasTrailingComma {
		return f.setText(f.text[:end] + l.lineStart() + entry(l) + "," + f.text[end:])
	}
	return f.setText(f.text[:valueEnd] + "," + f.text[valueEnd:end] + l.lineStart() + entry(l) + f.text[end:])
}

// endsInLineComment looks at what lies between two values, less its last whitespace.
func endsInLineComment(gap string) bool {
	for gap = strings.TrimRight(gap, whitespace); ; {
		_, comment, found := strings.Cut(gap, "/")
		if !found {
			return false
		}
		closer := "\n"
		if comment[0] == '*' {
			closer = "*/"
		}
		if _, gap, found = strings.Cut(comment[1:], closer); !found {
			return true
		}
	}
}

func wrap(kind hujson.Kind, name string, item any) any {
	if kind == '[' {
		return []any{item}
	}
	return map[string]any{name: item}
}

// Replace puts a new value in the place of one that exists.
func (f *File) Replace(at Path, value any) error {
	old := f.find(at)
	l := f.layoutAt(old.StartOffset)
	if !strings.ContainsAny(f.text[old.StartOffset:old.EndOffset], "\r\n") {
		l = layout{}
	}
	return f.setText(f.text[:old.StartOffset] + l.spell(value) + f.text[old.EndOffset:])
}

// Remove takes out a value that exists, and whatever that leaves empty, unless the receipt says it was so before.
func (f *File) Remove(at Path) error {
	parent, step := at.split()
	siblings := children(f.find(parent))
	i := indexOf(siblings, step)
	gone := siblings[i]
	comma := func(c child) int { return c.value.EndOffset + len(c.value.AfterExtra) }

	before, after := f.text[:gone.head.StartOffset], f.text[gone.value.EndOffset:]
	if i < len(siblings)-1 || gone.value.AfterExtra != nil {
		after = string(gone.value.AfterExtra) + f.text[comma(gone)+1:]
	} else if i > 0 {
		before = before[:comma(siblings[i-1])] + before[comma(siblings[i-1])+1:]
	}
	// A line comment keeps the line break that ends it, unless another follows.
	if rest := strings.TrimLeft(after, " \t\r"); !endsInLineComment(string(gone.head.BeforeExtra)) || strings.HasPrefix(rest, "\n") {
		before = strings.TrimRight(before, whitespace)
	}
	if err := f.setText(before + after); err != nil || len(siblings) > 1 {
		return err
	}
	return f.tidyEmpty(parent)
}

func (f *File) tidyEmpty(at Path) error {
	container := f.find(at)
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	now := squeeze(f.text[container.StartOffset:container.EndOffset])
	was, existed := f.Receipt.Empty[at.String()]
	switch hasComments := len(now) > len("{}"); {
	case existed && squeeze(was) == now:
		now = was
	case hasComments:
		return nil
	case len(at) > 0:
		return f.Remove(at)
	}
	return f.setText(f.text[:container.StartOffset] + now + f.text[container.EndOffset:])
}

// layout is how new text is laid out. The zero layout keeps it on one line.
type layout struct{ newline, indent, unit string }

// layoutAt returns the layout of the line that holds an offset.
func (f *File) layoutAt(offset int) layout {
	l := layout{newline: "\n", indent: f.indentAt(offset), unit: "  "}
	if i := strings.IndexAny(f.text, "\r\n"); i >= 0 && f.text[i] == '\r' {
		l.newline = "\r\n"
	}
	if members := children(&f.root); len(members) > 0 {
		if !strings.ContainsAny(f.text[f.root.StartOffset:f.root.EndOffset], "\r\n") {
			return layout{}
		}
		if unit := f.indentAt(members[0].head.StartOffset); unit != "" {
			l.unit = unit
		}
	}
	return l
}

func (f *File) indentAt(offset int) string {
	line := f.text[strings.LastIndexAny(f.text[:offset], "\r\n")+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (l layout) deeper() layout { return layout{l.newline, l.indent + l.unit, l.unit} }

func (l layout) lineStart() string { return l.newline + l.indent }

func (l layout) colon() string {
	if l.newline == "" {
		return ":"
	}
	return ": "
}

// spell leaves no text for a value that can't be encoded, which setText then refuses.
func (l layout) spell(value any) string {
	compact, _ := protocol.Encode(value)
	text := string(compact)
	if l.newline != "" {
		var indented bytes.Buffer
		_ = json.Indent(&indented, compact, l.indent, l.unit)
		text = indented.String()
	}
	return strings.ReplaceAll(strings.TrimSpace(text), "\n", l.newline)
}
