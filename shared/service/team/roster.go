package team

import (
	"cmp"
	"context"
	"slices"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// The functions here keep in step the records that say who is in a workspace: the member,
// their seat, their person, the count, and the workspace's owners. Each stages its writes.

var errFull = beckon.Errorf(beckon.OverLimit, "limit", "A workspace has %d members at most. Remove someone first.", beckon.MaxMembers)

// add makes a member, whose seat and the tally must be loaded. A seat that is taken stays with its holder.
func add(s *access.Scene, m *beckon.Member) error {
	if err := count(s, +1); err != nil {
		return err
	}
	store.Member(s.ID, m.ID).Put(s.Unit, m)
	takeSeat(s, m)
	return nil
}

func count(s *access.Scene, change int) error {
	tally := cmp.Or(store.MemberTally(s.ID).In(s.Unit), &beckon.Tally{})
	if tally.N+change > beckon.MaxMembers {
		return errFull
	}
	tally.N += change
	store.MemberTally(s.ID).Put(s.Unit, tally)
	return nil
}

func takeSeat(s *access.Scene, m *beckon.Member) {
	if key := store.Seat(m.Email, s.ID); m.Email != "" && key.In(s.Unit) == nil {
		key.Put(s.Unit, &beckon.Seat{WorkspaceID: s.ID, MemberID: m.ID})
	}
}

func leaveSeat(ctx context.Context, s *access.Scene, m *beckon.Member) error {
	seat, err := store.Seat(m.Email, s.ID).Get(ctx, s.Unit)
	if seat != nil && seat.MemberID == m.ID {
		store.Seat(m.Email, s.ID).Delete(s.Unit)
	}
	return err
}

// join ties a member to the person who has signed in as them.
func join(s *access.Scene, m *beckon.Member, p *beckon.Person) {
	m.PersonID, m.Link = p.ID, nil
	if p.Members == nil {
		p.Members = map[string]string{}
	}
	p.Members[s.ID] = m.ID
	p.RemovedFrom = slices.DeleteFunc(p.RemovedFrom, func(id string) bool { return id == s.ID })
	store.Person(p.ID).Put(s.Unit, p)
	store.Member(s.ID, m.ID).Put(s.Unit, m)
	if w := s.Workspace(); m.Role == beckon.Owner {
		w.Owners = append(w.Owners, m.ID)
		store.Workspace(s.ID).Put(s.Unit, w)
	}
}

func setRole(v *access.Visit, m *beckon.Member, role beckon.Role) error {
	if err := setOwner(v, m, role == beckon.Owner); err != nil {
		return err
	}
	m.SetRole(role)
	store.Member(v.ID, m.ID).Put(v.Unit, m)
	v.Audit("member.role").Of(m.ID, m.Email, string(role))
	return nil
}

func setOwner(v *access.Visit, m *beckon.Member, owner bool) error {
	w := v.Workspace()
	keeper := w.KeeperID
	changed, err := w.SetOwner(m.ID, owner && m.Joined())
	if changed {
		store.Workspace(v.ID).Put(v.Unit, w)
	}
	if w.KeeperID != keeper {
		v.Audit("workspace.keeper").Of(w.KeeperID, "", "took the place of "+m.Email)
	}
	return err
}

// remove ends a membership. Their keys stop working with this write, since each is checked against its member.
func remove(ctx context.Context, v *access.Visit, m *beckon.Member, why string) error {
	if err := v.Load(ctx, store.Person(m.PersonID), store.Seat(m.Email, v.ID), store.MemberTally(v.ID)); err != nil {
		return err
	}
	if err := setOwner(v, m, false); err != nil {
		return err
	}
	if p := store.Person(m.PersonID).In(v.Unit); p != nil {
		delete(p.Members, v.ID)
		if m.ID != v.Actor.ID {
			p.RemovedFrom = append(p.RemovedFrom, v.ID)
		}
		store.Person(p.ID).Put(v.Unit, p)
	}
	store.Member(v.ID, m.ID).Delete(v.Unit)
	store.Reach(v.ID, m.ID).Delete(v.Unit)
	v.Audit("member.remove").Of(m.ID, m.Email, why)
	return cmp.Or(leaveSeat(ctx, v.Scene, m), count(v.Scene, -1))
}

// forget follows a removal: it ends the member's sockets and agents, and deletes their keys, which are dead already.
func (s Service) forget(ctx context.Context, workspaceID, memberID string) error {
	s.Rights(ctx, workspaceID)
	s.EndListeners(ctx, workspaceID, func(socket *beckon.Socket) bool { return socket.MemberID == memberID })
	return store.Try(ctx, func() error {
		u := s.DB.Begin()
		keys, err := store.APIKeysOf(workspaceID, memberID).All(ctx, u)
		if err != nil {
			return err
		}
		for batch := range slices.Chunk(keys, store.MaxWrites) {
			for _, key := range batch {
				if key.MemberID == memberID {
					store.APIKey(workspaceID, key.ID).Delete(u)
				}
			}
			if err := u.Commit(ctx); err != nil {
				return err
			}
		}
		return nil
	})
}
