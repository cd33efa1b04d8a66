package access

import (
	"slices"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/store"
)

// Needs says who a use case is for, and what it reads.
type Needs struct {
	// Browser admits a signed-in person, and Keys those kinds of key.
	Browser bool
	Keys    []beckon.KeyKind
	// Chats admits a linked chat account.
	Chats bool
	// First is read along with the credential's own records, and what Then returns in a second batch.
	First []store.Addr
	Then  func(*Scene) []store.Addr
}

// Whom the use cases are for.
var (
	People           = Needs{Browser: true}
	PeopleAndScripts = Needs{Browser: true, Keys: []beckon.KeyKind{beckon.ActionsKey}}
	Reporters        = Needs{Keys: []beckon.KeyKind{beckon.ReportKey}}
	// PeopleAndAdminKeys is for what an owner's script may do too.
	PeopleAndAdminKeys = Needs{Browser: true, Keys: []beckon.KeyKind{beckon.AdminKey}}
	// Answerers are people, their scripts and their linked chats.
	Answerers = Needs{Browser: true, Keys: []beckon.KeyKind{beckon.ActionsKey}, Chats: true}
)

// Reading returns the needs with more to read in the first batch.
func (n Needs) Reading(keys ...store.Addr) Needs {
	n.First = slices.Concat(n.First, keys)
	return n
}

// ThenReading returns the needs with more to read in the second batch.
func (n Needs) ThenReading(then func(*Scene) []store.Addr) Needs {
	earlier := n.Then
	if n.Then = then; earlier != nil {
		n.Then = func(s *Scene) []store.Addr { return append(earlier(s), then(s)...) }
	}
	return n
}
