// Package store keeps records in DynamoDB, and is the only place that knows keys and expressions.
//
// Work is done in a Unit: load records in as few batches as possible, change
// them in memory, and commit. Every write is conditional on the record being as
// it was loaded, so rules are plain Go, checked once, and still hold under
// races: the loser of a race gets ErrConflict, and Retry runs it again on what
// the winner wrote. All reads are strongly consistent but the sweep's.
//
// An item is its key, its record as JSON, the format's version, and a stamp
// that is new with every write.
package store

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"

	"github.com/beckon/beckon/shared/beckon"
)

// DB is the two tables.
type DB struct {
	client *dynamodb.Client
	names  map[table]string
}

type table int

const (
	// records is backed up, so it never holds content.
	records table = iota
	// live has no backup and no stream.
	live
)

// New returns the store in the named tables.
func New(config aws.Config, recordsTable, liveTable string) *DB {
	return &DB{dynamodb.NewFromConfig(config), map[table]string{records: recordsTable, live: liveTable}}
}

// ErrConflict says that something changed between reading and writing, and nothing was written.
var ErrConflict = errors.New("store: a record changed since it was read")

var errBusy = beckon.Errorf(beckon.OverLimit, "busy", "Too many changes to the same thing at once. Try again.")

// maxAttempts lets a hundred writers to one item all get through, within a function's time.
const maxAttempts = 40

// Retry runs attempt, which must read afresh, until it doesn't fail with ErrConflict.
func Retry[T any](ctx context.Context, attempt func() (T, error)) (T, error) {
	for n := 0; ; n++ {
		result, err := attempt()
		switch {
		case !errors.Is(err, ErrConflict):
			return result, err
		case n == maxAttempts || pause(ctx, n) != nil:
			return result, errBusy
		}
	}
}

// Try is Retry for an attempt with no result.
func Try(ctx context.Context, attempt func() error) error {
	_, err := Retry(ctx, func() (struct{}, error) { return struct{}{}, attempt() })
	return err
}

// pause waits before attempt n+1, for a random time that grows to a second at most.
func pause(ctx context.Context, n int) error {
	select {
	case <-time.After(rand.N(4 * time.Millisecond << min(n, 8))): //nolint:gosec // Jitter needs no secrecy.
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
