package notices

import (
	"context"
	"crypto/subtle"
	"fmt"
	"net/url"
	"slices"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/channel"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// SendDigest sends one email. Only the notify function links one.
type SendDigest func(context.Context, channel.Digest) error

// UnsubscribePath is where an email's link leads.
const UnsubscribePath = "/auth/unsubscribe"

const maxDigestRows = 50

// digest sends what is waiting for the member, if anything is.
func (s Service) digest(ctx context.Context, scene *access.Scene, m *beckon.Member, reach *beckon.Reach, send SendDigest) error {
	waiting, err := waitingFor(ctx, scene, m, reach)
	if len(waiting) == 0 {
		return err
	}
	d := channel.Digest{
		To: m.Email, Subject: "1 request is", More: max(0, len(waiting)-maxDigestRows), SettingsURL: s.link(scene.ID, "/settings/notifications"),
		UnsubscribeURL: s.PublicURL + UnsubscribePath + "?" + url.Values{"w": {scene.ID}, "m": {m.ID}, "s": {reach.Unsubscribe}}.Encode(),
	}
	if len(waiting) > 1 {
		d.Subject = fmt.Sprintf("%d requests are", len(waiting))
	}
	d.Subject += " waiting in " + protocol.Line(scene.Workspace().Name, beckon.MaxSummaryChars)
	for _, t := range waiting[:len(waiting)-d.More] {
		d.Rows = append(d.Rows, channel.DigestRow{
			Title: channel.Title(t.Agent.Name, t.Request.Kind), Project: t.Project.Name, URL: s.cardURL(scene.ID, t.Request),
			Until: t.Request.Deadline.In(reach.Location()).Format("15:04 MST"),
		})
	}
	problem := ""
	if err := send(ctx, d); err != nil {
		problem = s.problem(ctx, err)
	}
	if problem == reach.DigestProblem {
		return nil
	}
	return s.editDigest(ctx, scene.ID, m.ID, func(reach *beckon.Reach) error {
		reach.DigestProblem = problem
		return nil
	})
}

func waitingFor(ctx context.Context, scene *access.Scene, m *beckon.Member, reach *beckon.Reach) ([]beckon.Target, error) {
	contents, err := store.Contents(scene.ID, "").All(ctx, scene.Unit)
	if err != nil {
		return nil, err
	}
	ids := make([]string, len(contents))
	for i, content := range contents {
		ids[i] = content.RequestID
	}
	targets, err := scene.LoadRequests(ctx, ids)
	targets = slices.DeleteFunc(targets, func(t beckon.Target) bool {
		state, _ := t.Request.StateAt(t, scene.Now)
		from := firstTold(reach, t)
		// The link leads through a sign-in, so an old one is no reason to leave a request out.
		fresh := beckon.Actor{Member: m, Since: scene.Now}
		return state != beckon.Open || from.IsZero() || from.After(scene.Now) || fresh.May(beckon.Answering(t.Request.Kind), t, scene.Now) != nil
	})
	slices.SortFunc(targets, func(a, b beckon.Target) int { return a.Request.Deadline.Compare(b.Request.Deadline) })
	return targets, err
}

// Unsubscribe switches off the daily email of the member whose link this is.
func (s Service) Unsubscribe(ctx context.Context, link url.Values) error {
	return s.editDigest(ctx, link.Get("w"), link.Get("m"), func(reach *beckon.Reach) error {
		if reach.Unsubscribe == "" || subtle.ConstantTimeCompare([]byte(link.Get("s")), []byte(reach.Unsubscribe)) != 1 {
			return errBadLink
		}
		reach.DigestAt, reach.DigestProblem = "", ""
		return nil
	})
}

var errBadLink = beckon.Errorf(beckon.NotFound, "not_found", "This link no longer works. Switch the email off in Beckon's settings, under Notifications.")

func (s Service) editDigest(ctx context.Context, ws, memberID string, edit func(*beckon.Reach) error) error {
	return store.Try(ctx, func() error {
		u, key := s.DB.Begin(), store.Reach(ws, memberID)
		reach, err := key.Get(ctx, u)
		switch {
		case err != nil:
			return err
		case reach == nil:
			return errBadLink
		}
		if err := edit(reach); err != nil {
			return err
		}
		key.Put(u, reach)
		return u.Commit(ctx)
	})
}
