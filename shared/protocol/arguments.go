package protocol

import (
	"bytes"
	"encoding/json"

	"github.com/beckon/beckon/shared/beckon"
)

// maxIndents bounds the cost of indenting, which is the input's length times its depth.
const maxIndents = 32

// Arguments returns a call's input as its card shows it, or "" if that isn't JSON.
// It is indented only where that still fits, so that layout never makes a call incomplete.
func Arguments(input []byte) string {
	var compact, indented bytes.Buffer
	if json.Compact(&compact, input) != nil {
		return ""
	}
	if compact.Len() > beckon.MaxFullBytes || nestsDeeply(compact.Bytes()) ||
		json.Indent(&indented, compact.Bytes(), "", "  ") != nil || indented.Len() > beckon.MaxFullBytes {
		return compact.String()
	}
	return indented.String()
}

func nestsDeeply(input []byte) bool {
	decoder := json.NewDecoder(bytes.NewReader(input))
	decoder.UseNumber()
	for depth := 0; depth <= maxIndents; {
		switch token, err := decoder.Token(); {
		case err != nil:
			return false
		case token == json.Delim('['), token == json.Delim('{'):
			depth++
		case token == json.Delim(']'), token == json.Delim('}'):
			depth--
		}
	}
	return true
}
