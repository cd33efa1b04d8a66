package team

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// arrival is a sign-in on its way through the workspaces that it bears on.
type arrival struct {
	team Service
	who  beckon.Identity
	// link is set if the person came by an invitation's link.
	link beckon.Credential
}

// workspaces finds those that have the person as a member, have invited them, or have a rule that admits them.
func (a arrival) workspaces(ctx context.Context) ([]string, error) {
	u := a.team.DB.Begin()
	person, err := a.team.person(ctx, u, a.who)
	if err != nil {
		return nil, err
	}
	ids := slices.Collect(maps.Keys(person.Members))
	if a.link.WorkspaceID != "" {
		ids = append(ids, a.link.WorkspaceID)
	}
	if a.who.Verified {
		seats, err := store.Seats(a.who.Email).All(ctx, u)
		if err != nil {
			return nil, err
		}
		for _, seat := range seats {
			ids = append(ids, seat.WorkspaceID)
		}
	}
	admissions, err := store.Admissions().All(ctx, u)
	for _, admission := range admissions {
		if _, ok := admission.Admits(a.who); ok {
			ids = append(ids, admission.WorkspaceID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), err
}

// enter brings the person's place in one workspace up to date.
func (a arrival) enter(ctx context.Context, workspaceID string) error {
	var before, after beckon.Member
	err := store.Try(ctx, func() error {
		p, err := a.load(ctx, workspaceID)
		if err != nil {
			return err
		}
		before, after = *cmp.Or(p.member(), &beckon.Member{}), beckon.Member{}
		if before.ID == "" {
			err = p.admit()
		} else {
			err = p.renew(ctx)
		}
		if err != nil {
			return err
		}
		after = *cmp.Or(p.member(), &after)
		return p.Commit(ctx)
	})
	switch {
	case err != nil || before.ID == "" || before.Role == after.Role:
		return err
	case after.ID == "":
		return a.team.forget(ctx, workspaceID, before.ID)
	}
	a.team.Rights(ctx, workspaceID)
	return nil
}

func (a arrival) load(ctx context.Context, workspaceID string) (p place, err error) {
	p = place{arrival: a, Scene: a.team.Scene(workspaceID)}
	seat := store.Seat(a.who.Email, p.ID)
	if err := p.Load(ctx, store.Person(a.who.PersonID), store.Workspace(p.ID), store.Admission(p.ID), store.MemberTally(p.ID), seat); err != nil {
		return p, err
	}
	if p.person, err = a.team.person(ctx, p.Unit, a.who); err != nil {
		return p, err
	}
	p.seated = cmp.Or(seat.In(p.Unit), &beckon.Seat{}).MemberID
	return p, p.Load(ctx, store.Member(p.ID, p.person.Members[p.ID]), store.Member(p.ID, p.seated), store.Member(p.ID, a.link.MemberID))
}

// place is an arrival in one workspace, with the records that decide it.
type place struct {
	arrival
	*access.Scene
	person *beckon.Person
	// seated is the member who holds the person's address here, if any.
	seated string
}

func (p place) member() *beckon.Member { return store.Member(p.ID, p.person.Members[p.ID]).In(p.Unit) }

func (p place) rule() (beckon.Rule, bool) {
	return cmp.Or(store.Admission(p.ID).In(p.Unit), &beckon.Admission{}).Admits(p.who)
}

// admit lets in someone who isn't a member yet, if an invitation or a rule says so.
func (p place) admit() error {
	m, how, err := p.invited()
	if err != nil {
		return err
	}
	if m == nil {
		rule, ok := p.rule()
		if !ok || slices.Contains(p.person.RemovedFrom, p.ID) {
			return nil
		}
		m, how = &beckon.Member{ID: beckon.NewID(), Email: p.who.Email, Role: rule.Role, AdmittedBy: rule.Subject()}, "admitted by "+rule.Subject()
		if err := add(p.Scene, m); err != nil {
			return err
		}
	}
	m.Name, m.SignedInAt = p.who.Name, p.who.At
	join(p.Scene, m, p.person)
	p.team.As(p.Scene, m).Audit("member.join").Of(m.ID, m.Email, string(m.Role)+", "+how)
	return nil
}

// invited returns the open invitation that the person may take. A link stands in for an
// address that the issuer doesn't vouch for, but never overrides one that it does.
func (p place) invited() (m *beckon.Member, how string, err error) {
	if m := store.Member(p.ID, p.seated).In(p.Unit); p.who.Verified && m != nil && !m.Joined() {
		return m, "by verified address", nil
	}
	m = store.Member(p.ID, p.link.MemberID).In(p.Unit)
	switch {
	case p.link.WorkspaceID != p.ID:
		return nil, "", nil
	case !p.link.Opens(m, p.Now):
		return nil, "", beckon.ErrBadInvitation
	case p.who.Verified && p.who.Email != m.Email:
		return nil, "", beckon.Errorf(beckon.Refused, "wrong_account", "This invitation is for %s, and you signed in as %s.", m.Email, p.who.Email)
	}
	return m, "by link", nil
}

// renew notes a member's sign-in and, if a rule let them in, applies the rules as they are now.
// The last owner stays whatever the rules say, or nobody could correct them.
func (p place) renew(ctx context.Context) error {
	m := p.member()
	m.Name = p.who.Name
	if p.who.At.After(m.SignedInAt) {
		m.SignedInAt = p.who.At
	}
	store.Member(p.ID, m.ID).Put(p.Unit, m)

	var err error
	switch rule, ok := p.rule(); {
	case m.AdmittedBy == "":
	case !ok:
		if err = remove(ctx, p.team.As(p.Scene, m), m, "no longer admitted by "+m.AdmittedBy); err == nil {
			return nil
		}
	case rule.Role != m.Role && !m.RolePinned:
		err = setRole(p.team.As(p.Scene, m), m, rule.Role)
		fallthrough
	default:
		m.AdmittedBy = rule.Subject()
	}
	if err != nil && !errors.Is(err, beckon.ErrLastOwner) {
		return err
	}
	if !p.who.Verified || p.who.Email == m.Email || p.seated != "" {
		return nil
	}
	err = leaveSeat(ctx, p.Scene, m)
	m.Email = p.who.Email
	takeSeat(p.Scene, m)
	return err
}
