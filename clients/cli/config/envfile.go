package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The dotenv libraries expand $VARIABLES, which would let the environment into the file; give up on the whole
// file at one bad line; and can't edit it in place. Hence this reader.

// line is one line of an env file.
type line struct {
	// text is all of it, with its line break.
	text string
	// before and after are the text around the value and its quotes.
	before, value, after string
	// name is in upper case. It is empty for a comment or a blank line.
	name string
	// garbled says that the line isn't NAME=value. Its name is then its first word, and its value empty.
	garbled bool
}

func readText(path string) (string, error) {
	raw, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		// A link to nowhere is a file that can't be read, and must not hand over to a wider source.
		if target, linkErr := os.Readlink(path); linkErr == nil {
			return "", fmt.Errorf("%s links to %s, which is missing", path, target)
		}
	}
	if err != nil {
		return "", err
	}
	text, _, err := transform.String(utf.BOMOverride(transform.Nop), string(raw))
	if strings.ContainsRune(text, 0) {
		return "", fmt.Errorf("%s is not plain text; save it as UTF-8", path)
	}
	return text, err
}

// readFile returns a file's settings, of which the last of each name counts, as in a shell.
func readFile(path string) (values Values, problems []string, err error) {
	text, err := readText(path)
	if err != nil {
		return nil, nil, err
	}
	values = Values{}
	for i, l := range splitLines(text) {
		known := slices.Contains(names, l.name)
		if known {
			values[l.name] = l.value
		}
		switch {
		case l.garbled:
			problems = append(problems, fmt.Sprintf("Line %d of %s is not NAME=value, or a # comment.", i+1, path))
		case !known && strings.HasPrefix(l.name, "BECKON"):
			problems = append(problems, fmt.Sprintf("Line %d of %s sets %s, which is not one of %s.", i+1, path, l.name, strings.Join(names, ", ")))
		}
	}
	return values, problems, nil
}

func splitLines(text string) (lines []line) {
	for text != "" {
		end := len(text)
		if i := strings.IndexAny(text, "\r\n"); i >= 0 {
			if end = i + 1; strings.HasPrefix(text[i:], "\r\n") {
				end++
			}
		}
		l := parseLine(text[:end])
		l.text, text = text[:end], text[end:]
		lines = append(lines, l)
	}
	return lines
}

func parseLine(text string) line {
	rest := strings.TrimLeftFunc(text, isBlank)
	if rest == "" || rest[0] == '#' {
		return line{}
	}
	name, rest := firstWord(rest)
	if name == "EXPORT" || name == "SET" {
		name, rest = firstWord(rest)
	}
	body := strings.TrimRight(text, "\r\n")
	garbled := line{name: name, garbled: true, after: text[len(body):]}

	rest, assigns := strings.CutPrefix(rest, "=")
	if !assigns || name == "" {
		return garbled
	}
	start := len(text) - len(rest)
	rest = body[start:]
	padded := strings.TrimLeftFunc(rest, isBlank)
	if padded != rest && strings.HasPrefix(padded, "#") {
		return line{name: name, before: text[:start], after: text[start:]}
	}
	start += len(rest) - len(padded)

	value, length := unquote(padded)
	if tail := trim(padded[length:]); tail != "" && tail[0] != '#' {
		return garbled
	}
	return line{name: name, before: text[:start], value: value, after: text[start+length:]}
}

// firstWord cuts off a variable's name, and the blanks after it.
func firstWord(text string) (word, rest string) {
	rest = strings.TrimLeftFunc(text, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
	return strings.ToUpper(text[:len(text)-len(rest)]), strings.TrimLeftFunc(rest, isBlank)
}

// unquote reads the value at the start of text, and says how many bytes it took up.
// Curly quotes count, since TextEdit and chat apps put them in unasked.
func unquote(text string) (value string, length int) {
	first, size := utf8.DecodeRuneInString(text)
	for _, quotes := range []string{`"“”„`, `'‘’`} {
		if end := strings.IndexAny(text[size:], quotes); end >= 0 && strings.ContainsRune(quotes, first) {
			_, closing := utf8.DecodeRuneInString(text[size+end:])
			return trim(text[size : size+end]), size + end + closing
		}
	}
	afterBlank := false
	for i, r := range text {
		if r == '#' && afterBlank {
			text = text[:i]
			break
		}
		afterBlank = isBlank(r)
	}
	value = strings.TrimRightFunc(text, isBlank)
	return value, len(value)
}

// isBlank includes the zero-width space, byte order mark and Ctrl-Z that pasting and joining files leave behind.
func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' || r == '\x1a' }

func trim(text string) string { return strings.TrimFunc(text, isBlank) }
