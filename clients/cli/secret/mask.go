package secret

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/beckon/beckon/shared/protocol"
)

// shortestPart keeps a line such as "}" from masking every brace. The whole value is masked however short it is.
const shortestPart = 8

// Mask passes output on with a value taken out, in the spellings in which programs print one by accident.
// It holds back only an end that may be the start of one, so a prompt or a progress bar still shows.
type Mask struct {
	out   io.Writer
	label string
	// spellings are by their first byte, longest first.
	spellings [256][][]byte
	held      []byte
}

// NewMask returns a writer that puts [name] in the value's place. Close it to let out what it holds.
func NewMask(out io.Writer, name string, value []byte) *Mask {
	m := &Mask{out: out, label: "[" + name + "]"}
	all := spellings(string(value))
	slices.SortFunc(all, func(a, b string) int { return len(b) - len(a) })
	for _, spelling := range all {
		if spelling != "" {
			m.spellings[spelling[0]] = append(m.spellings[spelling[0]], []byte(spelling))
		}
	}
	return m
}

func spellings(value string) []string {
	quoted, _ := protocol.Encode(value) // A string always encodes.
	quoted = bytes.TrimSpace(quoted)
	parts := []string{
		string(quoted[1 : len(quoted)-1]), url.QueryEscape(value), url.PathEscape(value),
		hex.EncodeToString([]byte(value)), strings.ToUpper(hex.EncodeToString([]byte(value))),
	}
	for line := range strings.Lines(value) {
		parts = append(parts, strings.TrimSpace(line))
	}
	// Inside something longer, as in a Basic header, base64 starts at any of three offsets, and its ends mix with its neighbours.
	for skip := range min(3, len(value)) {
		groups := []byte(value[skip : len(value)-(len(value)-skip)%3])
		parts = append(parts, base64.StdEncoding.EncodeToString(groups), base64.URLEncoding.EncodeToString(groups))
	}
	parts = append(parts, base64.StdEncoding.EncodeToString([]byte(value)))
	return append(slices.DeleteFunc(parts, func(part string) bool { return len(part) < shortestPart }), value)
}

func (m *Mask) Write(p []byte) (int, error) {
	m.held = append(m.held, p...)
	return len(p), m.flush(false)
}

// Close lets out an end that turned out not to be the value.
func (m *Mask) Close() error { return m.flush(true) }

func (m *Mask) flush(last bool) error {
	var passed []byte
	rest := m.held
	for len(rest) > 0 {
		length, undecided := m.match(rest, last)
		if undecided {
			break
		}
		if length > 0 {
			passed = append(passed, m.label...)
		} else {
			passed, length = append(passed, rest[0]), 1
		}
		rest = rest[length:]
	}
	m.held = append(m.held[:0], rest...)
	if len(passed) == 0 {
		return nil
	}
	_, err := m.out.Write(passed)
	return err
}

// match returns the length of the longest spelling that text starts with, unless more text could make it a longer one.
func (m *Mask) match(text []byte, last bool) (length int, undecided bool) {
	for _, spelling := range m.spellings[text[0]] {
		if bytes.HasPrefix(text, spelling) {
			return len(spelling), false
		}
		if !last && bytes.HasPrefix(spelling, text) {
			return 0, true
		}
	}
	return 0, false
}
