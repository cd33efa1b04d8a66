// Package release has no code but its tests: that a release of the CLI can be rebuilt,
// that it works however it was installed, and that the server still serves earlier ones.
package release
