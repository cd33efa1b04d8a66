// Package access checks who is calling and loads what the gates read. Every use case starts here.
//
// A credential carries the ids of the records that check it, so a key is
// checked in the same batch that reads what the call is about, and a cookie in
// two. The rules themselves are beckon.Actor.May.
package access

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/seal"
	"github.com/beckon/beckon/shared/store"
)

// Gates is the way in to a deployment's records.
type Gates struct {
	DB      *store.DB
	Keyring *seal.Keyring
	Now     func() time.Time
	// AuditFor is how long audit entries are kept.
	AuditFor time.Duration
}

// Caller is a credential, not yet checked, and the workspace that it is shown to.
type Caller struct {
	Credential  beckon.Credential
	WorkspaceID string
	// Speaker stands in place of the credential for a call that came by a chat app's webhook.
	Speaker *beckon.ChatSpeaker
	// Push says that a browser calls for a press on a notification, and not for one in the app.
	Push bool
}

// Visit is a scene entered by a member whose credential has been checked.
type Visit struct {
	*Scene
	Actor    beckon.Actor
	auditFor time.Duration
}

// Enter checks the caller and reads what the use case needs. To anyone who isn't a member, the workspace is unknown.
func (g *Gates) Enter(ctx context.Context, c Caller, n Needs) (*Visit, error) {
	s, cred := g.Scene(c.WorkspaceID), c.Credential
	switch {
	case c.Speaker != nil:
		return g.enterFromChat(ctx, s, c.Speaker, n)
	case cred.IsKey() && cred.WorkspaceID != c.WorkspaceID:
		return nil, beckon.Unknown("workspace")
	case !cred.IsKey() && !n.Browser:
		return nil, beckon.Errorf(beckon.Unauthenticated, "key_needed", "This route takes a key, as Authorization: Bearer.")
	}
	if err := s.Load(ctx, slices.Concat(n.First, s.CredentialKeys(cred, cred.MemberID), []store.Addr{store.Workspace(s.ID)})...); err != nil {
		return nil, err
	}
	memberID, err := s.memberOf(cred)
	if err != nil {
		return nil, err
	}
	second := []store.Addr{store.Member(s.ID, memberID)}
	if n.Then != nil {
		second = append(second, n.Then(s)...)
	}
	if err := s.Load(ctx, second...); err != nil {
		return nil, err
	}
	actor, err := s.Actor(cred)
	switch {
	case err != nil:
		return nil, err
	case actor.Key != nil && !slices.Contains(n.Keys, actor.Key.Kind):
		return nil, beckon.WrongKey(actor.Key.Kind)
	case actor.Key == nil && c.Push:
		actor.Via = beckon.ViaPush
	}
	return &Visit{s, actor, g.AuditFor}, g.noteUse(ctx, s, actor.Key)
}

// keyUseStep is how finely a key's last use is kept: any finer would be a write with every call.
const keyUseStep = time.Hour

func (g *Gates) noteUse(ctx context.Context, s *Scene, key *beckon.Key) error {
	if key == nil || s.Now.Sub(key.UsedAt) < keyUseStep {
		return nil
	}
	key.UsedAt = s.Now
	store.APIKey(s.ID, key.ID).Put(s.Unit, key)
	if err := s.Commit(ctx); !errors.Is(err, store.ErrConflict) {
		return err
	}
	// Another call noted it, or the key was revoked: reading again tells which.
	u := g.DB.Begin()
	again, err := store.APIKey(s.ID, key.ID).Get(ctx, u)
	if err == nil && again == nil {
		return beckon.ErrBadKey
	}
	return err
}

// Audit stages an entry for what the actor is doing, to be committed with the action itself. The caller fills in the rest.
func (v *Visit) Audit(action string) *beckon.AuditEntry {
	a := v.Actor
	entry := &beckon.AuditEntry{
		ID: beckon.NewID(), At: v.Now, Action: action, KeptUntil: v.Now.Add(v.auditFor),
		MemberID: a.ID, Member: a.Called(), Email: a.Email, Via: a.Via,
	}
	if a.Key != nil {
		entry.KeyID, entry.Key = a.Key.ID, a.Key.Name
	}
	if a.Speaker != nil {
		entry.KeyID, entry.Key = a.Speaker.LinkID, a.Speaker.Account
	}
	store.Audit(v.ID, entry).Put(v.Unit, entry)
	return entry
}

// May reports why the actor can't do this to the target now, or nil if they can.
func (v *Visit) May(action beckon.Action, t beckon.Target) error {
	return v.Actor.May(action, t, v.Now)
}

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
