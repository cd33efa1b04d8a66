package requests

import (
	"context"
	"errors"
)

// Expire is the timer's last step. It leaves alone a request that has closed in any other way.
func (s Service) Expire(ctx context.Context, workspaceID, id string) error {
	r, err := s.Request(ctx, workspaceID, id)
	if err == nil && r != nil && r.State.Pending() {
		// The state machine's clock is ahead of this one, and it tries a failed step again.
		return errors.New("the request's deadline hasn't come yet")
	}
	return err
}
