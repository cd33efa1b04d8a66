package computers

import (
	"cmp"
	"context"
	"slices"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/service/settle"
	"github.com/beckon/beckon/shared/store"
)

// Check is Check connection: all of a computer's way to its member that the server can see.
func (s Service) Check(ctx context.Context, c access.Caller, id string) (protocol.Checkup, error) {
	v, err := s.Enter(ctx, c, access.People.Reading(store.Computer(c.WorkspaceID, id)))
	if err != nil {
		return protocol.Checkup{}, err
	}
	computer, m, err := find(ctx, v, id)
	if err != nil {
		return protocol.Checkup{}, err
	}
	keys, err := store.APIKeysOf(v.ID, m.ID).All(ctx, v.Unit)
	checks := newCheckup()
	checks.reported(computer, slices.ContainsFunc(keys, func(k *beckon.Key) bool { return k.MemberID == m.ID && k.Kind == beckon.ReportKey }), v.Now)
	checks.gates(v.Workspace(), m, v.Actor.Member, computer, v.Now)
	return checks.Checkup, err
}

// CheckIn records a computer's settings outside any agent, and tells it how its gates stand.
func (s Service) CheckIn(ctx context.Context, c access.Caller, in protocol.CheckIn) (protocol.CheckedIn, error) {
	var changed, narrowed bool
	key := store.Computer(c.WorkspaceID, access.ComputerID(c.Credential.MemberID, cmp.Or(in.Computer, &protocol.ComputerRef{}).ID))
	remote := cmp.Or(in.Remote, beckon.RemoteOff)
	out, err := access.Change(ctx, s.Gates, c, access.Reporters.Reading(key), func(v *access.Visit) (out protocol.CheckedIn, err error) {
		w, m := v.Workspace(), v.Actor.Member
		out = protocol.CheckedIn{
			WorkspaceID: w.ID, Workspace: w.Name, MemberID: m.ID, Email: m.Email, Role: m.Role,
			MaxDetail: beckon.DetailFull.Capped(w.MaxDetail), AppURL: s.PublicURL + "/w/" + w.ID, SocketURL: s.SocketURL, Now: v.Now,
		}
		var computer *beckon.Computer
		if in.Computer != nil {
			changed = key.In(v.Unit) == nil || key.In(v.Unit).Remote != remote
			if computer, narrowed, err = settle.SeeComputer(ctx, v, *in.Computer, remote); err != nil {
				return out, err
			}
			if in.Hooks != nil {
				computer.Hooks = []string{}
				for _, kind := range *in.Hooks {
					computer.Hooks = append(computer.Hooks, protocol.Line(kind, beckon.MaxLabelChars))
				}
			}
			computer.SeenAt, out.Computer = v.Now, computer.Label
			key.Put(v.Unit, computer)
		}
		checks := newCheckup()
		checks.gates(w, m, m, computer, v.Now)
		out.Checkup = checks.Checkup
		return out, nil
	})
	switch {
	case err == nil && narrowed:
		s.Rights(ctx, c.WorkspaceID)
	case err == nil && changed:
		s.Refresh(ctx, c.WorkspaceID)
	}
	return out, err
}
