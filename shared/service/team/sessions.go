package team

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/store"
)

// SignIn takes up whatever admits the person, and returns the cookie of a new session.
// Of someone whom nothing admits, nothing is stored. The browser's old session, if it has one, ends.
func (s Service) SignIn(ctx context.Context, who beckon.Identity, invitation string, old beckon.Credential) (cookie string, err error) {
	a := arrival{team: s, who: who}
	if invitation != "" {
		if a.link, err = beckon.ParseInvitation(invitation); err != nil {
			return "", err
		}
	}
	workspaces, err := a.workspaces(ctx)
	if err != nil {
		return "", err
	}
	refusal := notAdmitted(who)
	for _, id := range workspaces {
		// A workspace that is full doesn't keep the person out of their others.
		if err := a.enter(ctx, id); err == error(errFull) { //nolint:errorlint // Other limits share its code.
			refusal = err
		} else if err != nil {
			return "", err
		}
	}
	return store.Retry(ctx, func() (string, error) {
		u := s.DB.Begin()
		person, err := s.person(ctx, u, who)
		if err != nil {
			return "", err
		}
		if len(person.Members) == 0 && !s.mayCreate(person) {
			return "", refusal
		}
		// If the old session can't be read, it is left to end by itself.
		if _, session, err := s.SignedIn(ctx, u, old); err == nil {
			store.Session(old.PersonID, session.ID).Delete(u)
		}
		secret := beckon.NewSecret()
		session := &beckon.Session{
			ID: beckon.NewID(), Hash: beckon.HashSecret(secret), PersonEpoch: person.Epoch,
			SignedInAt: who.At, EndsAt: s.Now().Add(beckon.SessionLifetime),
		}
		store.Person(person.ID).Put(u, person)
		store.Session(person.ID, session.ID).Put(u, session)
		return beckon.SpellCookie(person.ID, session.ID, secret), u.Commit(ctx)
	})
}

func notAdmitted(who beckon.Identity) error {
	if !who.Verified {
		return beckon.Errorf(beckon.Refused, "not_verified",
			"Your sign-in service didn't confirm that your email address is yours. Ask an owner for your invitation's link, and open that.")
	}
	return beckon.Errorf(beckon.Refused, "not_admitted", "Nobody has invited %s to this Beckon. Ask an owner of your team's workspace to invite that address.", who.Email)
}

// person returns the person's record, or a new one, with what the issuer now says of them.
func (s Service) person(ctx context.Context, u *store.Unit, who beckon.Identity) (*beckon.Person, error) {
	p, err := store.Person(who.PersonID).Get(ctx, u)
	p = cmp.Or(p, &beckon.Person{ID: who.PersonID})
	p.Email, p.Name, p.Verified = who.Email, who.Name, who.Verified
	return p, err
}

// SignOut ends the session, or all of the person's, and their sockets with them.
func (s Service) SignOut(ctx context.Context, cred beckon.Credential, everywhere bool) error {
	person, err := store.Retry(ctx, func() (*beckon.Person, error) {
		u := s.DB.Begin()
		person, session, err := s.SignedIn(ctx, u, cred)
		if err != nil {
			return nil, err
		}
		store.Session(person.ID, session.ID).Delete(u)
		if everywhere {
			person.Epoch++
			store.Person(person.ID).Put(u, person)
		}
		return person, u.Commit(ctx)
	})
	if err != nil {
		return err
	}
	for id := range person.Members {
		s.Refresh(ctx, id)
	}
	return nil
}

// Me returns the person, with their workspaces from the oldest.
func (s Service) Me(ctx context.Context, cred beckon.Credential) (protocol.Me, error) {
	u := s.DB.Begin()
	person, session, err := s.SignedIn(ctx, u, cred)
	if err != nil {
		return protocol.Me{}, err
	}
	var keys []store.Addr
	for id, memberID := range person.Members {
		keys = append(keys, store.Workspace(id), store.Member(id, memberID), store.Admission(id))
	}
	if err := u.Load(ctx, keys...); err != nil {
		return protocol.Me{}, err
	}
	me := protocol.Me{
		ID: person.ID, Email: person.Email, Name: cmp.Or(person.Name, person.Email),
		SignedInAt: session.SignedInAt, RecentUntil: session.SignedInAt.Add(beckon.RecentSignIn),
		MayCreate: s.mayCreate(person), OwnIssuer: s.Directory.OwnIssuer(), Workspaces: []protocol.Workspace{},
	}
	for _, id := range slices.Sorted(maps.Keys(person.Members)) {
		if m := store.Member(id, person.Members[id]).In(u); m != nil {
			me.Workspaces = append(me.Workspaces, workspaceView(u, id, m))
		}
	}
	slices.SortStableFunc(me.Workspaces, func(a, b protocol.Workspace) int { return a.CreatedAt.Compare(b.CreatedAt) })
	return me, nil
}
