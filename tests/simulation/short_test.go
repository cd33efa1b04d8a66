//go:build !slow

package simulation

const (
	defaultOperations = 1500
	defaultWorlds     = 3
)

// wantedOutcomes are those that a run must reach to have proved anything.
var wantedOutcomes = commonOutcomes
