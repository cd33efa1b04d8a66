// Package simulation runs a team and its agents against the real handlers while everything that can go wrong does,
// and then checks what happened.
//
// A run is a series of worlds. Each has a stack of its own, people with tabs, agents on the Go SDK, and Claude Code's
// real hook with its courier. All their calls cross one wire, which records them. The faults then stop, the world
// settles, and its history must be linearizable and keep the rules in rules_test.go.
//
// A world's seed fixes the draws of each actor and of the faults. It doesn't fix how goroutines and processes
// interleave, so a seed makes a failure likely to come again, and the report has the calls that show it.
package simulation
