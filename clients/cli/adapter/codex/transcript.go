package codex

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"slices"
)

// transcript is the path of Codex's record of a session, which tells what a hook's input leaves out.
type transcript string

// beganByExec reads only the start of the first line, which goes on to hold all of Codex's instructions.
func (t transcript) beganByExec() bool {
	file, err := os.Open(string(t))
	if err != nil {
		return false
	}
	defer file.Close()
	start := make([]byte, 4096)
	n, _ := file.Read(start)
	return bytes.Contains(start[:n], []byte(`"source":"exec"`))
}

// modelCall is a tool call as the model made it.
type modelCall struct {
	Type      string `json:"type"`
	ID        string `json:"call_id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
	Input     string `json:"input"`
}

// pending returns the newest calls that have no result yet, and whether there is a transcript.
func (t transcript) pending() (calls []modelCall, found bool) {
	const tailBytes = 2 << 20
	file, err := os.Open(string(t))
	if err != nil {
		return nil, false
	}
	defer file.Close()
	_, _ = file.Seek(-tailBytes, io.SeekEnd) // A shorter file is read from its start.
	tail, _ := io.ReadAll(file)
	for line := range bytes.Lines(tail) {
		var entry struct{ Payload modelCall }
		if !bytes.Contains(line, []byte(`"call_id"`)) || json.Unmarshal(line, &entry) != nil {
			continue
		}
		switch call := entry.Payload; call.Type {
		case "function_call", "custom_tool_call":
			calls = append(calls, call)
		case "function_call_output", "custom_tool_call_output":
			calls = slices.DeleteFunc(calls, func(c modelCall) bool { return c.ID == call.ID })
		}
	}
	for _, call := range slices.Clone(calls) {
		if call.Name == scriptTool {
			inner, plain := callsIn(call.Input)
			if calls = append(calls, inner...); !plain {
				// Any request may be this script's, with any arguments.
				return nil, true
			}
		}
	}
	return calls, true
}
