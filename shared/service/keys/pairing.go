package keys

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

const pollSeconds = 2

var errNoCode = beckon.Errorf(beckon.NotFound, "not_found", "That code is wrong, was used or has expired. Check it against the terminal, or run beckon setup again.")

// Connect begins a computer's sign-in. It takes no credential, and grants nothing until a person approves.
func (s Service) Connect(ctx context.Context, in protocol.NewConnection, address string) (protocol.ConnectionCode, error) {
	// A code that is taken fails the write, and the next try has another.
	return store.Retry(ctx, func() (protocol.ConnectionCode, error) {
		u, code, secret := s.DB.Begin(), beckon.NewCode(), beckon.NewSecret()
		store.Pairing(code).Put(u, &beckon.Pairing{Code: code, Hash: beckon.HashSecret(secret), OS: in.OS, Address: address, CreatedAt: s.Now().UTC()})
		return protocol.ConnectionCode{
			Code: code, URL: s.PublicURL + "/connect?code=" + code, Token: code + "_" + secret,
			ExpiresSeconds: int(beckon.PairingLifetime.Seconds()), IntervalSeconds: pollSeconds,
		}, u.Commit(ctx)
	})
}

// Connection says what a code would connect.
func (s Service) Connection(ctx context.Context, cred beckon.Credential, typed, address string) (protocol.Connection, error) {
	p, err := s.guess(ctx, cred, typed)
	if err != nil {
		return protocol.Connection{}, err
	}
	return protocol.Connection{Code: p.Code, OS: p.OS, Address: p.Address, SameAddress: p.Address == address, CreatedAt: p.CreatedAt, ExpiresAt: p.Expires()}, nil
}

// guess looks up a code that a person typed. Their count is written whether it is
// right or wrong, before they are told which, so guesses made side by side count one by one.
func (s Service) guess(ctx context.Context, cred beckon.Credential, typed string) (*beckon.Pairing, error) {
	return store.Retry(ctx, func() (*beckon.Pairing, error) {
		u, now, key := s.DB.Begin(), s.Now(), store.Pairing(beckon.SpellCode(typed))
		person, _, err := s.SignedIn(ctx, u, cred)
		if err != nil {
			return nil, err
		}
		if err := u.Load(ctx, key, store.Guesses(person.ID)); err != nil {
			return nil, err
		}
		guesses := store.Guesses(person.ID).In(u)
		if guesses == nil || !now.Before(guesses.Expires()) {
			guesses = &beckon.Guesses{Since: now}
		}
		if guesses.N >= beckon.MaxWrongCodes {
			refusal := beckon.Errorf(beckon.OverLimit, "rate_limit", "You have tried %d wrong codes. Wait up to ten minutes, then run beckon setup again.", guesses.N)
			refusal.RetryAfter = guesses.Expires().Sub(now)
			return nil, refusal
		}
		var wrong error
		if !undecided(key.In(u), now) {
			guesses.N++
			wrong = errNoCode
		}
		store.Guesses(person.ID).Put(u, guesses)
		return key.In(u), cmp.Or(u.Commit(ctx), wrong)
	})
}

func undecided(p *beckon.Pairing, now time.Time) bool {
	return p != nil && !p.Decided && now.Before(p.Expires())
}

// Decide approves or denies a code, once.
func (s Service) Decide(ctx context.Context, cred beckon.Credential, typed string, in protocol.ConnectionDecision) error {
	found, err := s.guess(ctx, cred, typed)
	if err != nil {
		return err
	}
	var memberID string
	if in.Approve {
		if memberID, err = s.approver(ctx, access.Caller{Credential: cred, WorkspaceID: in.WorkspaceID}); err != nil {
			return err
		}
	}
	return store.Try(ctx, func() error {
		u, key := s.DB.Begin(), store.Pairing(found.Code)
		p, err := key.Get(ctx, u)
		if !undecided(p, s.Now()) {
			return cmp.Or(err, error(errNoCode))
		}
		p.Decided, p.WorkspaceID, p.MemberID = true, in.WorkspaceID, memberID
		key.Put(u, p)
		return u.Commit(ctx)
	})
}

// approver checks all that making the key will need, while there is still a person to tell.
func (s Service) approver(ctx context.Context, c access.Caller) (memberID string, err error) {
	if c.WorkspaceID == "" {
		return "", beckon.BadField("workspace_id", "is needed to approve")
	}
	v, err := s.Enter(ctx, c, access.People)
	if err != nil {
		return "", err
	}
	return v.Actor.ID, cmp.Or(v.Actor.Recent(v.Now), roomForKey(ctx, v, v.Actor.Member))
}

// Collect tells the computer how its code stands. The key is made only here, so it is never stored, and comes once.
// A wrong token reads as expired, which tells nothing of which codes exist.
func (s Service) Collect(ctx context.Context, token string) (protocol.ConnectionResult, error) {
	code, secret, _ := strings.Cut(token, "_")
	shown, at := beckon.Credential{Hash: beckon.HashSecret(secret)}, store.Pairing(code)
	return store.Retry(ctx, func() (out protocol.ConnectionResult, err error) {
		scene := s.Scene("")
		p, err := at.Get(ctx, scene.Unit)
		switch {
		case p == nil || !shown.Matches(p.Hash) || !scene.Now.Before(p.Expires()):
			return protocol.ConnectionResult{State: "expired"}, err
		case !p.Decided:
			return protocol.ConnectionResult{State: "pending"}, nil
		}
		scene.ID = p.WorkspaceID
		if err := scene.Load(ctx, store.Workspace(scene.ID), store.Member(scene.ID, p.MemberID)); err != nil {
			return out, err
		}
		m := store.Member(scene.ID, p.MemberID).In(scene.Unit)
		if m == nil {
			return protocol.ConnectionResult{State: "denied"}, nil
		}
		key, err := issue(ctx, s.As(scene, m), m, beckon.ReportKey, "beckon setup ("+p.OS+")")
		if err != nil {
			return out, err
		}
		at.Delete(scene.Unit)
		return protocol.ConnectionResult{State: "approved", Key: key.Secret, Workspace: scene.Workspace().Name, Email: m.Email}, scene.Commit(ctx)
	})
}
