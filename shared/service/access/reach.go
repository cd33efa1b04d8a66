package access

import (
	"context"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/store"
)

// EditReach stages a change to a member's notification settings, which it makes if they have none.
func (s *Scene) EditReach(ctx context.Context, memberID string, edit func(*beckon.Reach) error) error {
	key, errandKey := store.Reach(s.ID, memberID), store.Errand(s.ID, memberID)
	if err := s.Load(ctx, key, errandKey, store.Workspace(s.ID)); err != nil {
		return err
	}
	reach, errand := orShut(key.In(s.Unit), beckon.Reach{MemberID: memberID}), orShut(errandKey.In(s.Unit), beckon.Errand{})
	if err := edit(reach); err != nil {
		return err
	}
	key.Put(s.Unit, reach)
	if errand.At = s.Now; reach.DigestAt != "" {
		errand.DigestDue = reach.Next(reach.DigestAt, s.Now)
	}
	errandKey.Put(s.Unit, errand)
	if w := s.Workspace(); len(reach.Destinations) > 0 && !w.Notifies {
		w.Notifies = true
		store.Workspace(s.ID).Put(s.Unit, w)
	}
	return nil
}

// AddDestination stages a destination for a member, in place of any with its id.
func (s *Scene) AddDestination(ctx context.Context, memberID string, d beckon.Destination) error {
	return s.EditReach(ctx, memberID, func(reach *beckon.Reach) error {
		if reach.Drop(d.ID); len(reach.Destinations) >= beckon.MaxDestinations {
			return beckon.Errorf(beckon.OverLimit, "too_many_channels", "You have your limit of %d channels. Remove one first.", beckon.MaxDestinations)
		}
		d.AddedAt = s.Now
		reach.Destinations = append(reach.Destinations, d)
		return nil
	})
}
