package store

import "github.com/beckon/beckon/shared/beckon"

func ChatApp(ws string, kind beckon.Channel) Key[beckon.ChatApp] {
	return recordsKey[beckon.ChatApp](join("chatapps", ws), string(kind))
}

func LinkCode(ws, appID, code string) Key[beckon.LinkCode] {
	return liveKey[beckon.LinkCode](join("linkcode", ws, beckon.DeriveID(appID, code)), "-")
}

func ChatPost(ws, appID, chat, messageID string) Key[beckon.ChatPost] {
	return liveKey[beckon.ChatPost](join("chatpost", ws, beckon.DeriveID(appID, chat, messageID)), "-")
}

func ChatEvent(ws, appID, eventID string) Key[beckon.ChatEvent] {
	return liveKey[beckon.ChatEvent](join("chatevent", ws, beckon.DeriveID(appID, eventID)), "-")
}
