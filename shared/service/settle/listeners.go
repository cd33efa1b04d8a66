package settle

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/store"
)

// EndListeners closes the agents' sockets that were opened with a key that no longer works.
// Unlike a tab's, their credentials aren't checked at each push, since a doorbell tells nothing.
func (s *Settler) EndListeners(ctx context.Context, workspaceID string, dead func(*beckon.Socket) bool) {
	listeners, err := store.Listeners(workspaceID, "").All(ctx, s.DB.Begin())
	s.lost(ctx, err)
	var group errgroup.Group
	group.SetLimit(postsAtOnce)
	for _, listener := range listeners {
		if dead(listener) {
			group.Go(func() error { return s.evict(ctx, listener) })
		}
	}
	s.lost(ctx, group.Wait())
}
