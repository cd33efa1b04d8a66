package store

import (
	"fmt"
	"strings"

	"github.com/beckon/beckon/shared/beckon"
)

// Salt is the workspace's salt. It is kept here, where no backup could bring it back.
func Salt(ws string) Key[beckon.Salt] { return liveKey[beckon.Salt](join("workspace", ws), "salt") }

// AgentTally counts the open agents.
func AgentTally(ws string) Key[beckon.Tally] {
	return liveKey[beckon.Tally](join("workspace", ws), "agents")
}

func Presence(ws, memberID string) Key[beckon.Presence] {
	return liveKey[beckon.Presence](join("presence", ws), memberID)
}

// OpenAgent and EndedAgent are the two places of an agent, so that a list of the open ones reads no history.
func OpenAgent(ws, id string) Key[beckon.Agent] {
	return liveKey[beckon.Agent](join(string(DueAgent), ws), id)
}

func EndedAgent(ws, id string) Key[beckon.Agent] { return liveKey[beckon.Agent](join("ended", ws), id) }

func OpenAgents(ws string) Range[beckon.Agent] {
	return prefixed[beckon.Agent](live, join(string(DueAgent), ws), "")
}

// Name is the claim on an agent's name, in any letter case.
func Name(ws, name string) Key[beckon.NameClaim] {
	return liveKey[beckon.NameClaim](join("names", ws), strings.ToLower(name))
}

// Remains is what an ended life left, under an id of its own.
func Remains(ws, id string) Key[beckon.Remains] {
	return liveKey[beckon.Remains](join(string(DueRemains), ws), id)
}

func Request(ws, id string) Key[beckon.Request] {
	return liveKey[beckon.Request](join(string(DueRequest), ws, id), id)
}

// Content exists only while its request is open, so the contents are also the list of open requests.
func Content(ws string, r *beckon.Request) Key[beckon.Content] {
	return liveKey[beckon.Content](join("open", ws), join(r.AgentID, r.ID))
}

// Contents is those of one agent, or of all if agentID is empty.
func Contents(ws, agentID string) Range[beckon.Content] {
	if agentID != "" {
		agentID = join(agentID, "")
	}
	return prefixed[beckon.Content](live, join("open", ws), agentID)
}

// Log is one life's chat, or its Work details.
type Log struct{ pk string }

func Chat(ws, agentID, life string) Log { return Log{join("chat", ws, agentID, life)} }

func Work(ws, agentID, life string) Log { return Log{join("work", ws, agentID, life)} }

func (l Log) Entry(n int64) Key[beckon.Entry] {
	return liveKey[beckon.Entry](l.pk, fmt.Sprintf("%012d", n))
}

func (l Log) Entries() Range[beckon.Entry] { return prefixed[beckon.Entry](live, l.pk, "") }

func Todos(ws, agentID, life string) Key[beckon.TodoList] {
	return liveKey[beckon.TodoList](join("todos", ws, agentID, life), "-")
}

func Sent(ws, agentID, nonce string) Key[beckon.Sent] {
	return liveKey[beckon.Sent](join("sent", ws, agentID), nonce)
}

// Ticket is found by the hash of its secret.
func Ticket(hash []byte) Key[beckon.Ticket] {
	return liveKey[beckon.Ticket](fmt.Sprintf("ticket#%x", hash), "-")
}

// Socket finds a connection by its id alone, which is all that a frame or a disconnect tells.
func Socket(id string) Key[beckon.Socket] { return liveKey[beckon.Socket](join("socket", id), "-") }
