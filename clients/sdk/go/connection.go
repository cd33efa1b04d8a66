package sdk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/beckon/beckon/shared/beckon"
)

const (
	defaultPatience = 30 * time.Second
	firstRetry      = 200 * time.Millisecond
)

// Connection says where Beckon is, and who is calling.
type Connection struct {
	// Server is BECKON_SERVER if left out.
	Server string
	Key    string
	// Patience is how long a call is retried while the server can't be reached, 30 seconds if left out.
	// A request that is open is waited for until its deadline, whatever this says.
	Patience time.Duration
}

func (c Connection) connect(keyVariable string) (*Client, error) {
	server := strings.TrimSpace(cmp.Or(c.Server, os.Getenv("BECKON_SERVER")))
	key := strings.TrimSpace(cmp.Or(c.Key, os.Getenv(keyVariable)))
	switch _, err := beckon.ParseKey(key); {
	case server == "":
		return nil, errors.New("there is no server: set BECKON_SERVER")
	case key == "":
		return nil, fmt.Errorf("there is no key: make one in the app, and set %s", keyVariable)
	case err != nil || strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }):
		return nil, fmt.Errorf("%s is not a Beckon key, which starts with bk_", keyVariable)
	}
	return New(server, key)
}

func (c Connection) patience() time.Duration { return cmp.Or(c.Patience, defaultPatience) }

// persist repeats a call, which must be harmless to repeat, while it fails for a reason that may pass.
func persist(ctx context.Context, patience time.Duration, call func(context.Context) error) error {
	trying, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for retry := (Backoff{First: firstRetry, Longest: LongestPoll}); ; {
		err := call(trying)
		if err == nil || !Temporary(err) {
			return err
		}
		if pause(trying, retry.Next(), nil) != nil {
			return cmp.Or(context.Cause(ctx), fmt.Errorf("%w: %w", ErrUnreachable, err))
		}
	}
}
