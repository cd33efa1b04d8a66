package protocol

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/beckon/beckon/shared/beckon"
)

// cutMark ends prose that was cut.
const cutMark = "…"

// Visible removes the characters that a reader wouldn't see, or that would
// change the order of what they do see, and reports whether there were any.
func Visible(text string) (visible string, removed bool) {
	var out strings.Builder
	out.Grow(len(text))
	var previous rune
	for i, r := range text {
		keep := shows(r) || (r >= utf8.RuneSelf && spells(previous, r, text[i+utf8.RuneLen(r):]))
		// What is removed vouches for nothing after it.
		if previous = 0; keep {
			out.WriteRune(r)
			previous = r
		}
	}
	return out.String(), out.String() != text
}

func shows(r rune) bool {
	switch {
	case r < utf8.RuneSelf:
		return r == '\n' || r == '\t' || unicode.IsPrint(r)
	case unicode.Is(unicode.Prepended_Concatenation_Mark, r):
		return true
	}
	return !unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Co,
		unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point, unicode.Noncharacter_Code_Point)
}

// spells reports whether an invisible character is, just here, part of ordinary
// writing: a joiner in a Persian word or an emoji, or the selector of a symbol's form.
func spells(previous, r rune, rest string) bool {
	const nonJoiner, joiner, textForm, emojiForm, keycap = 0x200C, 0x200D, 0xFE0E, 0xFE0F, 0x20E3
	next, _ := utf8.DecodeRuneInString(rest)
	symbol := func(r rune) bool {
		return r >= utf8.RuneSelf && r != utf8.RuneError && unicode.In(r, unicode.S, unicode.P, unicode.Cn) && shows(r)
	}
	joins := func(r rune) bool {
		return unicode.In(r, unicode.L, unicode.M) && shows(r) &&
			!unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Han, unicode.Common)
	}
	switch r {
	case nonJoiner, joiner:
		return joins(previous) || (r == joiner && (symbol(previous) || previous == emojiForm) && symbol(next))
	case textForm, emojiForm:
		return symbol(previous) || previous == 'ℹ' || next == keycap
	}
	return unicode.Is(unicode.Variation_Selector, r) && unicode.In(previous, unicode.Han, unicode.Mongolian) && shows(previous)
}

// CutChars returns the first n code points of text, and whether there were more.
func CutChars(text string, n int) (string, bool) {
	for i := range text {
		if n == 0 {
			return text[:i], true
		}
		n--
	}
	return text, false
}

// CutBytes returns the whole code points in the first n bytes of text, and whether there were more.
func CutBytes(text string, n int) (string, bool) {
	if len(text) <= n {
		return text, false
	}
	for n > 0 && !utf8.RuneStart(text[n]) {
		n--
	}
	return text[:n], true
}

// Prose returns text that is safe to show, cut with a mark if it is over maxBytes.
func Prose(text string, maxBytes int) string {
	if len(text) > maxBytes {
		text, _ = CutBytes(text, maxBytes-len(cutMark))
		text += cutMark
	}
	text, _ = Visible(text)
	return text
}

// Line returns text as one line that is safe to show, cut with a mark if it is over maxChars.
func Line(text string, maxChars int) string {
	text = strings.Join(strings.Fields(Prose(text, 64*maxChars)), " ")
	if utf8.RuneCountInString(text) > maxChars {
		text, _ = CutChars(text, maxChars-1)
		text, _ = Visible(text + cutMark)
	}
	return text
}

// Name returns what someone typed to name a thing, as one line that is safe to show.
func Name(field, typed string) (string, error) {
	name := Line(typed, beckon.MaxLabelChars)
	if name == "" {
		return "", beckon.BadField(field, "must have a visible character")
	}
	return name, nil
}
