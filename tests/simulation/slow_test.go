//go:build slow

package simulation

import "slices"

const (
	defaultOperations = 100_000
	// A world spends much of its time waiting out its clients' pauses between tries.
	defaultWorlds = 6
)

// wantedOutcomes are those that a run must reach to have proved anything.
var wantedOutcomes = slices.Concat(commonOutcomes, rareOutcomes)
