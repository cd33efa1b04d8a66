package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"golang.org/x/sync/errgroup"
)

// Unit is one piece of work: the records that it has read, and the writes that it means to make.
type Unit struct {
	db     *DB
	mu     sync.Mutex
	rows   map[address]row
	writes []write
}

// row is a record as this unit knows it. Its stamp is empty if the table had none.
type row struct {
	record any
	stamp  string
}

// Begin starts a unit.
func (db *DB) Begin() *Unit { return &Unit{db: db, rows: map[address]row{}} }

// Addr is a Key of any type.
type Addr interface {
	where() address
	decode(item) (any, error)
}

// Key is where a record of type T is kept.
type Key[T any] struct{ at address }

func recordsKey[T any](pk, sk string) Key[T] { return Key[T]{address{records, pk, sk}} }
func liveKey[T any](pk, sk string) Key[T]    { return Key[T]{address{live, pk, sk}} }

func (k Key[T]) where() address              { return k.at }
func (k Key[T]) decode(it item) (any, error) { return decode[T](it) }

// String spells the key, for binding sealed content to its item.
func (k Key[T]) String() string { return k.at.pk + "\x00" + k.at.sk }

// In returns the record as the unit has it, or nil if there is none. Asking for a key that was never loaded is a bug.
func (k Key[T]) In(u *Unit) *T {
	r, loaded := u.row(k.at)
	if !loaded {
		panic(fmt.Sprintf("store: a %T was read before it was loaded", (*T)(nil)))
	}
	record, _ := r.record.(*T)
	return record
}

// Get loads the record and returns it, or nil if there is none.
func (k Key[T]) Get(ctx context.Context, u *Unit) (*T, error) {
	if err := u.Load(ctx, k); err != nil {
		return nil, err
	}
	return k.In(u), nil
}

// batchSize is the most keys that BatchGetItem takes.
const batchSize = 100

// Load reads, side by side, those of the records that the unit doesn't have yet.
func (u *Unit) Load(ctx context.Context, keys ...Addr) error {
	wanted := map[address]Addr{}
	var missing []address
	for _, key := range keys {
		at := key.where()
		if _, loaded := u.row(at); loaded || wanted[at] != nil {
			continue
		}
		if wanted[at] = key; at.possible() {
			missing = append(missing, at)
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for batch := range slices.Chunk(missing, batchSize) {
		group.Go(func() error { return u.loadBatch(ctx, batch, wanted) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for at := range wanted {
		u.remember(at, row{})
	}
	return nil
}

func (u *Unit) loadBatch(ctx context.Context, batch []address, wanted map[address]Addr) error {
	request := map[string]types.KeysAndAttributes{}
	for _, at := range batch {
		name := u.db.names[at.table]
		request[name] = types.KeysAndAttributes{ConsistentRead: aws.Bool(true), Keys: append(request[name].Keys, at.key())}
	}
	for n := range maxAttempts {
		out, err := u.db.client.BatchGetItem(ctx, &dynamodb.BatchGetItemInput{RequestItems: request})
		if err != nil {
			return fmt.Errorf("read records: %w", err)
		}
		for table, name := range u.db.names {
			for _, it := range out.Responses[name] {
				at := address{table, text(it, attrPK), text(it, attrSK)}
				record, err := wanted[at].decode(it)
				if err != nil {
					return err
				}
				u.remember(at, row{record, text(it, attrStamp)})
			}
		}
		if request = out.UnprocessedKeys; len(request) == 0 {
			return nil
		}
		if err := pause(ctx, n); err != nil {
			return err
		}
	}
	return errors.New("read records: DynamoDB kept leaving keys unprocessed")
}

func (u *Unit) row(at address) (row, bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	r, loaded := u.rows[at]
	return r, loaded
}

// remember keeps the first reading of a record, so that the unit has one copy of it, and returns that copy.
func (u *Unit) remember(at address, r row) row {
	u.mu.Lock()
	defer u.mu.Unlock()
	if first, loaded := u.rows[at]; loaded {
		return first
	}
	u.rows[at] = r
	return r
}
