package store

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/beckon/beckon/shared/beckon"
)

// Subscription is the copy of a socket that pushes find: among its member's tabs, or its agent's listeners.
func Subscription(s *beckon.Socket) Key[beckon.Socket] {
	if s.AgentID != "" {
		return liveKey[beckon.Socket](join("listeners", s.WorkspaceID), join(s.AgentID, s.ID))
	}
	return listing(s, beckon.RunnerTopic(s.MemberID))
}

func listing(tab *beckon.Socket, topic beckon.Topic) Key[beckon.Socket] {
	return liveKey[beckon.Socket](join("tabs", tab.WorkspaceID), join(string(topic), tab.ID))
}

// Listeners is the sockets of one agent, or of all if agentID is empty.
func Listeners(ws, agentID string) Range[beckon.Socket] {
	return prefixed[beckon.Socket](live, join("listeners", ws), agentID)
}

// Subscribe stages a copy of the tab under each of its topics, and under no other. Its Subscription must be loaded.
func Subscribe(u *Unit, tab *beckon.Socket) {
	before := listedUnder(u, tab)
	for _, topic := range before {
		if !slices.Contains(tab.Topics, topic) {
			listing(tab, topic).Delete(u)
		}
	}
	for _, topic := range tab.Topics {
		if topic != beckon.TeamRequests {
			listing(tab, topic).Overwrite(u, tab)
		} else if !slices.Contains(before, topic) {
			// This copy watches nothing, so it needn't be written each time that the screen changes.
			plain := *tab
			plain.Watch, plain.Topics = &beckon.Watch{}, []beckon.Topic{topic}
			listing(tab, topic).Overwrite(u, &plain)
		}
	}
	Subscription(tab).Put(u, tab)
}

func listedUnder(u *Unit, tab *beckon.Socket) []beckon.Topic {
	if stored := Subscription(tab).In(u); stored != nil {
		return stored.Topics
	}
	return nil
}

// Unsubscribe stages the removal of every copy of a socket.
func Unsubscribe(ctx context.Context, u *Unit, s *beckon.Socket) error {
	if s.AgentID == "" {
		if err := u.Load(ctx, Subscription(s)); err != nil {
			return err
		}
		// The TTL drops copies one by one, so the one that was found may have outlived the subscription.
		for _, topic := range slices.Concat(listedUnder(u, s), s.Topics) {
			listing(s, topic).Delete(u)
		}
	}
	Subscription(s).Delete(u)
	return nil
}

// Tabs reads these topics side by side, and returns each of their tabs once.
func (db *DB) Tabs(ctx context.Context, ws string, topics ...beckon.Topic) ([]*beckon.Socket, error) {
	// A tab's other copies say more than this one, so they go first.
	if i := slices.Index(topics, beckon.TeamRequests); i >= 0 {
		topics = slices.Concat(topics[:i], topics[i+1:], topics[i:i+1])
	}
	lists := make([][]*beckon.Socket, len(topics))
	var group errgroup.Group
	for i, topic := range topics {
		group.Go(func() (err error) {
			lists[i], err = prefixed[beckon.Socket](live, join("tabs", ws), join(string(topic), "")).All(ctx, db.Begin())
			return err
		})
	}
	err := group.Wait()
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Concat(lists...), func(tab *beckon.Socket) bool {
		again := seen[tab.ID]
		seen[tab.ID] = true
		return again
	}), err
}
