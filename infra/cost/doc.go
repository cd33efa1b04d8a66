// Package cost has no code but its test, which plays a team's day against the local
// stack, meters it as AWS would, and prices a month of it. make cost prints the result.
package cost
