// Package modes is the use cases about a member's own rules: the mode that their agents start in, their profiles, and trying a command.
package modes

import (
	"cmp"
	"context"
	"slices"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/rules"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// Service runs the use cases.
type Service struct{ *access.Gates }

// mayChoose reports why the visitor can't save a rule with this mode.
func mayChoose(v *access.Visit, mode beckon.Mode) error {
	if v.Actor.Role == beckon.Viewer {
		return beckon.ErrViewer
	}
	return cmp.Or(v.Actor.Recent(v.Now), v.Workspace().Allows(mode))
}

// SetDefaults saves the mode that the caller's new agents start in.
func (s Service) SetDefaults(ctx context.Context, c access.Caller, in protocol.Defaults) (protocol.Defaults, error) {
	return access.Change(ctx, s.Gates, c, access.People, func(v *access.Visit) (protocol.Defaults, error) {
		member := v.Actor.Member
		member.Mode, member.ModeBy = in.Mode, member.Setter()
		store.Member(v.ID, member.ID).Put(v.Unit, member)
		v.Audit("member.default_mode").Detail = string(in.Mode)
		return in, mayChoose(v, in.Mode)
	})
}

func profileView(v *access.Visit, p *beckon.Profile) protocol.Profile {
	return protocol.Profile{Name: p.Name, Mode: p.Mode, Allow: p.Allow.Shown(), Void: !p.By.Stands(v.Actor.Member)}
}

// Profiles lists the caller's own.
func (s Service) Profiles(ctx context.Context, c access.Caller) (list protocol.List[protocol.Profile], err error) {
	v, err := s.Enter(ctx, c, access.People)
	if err != nil {
		return list, err
	}
	profiles, err := store.Profiles(v.ID, v.Actor.ID).All(ctx, v.Unit)
	var views []protocol.Profile
	for _, p := range profiles {
		views = append(views, profileView(v, p))
	}
	return access.List(views, ""), err
}

// SaveProfile makes or replaces one of the caller's profiles. Runs that have begun keep what they began with.
func (s Service) SaveProfile(ctx context.Context, c access.Caller, name string, in protocol.Profile) (protocol.Profile, error) {
	return access.Change(ctx, s.Gates, c, access.People, func(v *access.Visit) (none protocol.Profile, err error) {
		allow, err := rules.CheckAllowList("allow", in.Allow)
		if err = cmp.Or(mayChoose(v, in.Mode), err); err != nil {
			return none, err
		}
		saved, err := store.Profiles(v.ID, v.Actor.ID).All(ctx, v.Unit)
		if len(saved) >= beckon.MaxProfiles && !slices.ContainsFunc(saved, func(p *beckon.Profile) bool { return p.Name == name }) {
			return none, beckon.Errorf(beckon.OverLimit, "limit", "You have your limit of %d profiles.", beckon.MaxProfiles)
		}
		profile := &beckon.Profile{Name: name, Mode: in.Mode, Allow: allow, By: v.Actor.Setter()}
		store.Profile(v.ID, v.Actor.ID, name).Put(v.Unit, profile)
		entry := v.Audit("profile.save")
		entry.Subject, entry.Detail = name, string(in.Mode)+", "+allow.Size()
		return profileView(v, profile), err
	})
}

// DeleteProfile removes one of the caller's profiles.
func (s Service) DeleteProfile(ctx context.Context, c access.Caller, name string) error {
	_, err := access.Change(ctx, s.Gates, c, access.People, func(v *access.Visit) (*beckon.Profile, error) {
		key := store.Profile(v.ID, v.Actor.ID, name)
		profile, err := key.Get(ctx, v.Unit)
		if profile == nil {
			return nil, cmp.Or(err, error(beckon.Unknown("profile")))
		}
		key.Delete(v.Unit)
		v.Audit("profile.delete").Subject = name
		return profile, nil
	})
	return err
}

// Try says what would become of a command. It stores nothing.
func (s Service) Try(ctx context.Context, c access.Caller, trial protocol.Trial) (protocol.Verdict, error) {
	if _, err := s.Enter(ctx, c, access.People); err != nil {
		return protocol.Verdict{}, err
	}
	return rules.Try(trial)
}

// Rules tells a computer what a run would start with, and whether an earlier run of its profile still waits for someone.
func (s Service) Rules(ctx context.Context, c access.Caller, in protocol.Rules) (ruled protocol.Ruled, err error) {
	projectKey := store.Project(c.WorkspaceID, access.Locate(c, protocol.Identity{Project: in.Project}).Project)
	profileKey := store.Profile(c.WorkspaceID, c.Credential.MemberID, in.Profile)
	v, err := s.Enter(ctx, c, access.Reporters.Reading(projectKey, profileKey))
	if err != nil {
		return ruled, err
	}
	t := beckon.Target{Workspace: v.Workspace(), Project: cmp.Or(projectKey.In(v.Unit), &beckon.Project{}), Agent: &beckon.Agent{Mode: v.Actor.Mode}}
	if in.Profile != "" {
		profile := profileKey.In(v.Unit)
		if profile == nil {
			return ruled, beckon.Errorf(beckon.NotFound, "no_profile", "%s has no profile of that name. Profiles are saved in the app, under Settings.", v.Actor.Called())
		}
		var agents []*beckon.Agent
		agents, err = store.OpenAgents(v.ID).All(ctx, v.Unit)
		t.Agent.Mode, ruled.Paused = profile.Mode, slices.ContainsFunc(agents, func(a *beckon.Agent) bool {
			return a.RunnerID == v.Actor.ID && a.Profile == in.Profile && a.StateAt(v.Now) == beckon.NeedsYou
		})
	}
	ruled.Mode, ruled.Guardrails = t.Mode(), t.Guardrails()
	return ruled, err
}
