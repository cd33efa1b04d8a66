//go:build slow

package cost_test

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

// tableMeter counts request units by the rules of DynamoDB's developer guide, from the calls that pass through it.
type tableMeter struct {
	URL string

	mu     sync.Mutex
	used   usage
	stored map[[3]string]item
}

func newTableMeter(t *testing.T) *tableMeter {
	m := &tableMeter{used: usage{}, stored: map[[3]string]item{}}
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

// take returns what was used since it was last called.
func (m *tableMeter) take() usage {
	m.mu.Lock()
	defer m.mu.Unlock()
	used := m.used
	m.used = usage{}
	return used
}

func (m *tableMeter) written() float64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.used[writeUnits]
}

func blocks(bytes, size float64) float64 { return max(1, math.Ceil(bytes/size)) }

func (m *tableMeter) count(t *testing.T, operation string, request, response []byte) {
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
				m.used[readUnits] += blocks(m.stored[address(table, key)].bytes(), 4096)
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
		m.used[readUnits] += share * blocks(size, 4096)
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

func address(table string, it item) [3]string {
	return [3]string{table, it[plan.PartitionKey].S, it[plan.SortKey].S}
}

func (m *tableMeter) write(kind string, w write, times float64) {
	at := address(w.TableName, w.Key)
	if kind == "Put" {
		at = address(w.TableName, w.Item)
	}
	old := m.stored[at]
	m.used[writeUnits] += times * blocks(max(old.bytes(), w.Item.bytes()), 1024)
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
					m.used[writeUnits]++
					m.used[indexWrites]++
				}
			}
		}
	}
}
