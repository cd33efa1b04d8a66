package bench

import (
	"encoding/json"
	"net/http"
	"os/exec"
	"testing"
	"time"

	"github.com/beckon/beckon/clients/sdk/conformance"
	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/beckon"
)

// BenchmarkRoundTrip sets each SDK and the CLI beside the least that the same work takes over plain HTTP.
func BenchmarkRoundTrip(b *testing.B) {
	stack := stacktest.Start(b)
	w := newTeam(stack, "maya@example.com")
	actionsKey := w.owner.Post(w.path+"/keys", object{"name": "bench", "kind": "actions"}).Want(http.StatusCreated).String("secret")
	tab, ingest := w.owner.OpenTab(w.id), stack.Bearer(w.key)
	who := object{"kind": "api", "session": "plain", "life": beckon.NewID(), "project": object{"key": "shop", "name": "shop"}}
	var seq int
	raise := func(command string) (id string) {
		id, seq = beckon.NewID(), seq+3
		call := object{"kind": "permission", "action": "run", "summary": command}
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
		command, began := beckon.NewID(), time.Now()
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
			command, began := beckon.NewID(), time.Now()
			_, reply := driver.Order("agent", "approve", object{"tool": "sh", "command": command})
			began = began.Add(allowOnSight(command))
			if got := <-reply; got["error"] != nil {
				b.Fatal(got)
			}
			return time.Since(began)
		})
	}
	show := func(title string, rounds int, names []string, runs ...func() time.Duration) {
		t, times := newTable(b, title, "client", "time", "× the first (budget 3)"), medians(rounds, runs...)
		for i, name := range names {
			t.row(name, times[i], t.budget("%.2f", ratio(times[i], times[0]), 3))
		}
	}
	show("An SDK's round trip: ask, allow, collect, confirm", 9, names, runs...)

	home := b.TempDir()
	allowWith := func(args func(id string) []string) func() time.Duration {
		return func() time.Duration {
			line := args(raise("ls"))
			cmd := exec.Command(line[0], line[1:]...)
			cmd.Env = []string{"HOME=" + home, "BECKON_SERVER=" + stack.URL, "BECKON_ACTIONS_KEY=" + actionsKey}
			began := time.Now()
			must(b, cmd.Run())
			return time.Since(began)
		}
	}
	show("The command line's round trip", 31, []string{"curl", "beckon allow"},
		allowWith(func(id string) []string {
			return []string{
				"curl", "--fail", "-H", "Authorization: Bearer " + actionsKey, "-H", "Content-Type: application/json",
				"--data", `{"decision":"allow"}`, stack.URL + w.path + "/requests/" + id + "/answer",
			}
		}),
		allowWith(func(id string) []string { return []string{"../bin/beckon", "allow", id} }))
}
