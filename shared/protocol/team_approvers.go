package protocol

import "encoding/json"

// Approvers is a list of member ids in a change, where null (all) differs from being left out (no change).
type Approvers struct {
	Set bool
	IDs []string
}

// IsZero reports whether the field is left out.
func (a Approvers) IsZero() bool { return !a.Set }

// MarshalJSON writes the ids, or null.
func (a Approvers) MarshalJSON() ([]byte, error) { return json.Marshal(a.IDs) }

// UnmarshalJSON is called for null too, which is how the two are told apart.
func (a *Approvers) UnmarshalJSON(data []byte) error {
	a.Set = true
	return json.Unmarshal(data, &a.IDs)
}
