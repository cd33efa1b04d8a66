// Package tests holds the tests that drive the whole server from outside: the real
// handlers, behind the local gateway, on the emulator's tables.
package tests
