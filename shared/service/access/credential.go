package access

import (
	"context"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/store"
)

// SignedIn checks a browser's cookie outside any workspace.
func (g *Gates) SignedIn(ctx context.Context, u *store.Unit, cred beckon.Credential) (*beckon.Person, *beckon.Session, error) {
	if cred.IsKey() {
		return nil, nil, beckon.Errorf(beckon.Refused, "wrong_key", "No key can do that: it takes a person who has signed in.")
	}
	if err := u.Load(ctx, sessionKeys(cred)...); err != nil {
		return nil, nil, err
	}
	return signedIn(u, cred, g.Now())
}

func sessionKeys(cred beckon.Credential) []store.Addr {
	return []store.Addr{store.Person(cred.PersonID), store.Session(cred.PersonID, cred.SessionID)}
}

func signedIn(u *store.Unit, cred beckon.Credential, now time.Time) (*beckon.Person, *beckon.Session, error) {
	person, session := store.Person(cred.PersonID).In(u), store.Session(cred.PersonID, cred.SessionID).In(u)
	if person == nil || session == nil || !cred.Matches(session.Hash) || session.PersonEpoch != person.Epoch || !now.Before(session.EndsAt) {
		return nil, nil, beckon.ErrSignedOut
	}
	return person, session, nil
}

// CredentialKeys are the records that Actor reads. A browser's memberID may not be known yet.
func (s *Scene) CredentialKeys(cred beckon.Credential, memberID string) []store.Addr {
	if cred.IsKey() {
		return []store.Addr{store.Member(s.ID, memberID), store.APIKey(s.ID, cred.KeyID)}
	}
	return append(sessionKeys(cred), store.Member(s.ID, memberID))
}

// memberOf checks the credential's secret, and returns the member that it stands for here.
func (s *Scene) memberOf(cred beckon.Credential) (string, error) {
	if cred.IsKey() {
		key := store.APIKey(s.ID, cred.KeyID).In(s.Unit)
		if key == nil || key.MemberID != cred.MemberID || !cred.Matches(key.Hash) {
			return "", beckon.ErrBadKey
		}
		return key.MemberID, nil
	}
	person, _, err := signedIn(s.Unit, cred, s.Now)
	if err != nil {
		return "", err
	}
	if person.Members[s.ID] == "" {
		return "", beckon.Unknown("workspace")
	}
	return person.Members[s.ID], nil
}

// Actor checks a credential whose records are loaded.
func (s *Scene) Actor(cred beckon.Credential) (beckon.Actor, error) {
	memberID, err := s.memberOf(cred)
	if err != nil {
		return beckon.Actor{}, err
	}
	switch member := store.Member(s.ID, memberID).In(s.Unit); {
	case cred.IsKey() && member == nil:
		return beckon.Actor{}, beckon.ErrBadKey
	case cred.IsKey():
		return beckon.Actor{Member: member, Via: beckon.ViaKey, Key: store.APIKey(s.ID, cred.KeyID).In(s.Unit), Since: member.SignedInAt}, nil
	case member == nil || member.PersonID != cred.PersonID:
		return beckon.Actor{}, beckon.Unknown("workspace")
	default:
		return beckon.Actor{Member: member, Via: beckon.ViaApp, Since: store.Session(cred.PersonID, cred.SessionID).In(s.Unit).SignedInAt}, nil
	}
}

// GrantKeys are the records that Holds reads.
func (s *Scene) GrantKeys(g beckon.Grant) []store.Addr {
	keys := []store.Addr{store.Member(s.ID, g.MemberID), store.APIKey(s.ID, g.KeyID)}
	if g.LinkID != "" {
		keys = append(keys, s.linkKeys(g.MemberID, g.Via)...)
	}
	return keys
}

// Holds reports whether every gate has stayed open for whoever gave an answer or sent a message.
func (s *Scene) Holds(g beckon.Grant, action beckon.Action, t beckon.Target) bool {
	if g.LinkID != "" && !s.linked(g.MemberID, g.Via, g.LinkID, g.LinkEpoch) {
		return false
	}
	return g.Holds(action, store.Member(s.ID, g.MemberID).In(s.Unit), store.APIKey(s.ID, g.KeyID).In(s.Unit), t, s.Now)
}
