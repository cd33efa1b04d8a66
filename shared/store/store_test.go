package store_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/beckon/beckon/localstack/emulator/emulatortest"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/deployment"
	"github.com/beckon/beckon/shared/store"
)

// meddler stands between the SDK and the emulator, to do once what DynamoDB does and the emulator doesn't.
type meddler struct {
	operation string
	meddle    func(*http.Request) (*http.Response, error)
}

func (m *meddler) Do(r *http.Request) (*http.Response, error) {
	if meddle := m.meddle; meddle != nil && strings.HasSuffix(r.Header.Get("X-Amz-Target"), m.operation) {
		m.meddle = nil
		return meddle(r)
	}
	return http.DefaultClient.Do(r)
}

func reply(status int, body string) (*http.Response, error) {
	return &http.Response{StatusCode: status, Header: http.Header{}, ContentLength: -1, Body: io.NopCloser(strings.NewReader(body))}, nil
}

func open(t *testing.T) (*store.DB, *meddler) {
	t.Parallel()
	env, m := emulatortest.Env(t), &meddler{}
	env.AWS.HTTPClient = m
	return store.New(env.AWS, env.Getenv(deployment.RecordsTable), env.Getenv(deployment.LiveTable)), m
}

var tallies = []store.Key[beckon.Tally]{store.AgentTally("w"), store.ComputerTally("w", "linux")}

// raise adds one to each tally, in one commit.
func raise(t *testing.T, db *store.DB, keys ...store.Key[beckon.Tally]) {
	err := store.Try(t.Context(), func() error {
		u := db.Begin()
		for _, key := range keys {
			tally, err := key.Get(t.Context(), u)
			if err != nil {
				return err
			}
			if tally == nil {
				tally = &beckon.Tally{}
			}
			tally.N++
			key.Put(u, tally)
		}
		return u.Commit(t.Context())
	})
	if err != nil {
		t.Error(err)
	}
}

func wantTallies(t *testing.T, db *store.DB, want int, keys ...store.Key[beckon.Tally]) {
	t.Helper()
	for _, key := range keys {
		if got, err := key.Get(t.Context(), db.Begin()); err != nil || got == nil || got.N != want || got.Version != int64(want) {
			t.Errorf("the tally is %+v (%v), want %d", got, err, want)
		}
	}
}

func TestRacingWritersLoseNoChange(t *testing.T) {
	db, _ := open(t)
	var group sync.WaitGroup
	for range 20 {
		group.Go(func() { raise(t, db, tallies...) })
	}
	group.Wait()
	wantTallies(t, db, 20, tallies...)
}

func TestAWriteWhoseReplyWasLostCountsOnce(t *testing.T) {
	for operation, keys := range map[string][]store.Key[beckon.Tally]{"PutItem": tallies[:1], "TransactWriteItems": tallies} {
		t.Run(operation, func(t *testing.T) {
			db, m := open(t)
			*m = meddler{operation, func(r *http.Request) (*http.Response, error) {
				if done, err := http.DefaultClient.Do(r); err == nil {
					_ = done.Body.Close()
				}
				return reply(500, `{"__type":"InternalServerError"}`)
			}}
			raise(t, db, keys...)
			if wantTallies(t, db, 1, keys...); m.meddle != nil {
				t.Error("no reply was lost")
			}
		})
	}
}

func TestATransactionConflictIsTriedAgain(t *testing.T) {
	db, m := open(t)
	*m = meddler{"TransactWriteItems", func(*http.Request) (*http.Response, error) {
		return reply(400, `{"__type":"TransactionCanceledException","CancellationReasons":[{"Code":"None"},{"Code":"TransactionConflict"}]}`)
	}}
	raise(t, db, tallies...)
	wantTallies(t, db, 1, tallies...)
	*m = meddler{"PutItem", func(*http.Request) (*http.Response, error) {
		return reply(400, `{"__type":"TransactionConflictException"}`)
	}}
	raise(t, db, tallies[0])
	wantTallies(t, db, 2, tallies[0])
}

func TestKeysLeftUnprocessedAreReadAgain(t *testing.T) {
	db, m := open(t)
	raise(t, db, tallies...)
	*m = meddler{"BatchGetItem", func(r *http.Request) (*http.Response, error) {
		var in struct{ RequestItems json.RawMessage }
		if err := json.NewDecoder(r.Body).Decode(&in); err != nil {
			return nil, err
		}
		return reply(200, `{"Responses":{},"UnprocessedKeys":`+string(in.RequestItems)+`}`)
	}}
	wantTallies(t, db, 1, tallies...)
}

func TestHoldingARecordFailsTheCommitIfItChanged(t *testing.T) {
	db, _ := open(t)
	u := db.Begin()
	if err := u.Load(t.Context(), tallies[0]); err != nil {
		t.Fatal(err)
	}
	raise(t, db, tallies[0])
	tallies[0].Hold(u)
	tallies[1].Put(u, &beckon.Tally{})
	if err := u.Commit(t.Context()); !errors.Is(err, store.ErrConflict) {
		t.Errorf("the commit gave %v", err)
	}
	if written, err := tallies[1].Get(t.Context(), db.Begin()); written != nil || err != nil {
		t.Errorf("half of it was written: %v %v", written, err)
	}
}

func TestAListOverAMegabyteAndABatchOverAHundredComeWhole(t *testing.T) {
	db, _ := open(t)
	log := store.Chat("w", "agent", "life")
	var keys []store.Addr
	for batch := range 3 {
		u := db.Begin()
		for i := range 50 {
			n := int64(batch*50 + i + 1)
			log.Entry(n).Put(u, &beckon.Entry{N: n, Sealed: bytes.Repeat([]byte("x"), 10_000)})
			keys = append(keys, log.Entry(n))
		}
		if err := u.Commit(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	if first, err := log.Entries().Page(t.Context(), db.Begin(), store.Paging{}); err != nil || first.Next == "" {
		t.Fatalf("the list came as one page: %v", err)
	}
	all, err := log.Entries().All(t.Context(), db.Begin())
	u := db.Begin()
	if err = errors.Join(err, u.Load(t.Context(), keys...)); err != nil || len(all) != 150 {
		t.Fatalf("%d entries: %v", len(all), err)
	}
	for i, entry := range all {
		if loaded := log.Entry(int64(i + 1)).In(u); loaded == nil || fmt.Sprint(loaded.N, entry.N) != fmt.Sprint(i+1, i+1) {
			t.Fatalf("entry %d is missing or out of order", i+1)
		}
	}
}
