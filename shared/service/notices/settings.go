package notices

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/channel"
	"github.com/beckon/beckon/shared/channel/push"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

func (s Service) own(ctx context.Context, c access.Caller) (*access.Visit, *beckon.Reach, error) {
	v, err := s.Enter(ctx, c, access.People)
	if err != nil {
		return nil, nil, err
	}
	reach, err := store.Reach(v.ID, v.Actor.ID).Get(ctx, v.Unit)
	return v, cmp.Or(reach, &beckon.Reach{}), err
}

// Settings returns the caller's choices and channels.
func (s Service) Settings(ctx context.Context, c access.Caller) (view protocol.Notifications, err error) {
	_, reach, err := s.own(ctx, c)
	if err != nil {
		return view, err
	}
	keys, err := push.Keys(ctx, s.DB)
	if err != nil {
		return view, err
	}
	view = protocol.Notifications{
		Choices:  protocol.NotificationChoices{All: reach.All, Zone: reach.Zone, QuietFrom: reach.QuietFrom, QuietUntil: reach.QuietUntil, DigestAt: reach.DigestAt},
		Channels: []protocol.NotificationChannel{}, PushKey: keys.Public, CanEmail: s.EmailFrom != "", DigestProblem: reach.DigestProblem,
	}
	for _, d := range reach.Destinations {
		view.Channels = append(view.Channels, channelView(d))
	}
	return view, nil
}

func channelView(d beckon.Destination) protocol.NotificationChannel {
	return protocol.NotificationChannel{ID: d.ID, Kind: d.Kind, Label: d.Label, AddedAt: d.AddedAt, Failures: d.Failures, Problem: d.Problem}
}

// Choose replaces the caller's choices.
func (s Service) Choose(ctx context.Context, c access.Caller, in protocol.NotificationChoices) (protocol.NotificationChoices, error) {
	return access.Change(ctx, s.Gates, c, access.People, func(v *access.Visit) (protocol.NotificationChoices, error) {
		switch _, err := time.LoadLocation(in.Zone); {
		case err != nil || in.Zone == "Local":
			return in, beckon.BadField("zone", "isn't a time zone such as Europe/Paris")
		case (in.QuietFrom == "") != (in.QuietUntil == ""):
			return in, beckon.BadField("quiet_from", "goes with quiet_until: give both or neither")
		case in.DigestAt != "" && s.EmailFrom == "":
			return in, beckon.Errorf(beckon.Conflict, "no_email", "This deployment sends no email. Whoever runs it can set the option emailFrom.")
		}
		return in, v.EditReach(ctx, v.Actor.ID, func(reach *beckon.Reach) error {
			reach.All, reach.Zone, reach.QuietFrom, reach.QuietUntil, reach.DigestAt = in.All, in.Zone, in.QuietFrom, in.QuietUntil, in.DigestAt
			reach.Unsubscribe = cmp.Or(reach.Unsubscribe, beckon.NewSecret())
			return nil
		})
	})
}

// Subscribe has the caller notified in a browser. Like a key, that outlasts the session, so it takes a recent sign-in.
func (s Service) Subscribe(ctx context.Context, c access.Caller, in protocol.PushSubscription) (protocol.NotificationChannel, error) {
	return access.Change(ctx, s.Gates, c, access.People, func(v *access.Visit) (view protocol.NotificationChannel, err error) {
		d, err := push.Destination(in, store.Person(v.Actor.PersonID).In(v.Unit))
		if err = cmp.Or(v.Actor.Recent(v.Now), err); err != nil {
			return view, err
		}
		d.AddedAt = v.Now
		return channelView(d), v.AddDestination(ctx, v.Actor.ID, d)
	})
}

// Remove stops notifying the caller on one channel.
func (s Service) Remove(ctx context.Context, c access.Caller, id string) error {
	_, err := access.Change(ctx, s.Gates, c, access.People, func(v *access.Visit) (any, error) {
		return nil, v.EditReach(ctx, v.Actor.ID, func(reach *beckon.Reach) error {
			if reach.Destination(id) == nil {
				return beckon.Unknown("channel")
			}
			reach.Drop(id)
			return nil
		})
	})
	return err
}

// Test sends a notice to one of the caller's channels, quiet hours or not, and says why if that fails.
func (s Service) Test(ctx context.Context, c access.Caller, id string) error {
	v, reach, err := s.own(ctx, c)
	if err != nil || reach.Destination(id) == nil {
		return cmp.Or(err, error(beckon.Unknown("channel")))
	}
	notice := channel.Notice{Title: "A test from Beckon", Text: "You'll hear here when an agent needs you.", URL: s.link(v.ID, "/settings/notifications")}
	err = s.tell(ctx, v.ID, v.Actor.Member, notice, *reach.Destination(id))[0].err
	switch wait, waiting := errors.AsType[channel.Wait](err); {
	case err == nil:
		return nil
	case waiting:
		return &beckon.Error{Kind: beckon.OverLimit, Code: "channel_busy", Message: "The service has asked Beckon to slow down. Try again later.", RetryAfter: time.Duration(wait)}
	case errors.Is(err, channel.ErrGone):
		return beckon.Errorf(beckon.Conflict, "channel_gone", "This channel no longer exists, so it was removed. Add it again.")
	}
	return beckon.Errorf(beckon.Conflict, "channel_failed", "%s", s.problem(ctx, err))
}
