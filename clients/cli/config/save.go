package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/beckon/beckon/clients/cli/atomicfile"
)

const heading = "# Beckon's settings. While this file exists, BECKON_* variables in the environment are ignored.\n"

// Save sets values in config.env, keeps its other lines and comments, and makes it private.
func (c Config) Save(values Values) (changed bool, err error) {
	if c.Dir == "" {
		return false, errors.New("there is no home folder: HOME is not set")
	}
	var old string
	if _, err = os.Stat(c.File()); err == nil {
		old, err = readText(c.File())
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	text := old
	if text == "" {
		text = heading
	}
	for _, name := range names {
		if value, set := values[name]; set {
			if text, err = assign(text, name, value); err != nil {
				return false, err
			}
		}
	}
	if text == old {
		return false, os.Chmod(c.File(), 0o600)
	}
	return true, atomicfile.Write(c.File(), []byte(text), 0o600)
}

// assign gives a value to every line that sets the name, or adds one.
func assign(text, name, value string) (string, error) {
	spelled, err := spell(value)
	if err != nil {
		return "", fmt.Errorf("%s %w", name, err)
	}
	var out strings.Builder
	found := false
	for _, l := range splitLines(text) {
		switch {
		case l.name != name || (l.value == value && !l.garbled):
			out.WriteString(l.text)
		case l.garbled:
			out.WriteString(name + "=" + spelled + l.after)
		case strings.HasPrefix(l.after, "#"):
			// The comment followed a quote, and would now be read as part of the value.
			out.WriteString(l.before + spelled + " " + l.after)
		default:
			out.WriteString(l.before + spelled + l.after)
		}
		found = found || l.name == name
	}
	if found {
		return out.String(), nil
	}
	newline := "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	if !strings.HasSuffix(text, "\n") {
		text += newline
	}
	return text + name + "=" + spelled + newline, nil
}

// spell writes a value so that this package and a shell both read it back.
func spell(value string) (string, error) {
	plain := func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_-.:/@", r)
	}
	switch {
	case strings.TrimFunc(value, plain) == "":
		return value, nil
	case strings.ContainsAny(value, "'‘’\r\n"):
		return "", errors.New("can't hold a single quote or a line break")
	}
	return "'" + value + "'", nil
}

// suggestionFile is where the installer leaves the address that it was downloaded from.
const suggestionFile = "server"

// SuggestedServer returns the server that the installer came from, if it is known.
func (c Config) SuggestedServer() string {
	text, _ := readText(filepath.Join(c.Dir, suggestionFile))
	server, _ := ParseServer(trim(text))
	return server
}

// Erase removes the person's settings, key and computer id.
func (c Config) Erase() (err error) {
	for _, name := range []string{filepath.Base(c.File()), suggestionFile, computerFile, computerFile + ".lock"} {
		if failure := os.Remove(filepath.Join(c.Dir, name)); !errors.Is(failure, fs.ErrNotExist) {
			err = errors.Join(err, failure)
		}
	}
	return err
}
