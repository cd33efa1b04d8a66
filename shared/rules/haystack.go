package rules

import "strings"

// haystack is a text that is searched for hundreds of words. It notes which runs of three bytes
// the text has, which rules most words out without another pass over it.
type haystack struct {
	text string
	runs [1 << 10]uint64
}

func newHaystack(text string) *haystack {
	h := &haystack{text: text}
	for i := range len(text) - 2 {
		slot, bit := runAt(text, i)
		h.runs[slot] |= bit
	}
	return h
}

func runAt(text string, i int) (slot uint16, bit uint64) {
	hash := uint16(text[i])*1499 + uint16(text[i+1])*37 + uint16(text[i+2])
	return hash >> 6, 1 << (hash & 63)
}

func (h *haystack) has(word string) bool {
	for i := range len(word) - 2 {
		if slot, bit := runAt(word, i); h.runs[slot]&bit == 0 {
			return false
		}
	}
	return strings.Contains(h.text, word)
}

// hasWord reports whether the word may stand whole in the text: rm doesn't in terraform, nor apply
// in apply.tfplan. It does after a variable, which may be empty, and a program does before .exe.
func (h *haystack) hasWord(word string, program bool) bool {
	inName := func(c byte) bool { return isLetter(c) || c == '_' || ('0' <= c && c <= '9') }
	for at := 0; ; at++ {
		i := strings.Index(h.text[at:], word)
		if i < 0 {
			return false
		}
		at += i
		if after := h.text[at+len(word):]; after != "" && (inName(after[0]) || after[0] == '-' || (after[0] == '.' && !program)) {
			continue
		}
		start := at
		for start > 0 && inName(h.text[start-1]) {
			start--
		}
		if start == at || (start > 0 && h.text[start-1] == '$') {
			return true
		}
	}
}
