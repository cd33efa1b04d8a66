package store

import "github.com/beckon/beckon/shared/beckon"

// Reach exists only for a member who has set up notifications.
func Reach(ws, memberID string) Key[beckon.Reach] {
	return recordsKey[beckon.Reach](join("reach", ws), memberID)
}

func Reaches(ws string) Range[beckon.Reach] {
	return prefixed[beckon.Reach](records, join("reach", ws), "")
}

func Errand(ws, memberID string) Key[beckon.Errand] {
	return liveKey[beckon.Errand](join(string(DueErrand), ws), memberID)
}

func Announcement(ws, requestID string) Key[beckon.Announcement] {
	return liveKey[beckon.Announcement](join(string(DueOutcome), ws, requestID), requestID)
}

// PushKeys are the whole deployment's, since a browser has one subscription for all workspaces.
func PushKeys() Key[beckon.PushKeys] { return recordsKey[beckon.PushKeys]("push", "-") }
