// Package tablemeter stands between a test's stack and the emulator, and counts what DynamoDB would read, write and bill.
package tablemeter

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/localstack/emulator"
	"github.com/beckon/beckon/localstack/emulator/emulatortest"
	"github.com/beckon/beckon/localstack/tap"
)

// item has only strings and numbers, as the store's do.
type item map[string]struct{ S, N string }

func (it item) bytes() (n float64) {
	for name, value := range it {
		n += float64(len(name) + len(value.S) + len(value.N))
	}
	return n
}

type write struct {
	TableName string
	Item, Key item
}

// Usage is what some calls came to.
type Usage struct {
	ReadUnits, WriteUnits float64
	// IndexWrites are among the write units.
	IndexWrites          float64
	ItemsRead, BytesRead float64
	// Written has each item that was put, deleted or made a condition.
	Written []Address
}

// Address is an item's table, partition key and sort key.
type Address [3]string

// Meter counts request units by the rules of DynamoDB's developer guide, from the calls that pass through it.
type Meter struct {
	// URL is the endpoint to give the stack.
	URL string

	mu     sync.Mutex
	used   Usage
	stored map[Address]item
}

// Start returns a meter that ends with the test.
func Start(t testing.TB) *Meter {
	m := &Meter{stored: map[Address]item{}}
	target, err := url.Parse(emulatortest.URL(t))
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) },
		Transport: tap.RoundTripFunc(func(r *http.Request) (*http.Response, error) {
			request := peek(&r.Body)
			response, err := emulator.Transport.RoundTrip(r)
			if operation, ok := strings.CutPrefix(r.Header.Get("X-Amz-Target"), "DynamoDB_20120810."); ok && err == nil {
				m.count(t, operation, request, peek(&response.Body))
			}
			return response, err
		}),
	})
	t.Cleanup(server.Close)
	m.URL = server.URL
	return m
}

func peek(body *io.ReadCloser) []byte {
	content, _ := io.ReadAll(*body)
	_ = (*body).Close()
	*body = io.NopCloser(bytes.NewReader(content))
	return content
}

// Take returns what was used since it was last called.
func (m *Meter) Take() Usage {
	m.mu.Lock()
	defer m.mu.Unlock()
	used := m.used
	m.used = Usage{}
	return used
}

// WriteUnits returns those used since the last Take.
func (m *Meter) WriteUnits() float64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.used.WriteUnits
}

func blocks(bytes, size float64) float64 { return max(1, math.Ceil(bytes/size)) }

func (m *Meter) count(t testing.TB, operation string, request, response []byte) {
	var in struct {
		write
		ConsistentRead bool
		RequestItems   map[string]struct{ Keys []item }
		TransactItems  []map[string]write
	}
	var out struct{ Items []item }
	if json.Unmarshal(request, &in) != nil || json.Unmarshal(response, &out) != nil {
		t.Errorf("the meter can't read a %s", operation)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	switch operation {
	case "BatchGetItem":
		// A key that finds nothing costs a unit too.
		for table, wanted := range in.RequestItems {
			for _, key := range wanted.Keys {
				m.read(1, m.stored[address(table, key)].bytes(), 1)
			}
		}
	case "Query":
		size, share := 0.0, 0.5
		for _, it := range out.Items {
			size += it.bytes()
		}
		if in.ConsistentRead {
			share = 1
		}
		m.read(len(out.Items), size, share)
	case "PutItem", "DeleteItem":
		m.write(strings.TrimSuffix(operation, "Item"), in.write, 1)
	case "TransactWriteItems":
		for _, part := range in.TransactItems {
			for kind, w := range part {
				m.write(kind, w, 2)
			}
		}
	case "CreateTable", "DescribeTable", "UpdateTimeToLive":
	default:
		t.Errorf("the meter has no rule for %s", operation)
	}
}

func address(table string, it item) Address {
	return Address{table, it[plan.PartitionKey].S, it[plan.SortKey].S}
}

func (m *Meter) read(items int, size, share float64) {
	m.used.ItemsRead += float64(items)
	m.used.BytesRead += size
	m.used.ReadUnits += share * blocks(size, 4096)
}

func (m *Meter) write(kind string, w write, times float64) {
	at := address(w.TableName, w.Key)
	if kind == "Put" {
		at = address(w.TableName, w.Item)
	}
	old := m.stored[at]
	m.used.Written = append(m.used.Written, at)
	m.used.WriteUnits += times * blocks(max(old.bytes(), w.Item.bytes()), 1024)
	if kind == "ConditionCheck" {
		return
	}
	m.stored[at] = w.Item
	// An index pays once for each entry that leaves it and each that joins it.
	for _, table := range plan.Tables {
		for _, index := range table.Indexes {
			before, after := old[index.SortKey].N, w.Item[index.SortKey].N
			for _, entry := range []string{before, after} {
				if entry != "" && before != after {
					m.used.WriteUnits++
					m.used.IndexWrites++
				}
			}
		}
	}
}
