// Package settingsfile edits another program's JSON settings, and touches no byte that it needn't.
//
// Edits are splices at the offsets that the parser gives, so comments, order, indentation and line endings stay,
// and taking out what was put in gives back the same bytes. The little that the text can't tell afterwards,
// such as whether an empty list was there before, is kept in a Receipt.
package settingsfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/beckon/beckon/clients/cli/atomicfile"
)

const (
	byteOrderMark = "\ufeff"
	// utf16Mark starts what Windows PowerShell writes, which agents read too.
	utf16Mark = "\xff\xfe"
	// maxBrackets bounds the parser's stack, since it has no limit on nesting.
	maxBrackets = 100_000
)

// Receipt is how a file stood before anything was added to it.
type Receipt struct {
	NoFile   bool `json:"no_file,omitempty"`
	NoFolder bool `json:"no_folder,omitempty"`
	// Blank is the whole text of a file that held no JSON.
	Blank *string `json:"blank,omitempty"`
	// Empty is the text of each object or list that was there but empty, by its path.
	Empty map[string]string `json:"empty,omitempty"`
}

// File is a settings file, as edited so far.
type File struct {
	Receipt Receipt

	path  string
	mode  fs.FileMode
	found bool
	// saved is the file on disk, and opened is text as it was before any edit.
	saved, opened string
	mark, text    string
	encoding      encoding.Encoding
	blank         *string
	root          hujson.Value
}

// Open reads a file. One that is missing or blank reads as an empty object.
func Open(path string) (*File, error) {
	f := &File{path: path, mode: 0o600, encoding: encoding.Nop}
	raw, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if info, err := os.Stat(path); err == nil {
		f.found, f.mode = true, info.Mode().Perm()
	}
	f.saved = string(raw)
	text := f.saved
	if strings.HasPrefix(text, utf16Mark) {
		f.encoding = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	}
	if text, err = f.encoding.NewDecoder().String(text); err != nil || strings.ContainsRune(text, 0) {
		return nil, fmt.Errorf("%s is not plain text; save it as UTF-8", path)
	}
	text, marked := strings.CutPrefix(text, byteOrderMark)
	if marked {
		f.mark = byteOrderMark
	}
	if strings.TrimSpace(text) == "" {
		blank := text
		f.blank, text = &blank, "{}\n"
	}
	if strings.Count(text, "[")+strings.Count(text, "{") > maxBrackets {
		return nil, fmt.Errorf("%s has over %d brackets, which is too many for settings", path, maxBrackets)
	}
	if err := f.setText(text); err != nil {
		return nil, fmt.Errorf("%s is not valid JSON: %s", path, strings.TrimPrefix(err.Error(), "hujson: "))
	}
	if f.root.Value.Kind() != '{' {
		return nil, fmt.Errorf("%s does not hold a JSON object", path)
	}
	f.opened = text
	return f, nil
}

func (f *File) setText(text string) error {
	root, err := hujson.Parse([]byte(text))
	if err == nil {
		f.text, f.root = text, root
	}
	return err
}

// Path is where the file was opened.
func (f *File) Path() string { return f.path }

// Strict reports whether the file is plain JSON, with no comments or trailing commas.
func (f *File) Strict() bool { return f.root.IsStandard() }

// Decode reads the value at a path into v, and reports whether there was one of that shape.
func (f *File) Decode(at Path, v any) bool {
	found := f.find(at)
	if found == nil {
		return false
	}
	plain := found.Clone()
	plain.Standardize()
	return json.Unmarshal(plain.Pack(), v) == nil
}

// Changed reports whether Save has anything to do.
func (f *File) Changed() bool { return f.text != f.opened }

// Save writes the edits through any link, in one step. If they leave nothing of a file
// that the receipt says was missing, the file goes.
func (f *File) Save() error {
	if !f.Changed() {
		return nil
	}
	if f.mode&0o200 == 0 {
		return fmt.Errorf("%s is read-only", f.path)
	}
	if now, _ := os.ReadFile(f.path); string(now) != f.saved {
		return fmt.Errorf("%s was changed by another program just now; try again", f.path)
	}
	target, err := atomicfile.Resolve(f.path)
	if err != nil {
		return err
	}
	text := f.text
	switch emptied := strings.TrimSpace(f.text) == "{}"; {
	case emptied && f.Receipt.NoFile:
		err := os.Remove(target)
		if f.Receipt.NoFolder {
			_ = os.Remove(filepath.Dir(target)) // It stays if the program has put something in it since.
		}
		return err
	case emptied && f.Receipt.Blank != nil:
		text = *f.Receipt.Blank
	case !f.found:
		_, err := os.Stat(filepath.Dir(target))
		f.Receipt = Receipt{NoFile: true, NoFolder: errors.Is(err, fs.ErrNotExist)}
	case f.blank != nil:
		f.Receipt = Receipt{Blank: f.blank}
	}
	if text, err = f.encoding.NewEncoder().String(f.mark + text); err != nil {
		return err
	}
	return atomicfile.Write(f.path, []byte(text), f.mode)
}
