package beckon

// Remote is how far a computer lets others answer its agents.
type Remote string

// The settings, from narrowest to widest.
const (
	RemoteOff  Remote = "off"
	RemoteOwn  Remote = "own"
	RemoteTeam Remote = "team"
)

// Narrowest returns the setting that admits fewer people. One that isn't understood admits nobody.
func (r Remote) Narrowest(other Remote) Remote {
	switch {
	case r == RemoteTeam && other == RemoteTeam:
		return RemoteTeam
	case r.AllowsAnswers() && other.AllowsAnswers():
		return RemoteOwn
	}
	return RemoteOff
}

// AllowsAnswers reports whether anyone at all may answer, and so whether content leaves the computer.
func (r Remote) AllowsAnswers() bool { return r == RemoteOwn || r == RemoteTeam }

// Detail is how much of a call a computer sends.
type Detail string

// The amounts of detail.
const (
	DetailSummary Detail = "summary"
	DetailFull    Detail = "full"
)

// Capped returns the detail that a cap leaves. An empty cap is no cap.
func (d Detail) Capped(limit Detail) Detail {
	if d == DetailFull && limit != DetailSummary {
		return DetailFull
	}
	return DetailSummary
}
