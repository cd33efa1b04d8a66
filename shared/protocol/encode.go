package protocol

import (
	"bytes"
	"encoding/json"
)

// Encode returns value as a line of JSON with <, > and & left as they are.
// Escaped they would take six bytes each, and code is full of them: every size limit counts on this.
func Encode(value any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return text.Bytes(), err
}
