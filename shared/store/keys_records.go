package store

import "github.com/beckon/beckon/shared/beckon"

// The keys of the records that the gates read. A partition key is a kind and the workspace's id, so no read crosses workspaces.

func Workspace(ws string) Key[beckon.Workspace] {
	return recordsKey[beckon.Workspace](join("workspace", ws), "-")
}

func Member(ws, id string) Key[beckon.Member] {
	return recordsKey[beckon.Member](join("members", ws), id)
}

func Members(ws string) Range[beckon.Member] {
	return prefixed[beckon.Member](records, join("members", ws), "")
}

func Project(ws, id string) Key[beckon.Project] {
	return recordsKey[beckon.Project](join("projects", ws), id)
}

func Projects(ws string) Range[beckon.Project] {
	return prefixed[beckon.Project](records, join("projects", ws), "")
}

func Computer(ws, id string) Key[beckon.Computer] {
	return recordsKey[beckon.Computer](join("computers", ws), id)
}

func Computers(ws string) Range[beckon.Computer] {
	return prefixed[beckon.Computer](records, join("computers", ws), "")
}

// ComputerTally counts the computers of one operating system, for their first labels.
func ComputerTally(ws, os string) Key[beckon.Tally] {
	return recordsKey[beckon.Tally](join("workspace", ws), join("computers", os))
}

func APIKey(ws, id string) Key[beckon.Key] { return recordsKey[beckon.Key](join("keys", ws), id) }

func APIKeys(ws string) Range[beckon.Key] { return prefixed[beckon.Key](records, join("keys", ws), "") }

func Person(id string) Key[beckon.Person] { return recordsKey[beckon.Person](join("person", id), "-") }

func Session(personID, id string) Key[beckon.Session] {
	return recordsKey[beckon.Session](join("person", personID), join("session", id))
}

// Audit sorts a workspace's entries by time.
func Audit(ws string, e *beckon.AuditEntry) Key[beckon.AuditEntry] {
	return recordsKey[beckon.AuditEntry](join("audit", ws), join(sortable(e.At), e.ID))
}

// Profile is under its member, and found by the name that `beckon run` gives.
func Profile(ws, memberID, name string) Key[beckon.Profile] {
	return recordsKey[beckon.Profile](join("profiles", ws, memberID), name)
}

func Profiles(ws, memberID string) Range[beckon.Profile] {
	return prefixed[beckon.Profile](records, join("profiles", ws, memberID), "")
}
