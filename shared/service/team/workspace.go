package team

import (
	"cmp"
	"context"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// maxWorkspaces bounds a sign-in, which visits each of the person's.
const maxWorkspaces = 200

// Create makes a workspace, with the caller as its owner and Agent chats off.
func (s Service) Create(ctx context.Context, cred beckon.Credential, in protocol.NewWorkspace) (protocol.Workspace, error) {
	return store.Retry(ctx, func() (view protocol.Workspace, err error) {
		scene := s.Scene(beckon.NewID())
		person, session, err := s.SignedIn(ctx, scene.Unit, cred)
		switch {
		case err != nil:
			return view, err
		case !s.mayCreate(person):
			return view, beckon.Errorf(beckon.Refused, "not_deployment_owner", "Only the owners named when Beckon was deployed can create workspaces.")
		case len(person.Members) >= maxWorkspaces:
			return view, beckon.Errorf(beckon.OverLimit, "limit", "Someone in %d workspaces can't create another.", maxWorkspaces)
		}
		name, err := protocol.Name("name", in.Name)
		if err != nil {
			return view, err
		}
		if err := scene.Load(ctx, store.MemberTally(scene.ID), store.Seat(person.Email, scene.ID), store.Admission(scene.ID)); err != nil {
			return view, err
		}
		m := &beckon.Member{ID: beckon.NewID(), Email: person.Email, Name: person.Name, Role: beckon.Owner, SignedInAt: session.SignedInAt}
		store.Workspace(scene.ID).Put(scene.Unit, &beckon.Workspace{ID: scene.ID, Name: name, CreatedAt: scene.Now, KeeperID: m.ID})
		if err := add(scene, m); err != nil {
			return view, err
		}
		join(scene, m, person)
		s.As(scene, m).Audit("workspace.create").Detail = name
		return workspaceView(scene.Unit, scene.ID, m), scene.Commit(ctx)
	})
}

// Workspace returns the workspace's settings, and the caller's place in it.
func (s Service) Workspace(ctx context.Context, c access.Caller) (protocol.Workspace, error) {
	v, err := s.Enter(ctx, c, access.People.Reading(store.Admission(c.WorkspaceID)))
	if err != nil {
		return protocol.Workspace{}, err
	}
	return workspaceView(v.Unit, v.ID, v.Actor.Member), nil
}

func workspaceView(u *store.Unit, id string, m *beckon.Member) protocol.Workspace {
	w := store.Workspace(id).In(u)
	view := protocol.Workspace{
		ID: w.ID, Name: w.Name, CreatedAt: w.CreatedAt, AgentChats: w.AgentChats, Lockdown: w.Lockdown, KeeperID: w.KeeperID,
		DefaultApprovers: w.DefaultApprovers, MaxDetail: beckon.DetailFull.Capped(w.MaxDetail),
		MemberID: m.ID, Role: m.Role, Away: m.Away,
		MaxMode: cmp.Or(w.MaxMode, beckon.ModeBypass), Guardrails: w.Guardrails.Shown(), DefaultMode: m.Mode.Capped(w.MaxMode),
	}
	if admission := store.Admission(id).In(u); admission != nil && m.Role == beckon.Owner {
		for _, rule := range admission.Rules {
			view.Admission = append(view.Admission, protocol.Admission(rule))
		}
	}
	return view
}

// ChangeWorkspace applies all of an owner's changes, or none.
func (s Service) ChangeWorkspace(ctx context.Context, c access.Caller, in protocol.WorkspaceChange) (protocol.Workspace, error) {
	needs := access.People.Reading(store.Admission(c.WorkspaceID), store.Salt(c.WorkspaceID))
	view, err := access.Change(ctx, s.Gates, c, needs, func(v *access.Visit) (protocol.Workspace, error) {
		if err := v.Actor.Owns(); err != nil {
			return protocol.Workspace{}, err
		}
		err := cmp.Or(
			rename(v, in.Name), setChats(v, in.AgentChats), setLockdown(v, in.Lockdown), capDetail(v, in.MaxDetail),
			setDefaultApprovers(ctx, v, in.DefaultApprovers), s.setAdmission(v, in.Admission), capMode(v, in.MaxMode),
			setGuardrails(v, &v.Workspace().Guardrails, in.Guardrails, func(detail string) { v.Audit("workspace.guardrails").Detail = detail }),
		)
		store.Workspace(v.ID).Put(v.Unit, v.Workspace())
		return workspaceView(v.Unit, v.ID, v.Actor.Member), err
	})
	if err == nil {
		s.Settings(ctx, c.WorkspaceID)
	}
	return view, err
}

func rename(v *access.Visit, typed *string) error {
	if typed == nil {
		return nil
	}
	name, err := protocol.Name("name", *typed)
	if w := v.Workspace(); name != w.Name {
		w.Name = name
		v.Audit("workspace.rename").Detail = name
	}
	return err
}

// setChats deletes the salt along with switching off, which erases all content in that one write.
func setChats(v *access.Visit, on *bool) error {
	w := v.Workspace()
	if on == nil || *on == w.AgentChats {
		return nil
	}
	if w.AgentChats = *on; !*on {
		w.Epoch++
		store.Salt(v.ID).Delete(v.Unit)
	}
	v.EnsureSalt()
	v.Audit("workspace.agent_chats").Detail = beckon.OnOff(*on)
	return v.Actor.Recent(v.Now)
}

// setLockdown asks for no recent sign-in to begin one, since that is done in a hurry and only shuts a gate.
func setLockdown(v *access.Visit, on *bool) error {
	w := v.Workspace()
	switch {
	case on == nil || *on == w.Lockdown:
		return nil
	case v.Actor.ID != w.KeeperID:
		return beckon.Errorf(beckon.Refused, "keeper_only", "Only the workspace's creator, or the owner who took their place, can begin or lift a lockdown.")
	}
	w.SetLockdown(*on)
	v.Audit("workspace.lockdown").Detail = beckon.OnOff(*on)
	if *on {
		return nil
	}
	return v.Actor.Recent(v.Now)
}

func capDetail(v *access.Visit, to *beckon.Detail) error {
	w := v.Workspace()
	if to == nil || *to == beckon.DetailFull.Capped(w.MaxDetail) {
		return nil
	}
	v.Audit("workspace.max_detail").Detail = string(*to)
	if w.MaxDetail = *to; *to == beckon.DetailSummary {
		return nil
	}
	w.MaxDetail = ""
	return v.Actor.Recent(v.Now)
}

func setDefaultApprovers(ctx context.Context, v *access.Visit, in protocol.Approvers) error {
	if !in.Set {
		return nil
	}
	ids, detail, err := approvers(ctx, v, "default_approvers", in.IDs, v.Workspace().DefaultApprovers)
	v.Workspace().SetDefaultApprovers(ids)
	v.Audit("workspace.default_approvers").Detail = detail
	return err
}
