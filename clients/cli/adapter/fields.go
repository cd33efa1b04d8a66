package adapter

import "encoding/json"

// Fields is a call's input. Each field that is understood is taken out, so what is left at the end is unknown.
type Fields map[string]json.RawMessage

// FieldsOf keeps names exact. A struct would take "Command" for "command", which no agent does.
func FieldsOf(raw json.RawMessage) (fields Fields) {
	_ = json.Unmarshal(raw, &fields) // What is no object has no fields.
	return fields
}

// longText is where the faster decoder makes up for its start-up.
const longText = 2 << 10

// Take leaves a field of the wrong type in place, as unknown.
func Take[T any](fields Fields, name string) (value T) {
	decode := json.Unmarshal
	if _, text := any(value).(string); text && len(fields[name]) > longText {
		decode = Decode
	}
	if decode(fields[name], &value) == nil {
		delete(fields, name)
	}
	return value
}

// Skip passes over fields that can't make the call do more than the card shows.
func (f Fields) Skip(names ...string) {
	for _, name := range names {
		delete(f, name)
	}
}

// Unknown reports whether any field is left that isn't null.
func (f Fields) Unknown() bool {
	for _, value := range f {
		if string(value) != "null" {
			return true
		}
	}
	return false
}
