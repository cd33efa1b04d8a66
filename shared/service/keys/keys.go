// Package keys makes, lists and revokes keys, and signs a computer in by short code, which ends in one.
package keys

import (
	"cmp"
	"context"
	"slices"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/service/settle"
	"github.com/beckon/beckon/shared/store"
)

// Service holds the use cases.
type Service struct {
	*settle.Settler
	PublicURL string
}

// List returns a page of the caller's keys or, to an owner, of everyone's, newest first.
func (s Service) List(ctx context.Context, c access.Caller, paging store.Paging) (list protocol.List[protocol.Key], err error) {
	v, err := s.Enter(ctx, c, access.People)
	if err != nil {
		return list, err
	}
	keys := store.APIKeysOf(v.ID, v.Actor.ID)
	if v.Actor.Role == beckon.Owner {
		keys = store.APIKeys(v.ID)
	}
	page, err := keys.Page(ctx, v.Unit, paging)
	if err := cmp.Or(err, access.LoadMembers(ctx, v.Scene, page.Items, func(k *beckon.Key) string { return k.MemberID })); err != nil {
		return list, err
	}
	var views []protocol.Key
	for _, key := range page.Items {
		if m := store.Member(v.ID, key.MemberID).In(v.Unit); m != nil && v.Actor.Oversees(m.ID) {
			views = append(views, view(key, m))
		}
	}
	slices.SortStableFunc(views, func(a, b protocol.Key) int { return b.CreatedAt.Compare(a.CreatedAt) })
	return access.List(views, page.Next), nil
}

func view(key *beckon.Key, m *beckon.Member) protocol.Key {
	out := protocol.Key{ID: key.ID, Name: key.Name, Kind: key.Kind, MemberID: m.ID, Member: m.Called(), CreatedAt: key.CreatedAt}
	if !key.UsedAt.IsZero() {
		out.LastUsedAt = &key.UsedAt
	}
	return out
}

// Create makes a key. One for a member who is only invited reports at once, but they can't answer until they sign in.
func (s Service) Create(ctx context.Context, c access.Caller, in protocol.NewKey) (protocol.Key, error) {
	needs := access.PeopleAndAdminKeys.Reading(store.Member(c.WorkspaceID, in.MemberID))
	return access.Change(ctx, s.Gates, c, needs, func(v *access.Visit) (protocol.Key, error) {
		holder := store.Member(v.ID, cmp.Or(in.MemberID, v.Actor.ID)).In(v.Unit)
		if holder == nil {
			return protocol.Key{}, beckon.Unknown("member")
		}
		name, err := protocol.Name("name", in.Name)
		if err := cmp.Or(mayIssue(v.Actor, holder, in.Kind), v.Actor.Recent(v.Now), err); err != nil {
			return protocol.Key{}, err
		}
		return issue(ctx, v, holder, in.Kind, name)
	})
}

// mayIssue gives nobody a key that acts in another's name.
func mayIssue(a beckon.Actor, holder *beckon.Member, kind beckon.KeyKind) error {
	own := holder.ID == a.ID
	switch {
	case a.Key != nil && kind != beckon.ReportKey:
		return beckon.WrongKey(a.Key.Kind)
	case !own && kind != beckon.ReportKey:
		return beckon.Errorf(beckon.Refused, "not_yours", "Only report keys can be issued for someone else. They make their other keys themselves.")
	case !own || a.Key != nil || kind == beckon.AdminKey:
		return a.Owns()
	}
	return nil
}

func roomForKey(ctx context.Context, v *access.Visit, holder *beckon.Member) error {
	held, err := store.APIKeysOf(v.ID, holder.ID).All(ctx, v.Unit)
	if len(held) >= beckon.MaxKeys {
		return beckon.Errorf(beckon.OverLimit, "limit", "A member has %d keys at most. Revoke one of %s's first.", beckon.MaxKeys, holder.Called())
	}
	return err
}

func issue(ctx context.Context, v *access.Visit, holder *beckon.Member, kind beckon.KeyKind, name string) (protocol.Key, error) {
	if err := roomForKey(ctx, v, holder); err != nil {
		return protocol.Key{}, err
	}
	key, text := beckon.NewKey(v.ID, holder.ID, kind, name, v.Now)
	store.APIKey(v.ID, key.ID).Put(v.Unit, key)
	audit(v, "key.create", key, holder)
	out := view(key, holder)
	out.Secret = text
	return out, nil
}

func audit(v *access.Visit, action string, key *beckon.Key, holder *beckon.Member) {
	v.Audit(action).Of(key.ID, key.Name, string(key.Kind)+" key of "+holder.Email)
}

// Revoke deletes a key, and ends its sockets and whatever it answered that wasn't collected yet.
func (s Service) Revoke(ctx context.Context, c access.Caller, id string) error {
	at := store.APIKey(c.WorkspaceID, id)
	_, err := access.Change(ctx, s.Gates, c, access.People.Reading(at), func(v *access.Visit) (*beckon.Key, error) {
		key := at.In(v.Unit)
		if key == nil || !v.Actor.Oversees(key.MemberID) {
			return nil, beckon.Unknown("key")
		}
		holder, err := store.Member(v.ID, key.MemberID).Get(ctx, v.Unit)
		if holder == nil {
			return nil, cmp.Or(err, error(beckon.Unknown("key")))
		}
		at.Delete(v.Unit)
		audit(v, "key.revoke", key, holder)
		return key, nil
	})
	if err != nil {
		return err
	}
	s.Rights(ctx, c.WorkspaceID)
	s.EndListeners(ctx, c.WorkspaceID, func(socket *beckon.Socket) bool { return socket.KeyID == id })
	return nil
}
