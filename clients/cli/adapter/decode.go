package adapter

import (
	"bytes"
	"encoding/json"
	"errors"

	fastjson "github.com/segmentio/encoding/json"
)

var errNotJSON = errors.New("not JSON")

// Decode reads a hook's input, which can hold whole files: the standard
// library's two passes over those would take longer than all the rest of the hook.
func Decode(input []byte, into any) error {
	// This decoder has no limit on nesting, and no program recovers from running out of stack.
	const safeNesting = 50_000
	if bytes.Count(input, []byte("["))+bytes.Count(input, []byte("{")) > safeNesting && !json.Valid(input) {
		return errNotJSON
	}
	rest, err := fastjson.Parse(input, into, fastjson.DontCopyRawMessage)
	if err == nil && len(rest) > 0 {
		return errNotJSON
	}
	return err
}

// UsableSession reports whether an agent's own id for a session is one that the server would take.
func UsableSession(id string) bool { return id != "" && len(id) <= 200 }
