package access

import (
	"context"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/store"
)

// PeopleAndAdminKeys is whom the use cases are for that an owner's script may call too.
var PeopleAndAdminKeys = Needs{Browser: true, Keys: []beckon.KeyKind{beckon.AdminKey}}

// As returns a visit by a member who proved who they are some other way, such as by signing in just now.
func (g *Gates) As(s *Scene, m *beckon.Member) *Visit {
	return g.AsActor(s, beckon.Actor{Member: m, Via: beckon.ViaApp, Since: m.SignedInAt})
}

// AsActor returns a visit by an actor who isn't the caller, such as the setter of a rule that answers.
func (g *Gates) AsActor(s *Scene, a beckon.Actor) *Visit { return &Visit{s, a, g.AuditFor} }

// Change enters, lets change stage its writes, and commits them. If another change wins a race, it starts afresh.
func Change[T any](ctx context.Context, g *Gates, c Caller, n Needs, change func(*Visit) (T, error)) (T, error) {
	return store.Retry(ctx, func() (result T, err error) {
		v, err := g.Enter(ctx, c, n)
		if err != nil {
			return result, err
		}
		if result, err = change(v); err != nil {
			return result, err
		}
		return result, v.Commit(ctx)
	})
}

// LoadMembers loads the members that some records belong to.
func LoadMembers[T any](ctx context.Context, s *Scene, records []*T, memberID func(*T) string) error {
	keys := make([]store.Addr, len(records))
	for i, record := range records {
		keys[i] = store.Member(s.ID, memberID(record))
	}
	return s.Load(ctx, keys...)
}
