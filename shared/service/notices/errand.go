package notices

import (
	"context"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/channel"
	"github.com/beckon/beckon/shared/store"
)

// Errand sends a member's daily email and warns of a sign-in about to lapse, if either is due, and sets the next time to look.
func (s Service) Errand(ctx context.Context, ws, memberID string, send SendDigest) error {
	return store.Try(ctx, func() error {
		scene := s.Scene(ws)
		key, reachKey, memberKey := store.Errand(ws, memberID), store.Reach(ws, memberID), store.Member(ws, memberID)
		if err := scene.Load(ctx, key, reachKey, memberKey, store.Workspace(ws)); err != nil {
			return err
		}
		errand, reach, m, now := key.In(scene.Unit), reachKey.In(scene.Unit), memberKey.In(scene.Unit), scene.Now
		switch {
		case errand == nil:
			return nil
		case m == nil || reach == nil:
			key.Delete(scene.Unit)
			reachKey.Delete(scene.Unit)
			return scene.Commit(ctx)
		}
		lapses := m.SignedInAt.Add(beckon.RecentSignIn)
		warnAt := later(lapses.Add(-beckon.LapseWarning), reach.Awake(now))
		unwarned := !errand.Warned.Equal(m.SignedInAt) && warnAt.Before(lapses)
		warn := unwarned && !warnAt.After(now)
		// Any sign-in from now on is warned of later than this.
		if errand.At = now.Add(beckon.RecentSignIn - beckon.LapseWarning); warn {
			errand.Warned = m.SignedInAt
		} else if unwarned {
			errand.At = warnAt
		}
		digest := reach.DigestAt != "" && s.EmailFrom != "" && !errand.DigestDue.After(now)
		if errand.DigestDue = (time.Time{}); reach.DigestAt != "" {
			errand.DigestDue = reach.Next(reach.DigestAt, now)
		}
		errand.At = sooner(errand.At, errand.DigestDue)
		key.Put(scene.Unit, errand)
		if err := scene.Commit(ctx); err != nil {
			return err
		}
		if warn {
			s.tell(ctx, ws, m, channel.Notice{
				Title: "Sign in to Beckon again", URL: s.PublicURL + "/auth/login?prompt=login&next=/w/" + ws,
				Text: "From " + lapses.In(reach.Location()).Format("Monday 15:04 MST") + " you can't answer agents, or be told of their requests, until you do.",
			}, reach.Destinations...)
		}
		if digest {
			return s.digest(ctx, scene, m, reach, send)
		}
		return nil
	})
}
