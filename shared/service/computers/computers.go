// Package computers lists the machines that report, sets their switches, and checks their way to a person.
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

// Service holds the use cases.
type Service struct {
	*settle.Settler
	PublicURL string
}

// List returns a page of the caller's computers or, to an owner, of everyone's, the last seen first.
func (s Service) List(ctx context.Context, c access.Caller, paging store.Paging) (list protocol.List[protocol.Computer], err error) {
	v, err := s.Enter(ctx, c, access.People)
	if err != nil {
		return list, err
	}
	computers := store.ComputersOf(v.ID, v.Actor.ID)
	if v.Actor.Role == beckon.Owner {
		computers = store.Computers(v.ID)
	}
	page, err := computers.Page(ctx, v.Unit, paging)
	if err := cmp.Or(err, access.LoadMembers(ctx, v.Scene, page.Items, func(c *beckon.Computer) string { return c.MemberID })); err != nil {
		return list, err
	}
	var views []protocol.Computer
	for _, computer := range page.Items {
		if m := store.Member(v.ID, computer.MemberID).In(v.Unit); m != nil && computer.Listed(v.Now) {
			views = append(views, view(v, computer, m))
		}
	}
	slices.SortStableFunc(views, func(a, b protocol.Computer) int { return b.SeenAt.Compare(a.SeenAt) })
	return access.List(views, page.Next), nil
}

func view(v *access.Visit, c *beckon.Computer, m *beckon.Member) protocol.Computer {
	return protocol.Computer{
		ID: c.ID, Label: c.Label, OS: c.OS, MemberID: m.ID, Member: m.Called(), SeenAt: c.SeenAt,
		Remote: c.Remote, Detail: c.Detail.Capped(v.Workspace().MaxDetail), Answers: !c.Off && c.Remote.AllowsAnswers(), Own: m.ID == v.Actor.ID,
	}
}

// find returns a loaded computer with its member. Another member's is unknown to all but owners.
func find(ctx context.Context, v *access.Visit, id string) (*beckon.Computer, *beckon.Member, error) {
	computer := store.Computer(v.ID, id).In(v.Unit)
	if computer == nil || !v.Actor.Oversees(computer.MemberID) {
		return nil, nil, beckon.Unknown("computer")
	}
	m, err := store.Member(v.ID, computer.MemberID).Get(ctx, v.Unit)
	if m == nil {
		return nil, nil, cmp.Or(err, error(beckon.Unknown("computer")))
	}
	return computer, m, nil
}

// ChangeComputer renames a computer or sets its switch.
func (s Service) ChangeComputer(ctx context.Context, c access.Caller, id string, in protocol.ComputerChange) (protocol.Computer, error) {
	key := store.Computer(c.WorkspaceID, id)
	out, err := access.Change(ctx, s.Gates, c, access.People.Reading(key), func(v *access.Visit) (protocol.Computer, error) {
		computer, m, err := find(ctx, v, id)
		if err != nil {
			return protocol.Computer{}, err
		}
		err = cmp.Or(rename(v, computer, in.Label), flip(v, computer, m, in.Answers))
		key.Put(v.Unit, computer)
		return view(v, computer, m), err
	})
	if err == nil {
		s.Rights(ctx, c.WorkspaceID)
	}
	return out, err
}

func rename(v *access.Visit, c *beckon.Computer, typed *string) error {
	if typed == nil {
		return nil
	}
	label, err := protocol.Name("label", *typed)
	if label != c.Label {
		v.Audit("computer.rename").Of(c.ID, c.Label, label)
		c.Label = label
	}
	return err
}

func flip(v *access.Visit, c *beckon.Computer, m *beckon.Member, on *bool) error {
	if on == nil {
		return nil
	}
	if *on {
		if err := v.Actor.MaySwitchOn(c, m, v.Now); err != nil {
			return err
		}
	}
	if *on == c.Off {
		c.Switch(*on)
		v.Audit("computer.switch").Of(c.ID, c.Label, beckon.OnOff(*on))
	}
	return nil
}
