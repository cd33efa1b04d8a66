package access

import (
	"context"
	"slices"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/store"
)

// enterFromChat is Enter for someone whom a chat app's webhook has vouched for.
func (g *Gates) enterFromChat(ctx context.Context, s *Scene, speaker *beckon.ChatSpeaker, n Needs) (*Visit, error) {
	memberKey := store.Member(s.ID, speaker.MemberID)
	err := s.Load(ctx, slices.Concat(n.First, s.linkKeys(speaker.MemberID, speaker.Via), []store.Addr{memberKey, store.Workspace(s.ID)})...)
	if err == nil && n.Then != nil {
		err = s.Load(ctx, n.Then(s)...)
	}
	if err != nil {
		return nil, err
	}
	member := memberKey.In(s.Unit)
	if !n.Chats || member == nil || !s.linked(member.ID, speaker.Via, speaker.LinkID, speaker.Epoch) {
		return nil, beckon.ErrUnlinked
	}
	return g.AsSpeaker(s, member, speaker), nil
}

// AsSpeaker returns a visit by a member from a chat app, which relies on their latest sign-in.
func (g *Gates) AsSpeaker(s *Scene, m *beckon.Member, speaker *beckon.ChatSpeaker) *Visit {
	return g.AsActor(s, beckon.Actor{Member: m, Via: speaker.Via, Speaker: speaker, Since: m.SignedInAt})
}

func (s *Scene) linkKeys(memberID string, via beckon.Channel) []store.Addr {
	return []store.Addr{store.Reach(s.ID, memberID), store.ChatApp(s.ID, via)}
}

// linked reports whether the member still has this link, in an app where requests have been answerable since that epoch.
func (s *Scene) linked(memberID string, via beckon.Channel, linkID string, epoch int) bool {
	reach, app := store.Reach(s.ID, memberID).In(s.Unit), store.ChatApp(s.ID, via).In(s.Unit)
	return reach != nil && reach.Destination(linkID) != nil && app.Serves(linkID) && app.Content && app.Epoch == epoch
}
