package bench

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/beckon/beckon/clients/sdk/conformance"
	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/beckon"
)

// BenchmarkRoundTrip sets each SDK beside the least that the same work takes over plain HTTP.
func BenchmarkRoundTrip(b *testing.B) {
	stack := stacktest.Start(b)
	w := newTeam(stack, "maya@example.com")
	tab, ingest := w.owner.OpenTab(w.id), stack.Bearer(w.key)
	who := object{"kind": "api", "session": "plain", "life": beckon.NewID(), "project": object{"key": "shop", "name": "shop"}}
	var seq, size int
	newCommand := func() string { return beckon.NewID() + strings.Repeat(" ./a", size/4) }
	raise := func(command string) (id string) {
		id, seq = beckon.NewID(), seq+3
		call := object{"kind": "permission", "action": "run", "detail": "full", "summary": command}
		ingest.Post("/v1/ingest/requests", object{"agent": who, "id": id, "seq": seq, "call": call}).Want(http.StatusOK)
		return id
	}
	// The person takes until the socket has settled, so that only a push can make the answer quick.
	allowOnSight := func(command string) (thought time.Duration) {
		var frame struct{ Request struct{ ID string } }
		must(b, json.Unmarshal([]byte(tab.Await(command)), &frame))
		seen := time.Now()
		time.Sleep(1200 * time.Millisecond)
		thought = time.Since(seen)
		w.owner.Post(w.path+"/requests/"+frame.Request.ID+"/answer", object{"decision": "allow"}).Want(http.StatusOK)
		return thought
	}

	names, runs := []string{"plain HTTP, told when to collect"}, []func() time.Duration{func() time.Duration {
		command, began := newCommand(), time.Now()
		id := raise(command)
		began = began.Add(allowOnSight(command))
		ingest.Post("/v1/ingest/requests/"+id+"/collect", object{"agent": who}).Want(http.StatusOK)
		ingest.Post("/v1/ingest/report", object{"agent": who, "events": []object{
			{"seq": seq + 1, "type": "outcome", "request": id, "outcome": "delivered"}, {"seq": seq + 2, "type": "state", "state": "working"},
		}}).Want(http.StatusOK)
		return time.Since(began)
	}}
	for _, sdk := range conformance.SDKs() {
		driver := sdk.Install(b).Start(b)
		_, made := driver.Order("agent", "new_agent", object{"server": stack.URL, "key": w.key})
		<-made
		names, runs = append(names, sdk.Name), append(runs, func() time.Duration {
			command, began := newCommand(), time.Now()
			_, reply := driver.Order("agent", "approve", object{"tool": "sh", "command": command})
			began = began.Add(allowOnSight(command))
			if got := <-reply; got["error"] != nil {
				b.Fatal(got)
			}
			return time.Since(began)
		})
	}
	var times [][]time.Duration
	for _, size = range []int{1e3, 10e3} {
		times = append(times, medians(5, runs...))
	}
	t := newTable(b, "An SDK's round trip: ask, allow, collect, confirm", "client", "a 1 KB command", "× the first (budget 3)", "10 KB", "×")
	for i, name := range names {
		cells := []any{name}
		for _, taken := range times {
			cells = append(cells, taken[i], t.budget("%.2f", ratio(taken[i], taken[0]), 3))
		}
		t.row(cells...)
	}
}
