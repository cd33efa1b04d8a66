package run

import (
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// Mail tracks the messages and Stops that wait on the server.
type Mail struct {
	// Flags counts the times that the server said something waits, and Checked is that count as of the last claim of each kind.
	// A plain flag could be cleared by a claim that was made before the message came.
	Flags   int                      `json:"flags,omitempty"`
	Checked map[beckon.EntryKind]int `json:"checked,omitempty"`
	// Handed lists the newest that were given to the agent, since a claim returns them again until their receipts arrive.
	Handed []string `json:"handed,omitempty"`
	// Handing lists those being given now. Any that a crash leaves here may or may not have arrived.
	Handing []string `json:"handing,omitempty"`
	// Unheard lists those given by a route that may drop them in silence. Only a turn that they start confirms them.
	Unheard []string `json:"unheard,omitempty"`
}

// Waits reports whether a claim of this kind is worth making.
func (m Mail) Waits(kind beckon.EntryKind) bool { return m.Flags > m.Checked[kind] }

// Receipt tells the server what became of messages.
func (s *State) Receipt(how beckon.MessageState, ids ...string) {
	for _, id := range ids {
		s.Queue(protocol.Event{Type: protocol.EventReceipt, Message: id, Receipt: how})
	}
}

// Acknowledge queues a receipt for each of the unheard.
func (s *State) Acknowledge(how beckon.MessageState) {
	s.Receipt(how, s.Mail.Unheard...)
	s.Mail.Unheard = nil
}

// Check notes a claim that was made when Flags stood at that count.
func (m *Mail) Check(kind beckon.EntryKind, flags int) {
	if m.Checked == nil {
		m.Checked = map[beckon.EntryKind]int{}
	}
	m.Checked[kind] = max(m.Checked[kind], flags)
}
