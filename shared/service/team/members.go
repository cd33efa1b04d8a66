package team

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// Members lists a page of members, by name.
func (s Service) Members(ctx context.Context, c access.Caller, paging store.Paging) (list protocol.List[protocol.Member], err error) {
	v, err := s.Enter(ctx, c, access.PeopleAndAdminKeys)
	if err != nil {
		return list, err
	}
	if v.Actor.Key != nil {
		if err := v.Actor.Owns(); err != nil {
			return list, err
		}
	}
	page, err := store.Members(v.ID).Page(ctx, v.Unit, paging)
	views := make([]protocol.Member, len(page.Items))
	for i, m := range page.Items {
		views[i] = memberView(v.Actor, m)
	}
	slices.SortStableFunc(views, func(a, b protocol.Member) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return access.List(views, page.Next), err
}

func memberView(to beckon.Actor, m *beckon.Member) protocol.Member {
	view := protocol.Member{ID: m.ID, Email: m.Email, Name: m.Called(), Role: m.Role, Invited: !m.Joined()}
	if to.Role == beckon.Owner || to.ID == m.ID {
		view.SignedInAt, view.AdmittedBy = m.SignedInAt, m.AdmittedBy
	}
	return view
}

// mayManage reports why the actor can't add, change or remove a member with this role.
// An admin key stays below its owner: one that leaks can neither take the workspace nor lock its owners out.
func mayManage(v *access.Visit, role beckon.Role) error {
	if err := v.Actor.OwnsNow(v.Now); err != nil {
		return err
	}
	if v.Actor.Key != nil && role == beckon.Owner {
		return beckon.Errorf(beckon.Refused, "wrong_key", "An admin key can't add or remove owners. An owner does that in the app.")
	}
	return nil
}

// changeMember is a change to one member that exists.
func changeMember(ctx context.Context, g *access.Gates, c access.Caller, n access.Needs, id string, change func(*access.Visit, *beckon.Member) error) (protocol.Member, error) {
	key := store.Member(c.WorkspaceID, id)
	return access.Change(ctx, g, c, n.Reading(key), func(v *access.Visit) (protocol.Member, error) {
		m := key.In(v.Unit)
		if m == nil {
			return protocol.Member{}, beckon.Unknown("member")
		}
		err := change(v, m)
		return memberView(v.Actor, m), err
	})
}

// SetRole gives a member a role, which rules of admission then leave alone.
func (s Service) SetRole(ctx context.Context, c access.Caller, id string, role beckon.Role) (protocol.Member, error) {
	view, err := changeMember(ctx, s.Gates, c, access.People, id, func(v *access.Visit, m *beckon.Member) error {
		if err := mayManage(v, role); err != nil || m.Role == role {
			return err
		}
		m.RolePinned = true
		return setRole(v, m, role)
	})
	if err == nil {
		s.Rights(ctx, c.WorkspaceID)
	}
	return view, err
}

// Remove takes a member out, or withdraws an invitation. Anyone may remove themselves.
func (s Service) Remove(ctx context.Context, c access.Caller, id string) error {
	_, err := changeMember(ctx, s.Gates, c, access.PeopleAndAdminKeys, id, func(v *access.Visit, m *beckon.Member) error {
		refusal := mayManage(v, m.Role)
		if m.ID == v.Actor.ID && v.Actor.Key == nil {
			refusal = v.Actor.Recent(v.Now)
		}
		if refusal != nil {
			return refusal
		}
		return remove(ctx, v, m, "")
	})
	if err != nil {
		return err
	}
	return s.forget(ctx, c.WorkspaceID, id)
}
