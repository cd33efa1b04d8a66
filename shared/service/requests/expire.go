package requests

import (
	"context"
	"errors"
	"time"
)

// Wake is the timer's step, set for this time: it has the request announced, or expires it. It leaves alone one that has closed.
func (s Service) Wake(ctx context.Context, workspaceID, id string, at time.Time) error {
	early := s.Now().Before(at)
	r, err := s.Attend(ctx, workspaceID, id)
	if err == nil && early && r != nil && r.State.Pending() {
		// The state machine's clock is ahead of this one, and it tries a failed step again.
		return errors.New("the request's time hasn't come yet")
	}
	return err
}
