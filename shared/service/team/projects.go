package team

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// Projects lists a page of the code bases that agents have reported from, by name.
func (s Service) Projects(ctx context.Context, c access.Caller, paging store.Paging) (list protocol.List[protocol.Project], err error) {
	v, err := s.Enter(ctx, c, access.PeopleAndScripts)
	if err != nil {
		return list, err
	}
	page, err := store.Projects(v.ID).Page(ctx, v.Unit, paging)
	if err = cmp.Or(err, access.LoadMembers(ctx, v.Scene, page.Items, func(p *beckon.Project) string { return p.AllowBy.MemberID })); err != nil {
		return list, err
	}
	views := make([]protocol.Project, len(page.Items))
	for i, p := range page.Items {
		views[i] = projectView(v, p)
	}
	slices.SortStableFunc(views, func(a, b protocol.Project) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return access.List(views, page.Next), nil
}

// Project returns one project.
func (s Service) Project(ctx context.Context, c access.Caller, id string) (protocol.Project, error) {
	key := store.Project(c.WorkspaceID, id)
	v, err := s.Enter(ctx, c, withProject(access.PeopleAndScripts, key))
	if err != nil {
		return protocol.Project{}, err
	}
	if key.In(v.Unit) == nil {
		return protocol.Project{}, beckon.Unknown("project")
	}
	return projectView(v, key.In(v.Unit)), nil
}

func withProject(n access.Needs, key store.Key[beckon.Project]) access.Needs {
	return n.Reading(key).ThenReading(func(s *access.Scene) []store.Addr {
		return []store.Addr{store.Member(s.ID, cmp.Or(key.In(s.Unit), &beckon.Project{}).AllowBy.MemberID)}
	})
}

// projectView needs the setter of the allow list loaded.
func projectView(v *access.Visit, p *beckon.Project) protocol.Project {
	return protocol.Project{
		ID: p.ID, Name: p.Name, CreatedAt: p.CreatedAt, Approvers: p.NamedApprovers(v.Workspace()), OwnApprovers: p.OwnApprovers, WorkDetails: p.WorkDetails,
		Allow: p.Allow.Shown(), AllowBy: p.AllowBy.Name, Guardrails: p.Guardrails.Shown(), EscalateMinutes: p.EscalateMinutes,
		AllowVoid: !p.Allow.IsEmpty() && !p.AllowBy.Stands(store.Member(v.ID, p.AllowBy.MemberID).In(v.Unit)),
	}
}

// ChangeProject applies all of an owner's changes, or none.
func (s Service) ChangeProject(ctx context.Context, c access.Caller, id string, in protocol.ProjectChange) (protocol.Project, error) {
	key := store.Project(c.WorkspaceID, id)
	view, err := access.Change(ctx, s.Gates, c, withProject(access.People, key), func(v *access.Visit) (view protocol.Project, err error) {
		p := key.In(v.Unit)
		if p == nil {
			return view, beckon.Unknown("project")
		}
		if err := v.Actor.Owns(); err != nil {
			return view, err
		}
		key.Put(v.Unit, p)
		err = changeProject(ctx, v, p, in)
		return projectView(v, p), err
	})
	if err == nil {
		s.Settings(ctx, c.WorkspaceID)
	}
	return view, err
}

func changeProject(ctx context.Context, v *access.Visit, p *beckon.Project, in protocol.ProjectChange) error {
	audit := func(action, detail string) {
		entry := v.Audit(action)
		entry.ProjectID, entry.Project, entry.Detail = p.ID, p.Name, detail
	}
	if in.Name != nil && *in.Name != p.Name {
		name, err := protocol.Name("name", *in.Name)
		if err != nil {
			return err
		}
		audit("project.rename", name)
		p.Name = name
	}
	if in.WorkDetails != nil && *in.WorkDetails != p.WorkDetails {
		p.WorkDetails = *in.WorkDetails
		audit("project.work_details", beckon.OnOff(p.WorkDetails))
	}
	if in.EscalateMinutes != nil && *in.EscalateMinutes != p.EscalateMinutes {
		p.EscalateMinutes = *in.EscalateMinutes
		audit("project.escalation", strconv.Itoa(p.EscalateMinutes))
	}
	if err := cmp.Or(
		setAllowList(v, p, in.Allow, func(detail string) { audit("project.allow", detail) }),
		setGuardrails(v, &p.Guardrails, in.Guardrails, func(detail string) { audit("project.guardrails", detail) }),
	); err != nil {
		return err
	}
	switch {
	case in.FollowDefault && in.Approvers.Set:
		return beckon.BadField("follow_default", "can't go with approvers")
	case in.FollowDefault:
		p.SetApprovers(v.Workspace(), false, nil)
		audit("project.approvers", "the workspace's default")
		return v.Actor.Recent(v.Now)
	case in.Approvers.Set:
		ids, detail, err := approvers(ctx, v, "approvers", in.Approvers.IDs, p.NamedApprovers(v.Workspace()))
		p.SetApprovers(v.Workspace(), true, ids)
		audit("project.approvers", detail)
		return err
	}
	return nil
}

// maxDetailBytes keeps a page of the audit log within a reply, however many are named.
const maxDetailBytes = 8 << 10

// approvers checks a new list, and spells it for the audit log. Someone who was on the old list and has since been removed is dropped.
func approvers(ctx context.Context, v *access.Visit, field string, named, before []string) (ids []string, detail string, err error) {
	if err := v.Actor.Recent(v.Now); err != nil || named == nil {
		return nil, "everyone", err
	}
	if len(named) > beckon.MaxMembers {
		return nil, "", beckon.BadField(field, "has over %d ids", beckon.MaxMembers)
	}
	keys := make([]store.Addr, len(named))
	for i, id := range named {
		keys[i] = store.Member(v.ID, id)
	}
	if err := v.Load(ctx, keys...); err != nil {
		return nil, "", err
	}
	ids = []string{}
	var addresses []string
	for i, id := range named {
		switch m := store.Member(v.ID, id).In(v.Unit); {
		case m == nil && !slices.Contains(before, id):
			return nil, "", beckon.BadField(field, "id %d in the list isn't that of a member of this workspace", i+1)
		case m != nil && !slices.Contains(ids, id):
			ids, addresses = append(ids, id), append(addresses, m.Email)
		}
	}
	return ids, protocol.Prose(cmp.Or(strings.Join(addresses, ", "), "owners only"), maxDetailBytes), nil
}
