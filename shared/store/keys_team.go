package store

import (
	"time"

	"github.com/beckon/beckon/shared/beckon"
)

// MemberTally counts the members, invited ones too.
func MemberTally(ws string) Key[beckon.Tally] {
	return recordsKey[beckon.Tally](join("workspace", ws), "members")
}

// Seat and Seats are under the address, which is all that a first sign-in knows.
func Seat(address, ws string) Key[beckon.Seat] {
	return recordsKey[beckon.Seat](join("seats", address), ws)
}

func Seats(address string) Range[beckon.Seat] {
	return prefixed[beckon.Seat](records, join("seats", address), "")
}

// Admission exists only for a workspace that has rules.
func Admission(ws string) Key[beckon.Admission] { return recordsKey[beckon.Admission]("admission", ws) }

func Admissions() Range[beckon.Admission] {
	return prefixed[beckon.Admission](records, "admission", "")
}

// APIKeysOf holds a member's keys, and those of any other whose id starts alike.
func APIKeysOf(ws, memberID string) Range[beckon.Key] {
	return prefixed[beckon.Key](records, join("keys", ws), beckon.KeyPrefix(memberID))
}

// ComputersOf relies on a computer's id starting with its member's.
func ComputersOf(ws, memberID string) Range[beckon.Computer] {
	return prefixed[beckon.Computer](records, join("computers", ws), memberID)
}

// AuditBetween is the entries at or after from, and before to.
func AuditBetween(ws string, from, to time.Time) Range[beckon.AuditEntry] {
	return Range[beckon.AuditEntry]{records, join("audit", ws), sortable(from), sortable(to)}
}

// AuditCursor continues a list of entries after this one.
func AuditCursor(e *beckon.AuditEntry) string { return cursorAt(Audit("", e).at.sk) }

func Pairing(code string) Key[beckon.Pairing] {
	return liveKey[beckon.Pairing](join("pairing", code), "-")
}

func Guesses(personID string) Key[beckon.Guesses] {
	return liveKey[beckon.Guesses](join("guesses", personID), "-")
}

// Allowance is that of one key or person.
func Allowance(id string) Key[beckon.Allowance] {
	return liveKey[beckon.Allowance](join("allowance", id), "-")
}
