package team

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

const (
	// maxPasted is what Cognito, which makes 50 users a second, takes well within one call.
	maxPasted = 200
	// Each invitation writes a member, a seat and an audit entry, and a commit writes the tally too.
	invitedPerCommit = (store.MaxWrites - 1) / 3
	mailedAtOnce     = 5
	mailWithin       = 15 * time.Second
)

var errAlreadyMember = beckon.Errorf(beckon.Conflict, "already_member", "This address is a member already, or has been invited.")

var advice = map[protocol.Mail]string{
	protocol.MailSent:   "They have been emailed a temporary password.",
	protocol.MailNone:   "No email was sent. Send them the link.",
	protocol.MailCapped: "Cognito has reached its daily cap on email. Send them the link and the temporary password yourself.",
	protocol.MailFailed: "Their password couldn't be emailed, so they can't sign in yet. Send the invitation again later.",
}

// Invite adds one address, which is a member from its next sign-in.
func (s Service) Invite(ctx context.Context, c access.Caller, in protocol.NewMember) (protocol.Member, error) {
	addresses, unread := pasted(in.Email)
	if len(addresses) != 1 || len(unread) > 0 {
		return protocol.Member{}, s.refuse(ctx, c, beckon.BadField("email", "must be one email address"))
	}
	invited, refused, err := s.invite(ctx, c, addresses, in.Role)
	if err := cmp.Or(err, refused[addresses[0]]); err != nil {
		return protocol.Member{}, err
	}
	s.mail(ctx, invited, false)
	return invited[0], nil
}

// InviteAll adds every address in a pasted list, and says why of whatever it skips.
func (s Service) InviteAll(ctx context.Context, c access.Caller, in protocol.NewInvitations) (protocol.Invitations, error) {
	out := protocol.Invitations{Invited: []protocol.Member{}, Skipped: []protocol.Skipped{}}
	addresses, unread := pasted(in.Addresses)
	switch {
	case len(addresses) == 0:
		return out, s.refuse(ctx, c, beckon.BadField("addresses", "has no email address"))
	case len(addresses) > maxPasted:
		return out, s.refuse(ctx, c, beckon.BadField("addresses", "has %d; paste %d at most at a time", len(addresses), maxPasted))
	}
	skip := func(text string, why error) {
		e := cmp.Or(beckon.AsError(why), beckon.Errorf(beckon.Unavailable, "internal", "Something went wrong on the server. Invite this address again."))
		out.Skipped = append(out.Skipped, protocol.Skipped{Text: protocol.Line(text, beckon.MaxSummaryChars), Code: e.Code, Detail: e.Message})
	}
	for batch := range slices.Chunk(addresses, invitedPerCommit) {
		invited, refused, err := s.invite(ctx, c, batch, in.Role)
		// Once someone is invited, the reply must arrive: it has the only copy of their link.
		if err != nil && len(out.Invited) == 0 {
			return out, err
		}
		if err == nil {
			out.Invited = append(out.Invited, invited...)
		}
		for _, address := range batch {
			if why := cmp.Or(err, refused[address]); why != nil {
				skip(address, why)
			}
		}
	}
	for _, text := range unread {
		skip(text, beckon.ErrNoAddress)
	}
	s.mail(ctx, out.Invited, false)
	return out, nil
}

// refuse returns what is wrong with the input, but only to someone who could have invited.
func (s Service) refuse(ctx context.Context, c access.Caller, fault error) error {
	v, err := s.Enter(ctx, c, access.PeopleAndAdminKeys)
	if err != nil {
		return err
	}
	return cmp.Or(v.Actor.Owns(), fault)
}

func (s Service) invite(ctx context.Context, c access.Caller, addresses []string, role beckon.Role) (invited []protocol.Member, refused map[string]error, err error) {
	role = cmp.Or(role, beckon.Developer)
	needs := access.PeopleAndAdminKeys.Reading(store.MemberTally(c.WorkspaceID))
	for _, address := range addresses {
		needs = needs.Reading(store.Seat(address, c.WorkspaceID))
	}
	invited, err = access.Change(ctx, s.Gates, c, needs, func(v *access.Visit) (added []protocol.Member, err error) {
		if err := mayManage(v, role); err != nil {
			return nil, err
		}
		refused = map[string]error{}
		for _, address := range addresses {
			m := &beckon.Member{ID: beckon.NewID(), Email: address, Role: role}
			if store.Seat(address, v.ID).In(v.Unit) != nil {
				refused[address] = errAlreadyMember
			} else if refused[address] = add(v.Scene, m); refused[address] == nil {
				view := memberView(v.Actor, m)
				view.Invitation = s.newLink(v, m)
				added = append(added, view)
			}
		}
		return added, nil
	})
	return invited, refused, err
}

// InviteAgain replaces an invitation's link, and has its email sent again.
func (s Service) InviteAgain(ctx context.Context, c access.Caller, id string) (protocol.Member, error) {
	var invitation *protocol.Invitation
	view, err := changeMember(ctx, s.Gates, c, access.People, id, func(v *access.Visit, m *beckon.Member) error {
		if err := mayManage(v, m.Role); err != nil {
			return err
		}
		if m.Joined() {
			return beckon.Errorf(beckon.Conflict, errAlreadyMember.Code, "%s has joined already.", m.Called())
		}
		invitation = s.newLink(v, m)
		return nil
	})
	if err != nil {
		return view, err
	}
	view.Invitation = invitation
	s.mail(ctx, []protocol.Member{view}, true)
	return view, nil
}

func (s Service) newLink(v *access.Visit, m *beckon.Member) *protocol.Invitation {
	secret := beckon.NewSecret()
	m.Link = &beckon.Link{Hash: beckon.HashSecret(secret), EndsAt: v.Now.Add(beckon.InvitationLifetime)}
	store.Member(v.ID, m.ID).Put(v.Unit, m)
	v.Audit("member.invite").Of(m.ID, m.Email, string(m.Role))
	return &protocol.Invitation{Link: s.PublicURL + "/invite/" + beckon.SpellInvitation(v.ID, m.ID, secret), ExpiresAt: m.Link.EndsAt}
}

// mail comes after the commit, so a failure costs an email and never a member.
func (s Service) mail(ctx context.Context, invited []protocol.Member, again bool) {
	ctx, cancel := context.WithTimeout(ctx, mailWithin)
	defer cancel()
	var group errgroup.Group
	group.SetLimit(mailedAtOnce)
	for _, m := range invited {
		group.Go(func() error {
			m.Invitation.Mail, m.Invitation.Password = s.Directory.Invite(ctx, m.Email, again)
			m.Invitation.Advice = advice[m.Invitation.Mail]
			return nil
		})
	}
	_ = group.Wait() // None fails.
}

// Preview tells the holder of a link what it is for. It doesn't spend the link.
func (s Service) Preview(ctx context.Context, token string) (preview protocol.InvitationPreview, err error) {
	link, err := beckon.ParseInvitation(token)
	if err != nil {
		return preview, err
	}
	scene, key := s.Scene(link.WorkspaceID), store.Member(link.WorkspaceID, link.MemberID)
	if err := scene.Load(ctx, key, store.Workspace(scene.ID)); err != nil {
		return preview, err
	}
	m := key.In(scene.Unit)
	if !link.Opens(m, scene.Now) {
		return preview, beckon.ErrBadInvitation
	}
	query := url.Values{"invite": {token}, "login_hint": {m.Email}, "next": {"/w/" + scene.ID}}
	return protocol.InvitationPreview{Workspace: scene.Workspace().Name, Email: m.Email, Role: m.Role, SignInURL: "/auth/login?" + query.Encode()}, nil
}
