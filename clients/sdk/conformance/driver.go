package conformance

import (
	"encoding/json"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"testing"
)

// Driver is a running program that calls one SDK. It takes many orders at once.
type Driver struct {
	mu      sync.Mutex
	orders  *json.Encoder
	pending []chan map[string]any
}

// Command runs a program in the SDK's folder, with none of Beckon's variables.
func (i Installed) Command(t testing.TB, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Dir, cmd.Env = i.Dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + i.Dir}
	return cmd
}

// Start runs the driver until the test ends.
func (i Installed) Start(t testing.TB, flags ...string) *Driver {
	cmd := i.Command(t, append(i.Driver, flags...)...)
	cmd.Stderr = os.Stderr
	in, err := cmd.StdinPipe()
	must(t, err)
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	d := &Driver{orders: json.NewEncoder(in)}
	go func() {
		for replies := json.NewDecoder(out); ; {
			var reply map[string]any
			if replies.Decode(&reply) != nil {
				return
			}
			n, _ := strconv.Atoi(reply["id"].(string))
			d.mu.Lock()
			d.pending[n] <- reply
			d.mu.Unlock()
		}
	}()
	return d
}

// Order has the agent or script named on do something. The reply holds a result or an error.
func (d *Driver) Order(on, do string, with map[string]any) (id string, reply <-chan map[string]any) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if with == nil {
		with = map[string]any{}
	}
	id, replies := strconv.Itoa(len(d.pending)), make(chan map[string]any, 1)
	d.pending = append(d.pending, replies)
	if err := d.orders.Encode(map[string]any{"id": id, "on": on, "do": do, "with": with}); err != nil {
		replies <- map[string]any{"error": "the driver has gone: " + err.Error()}
	}
	return id, replies
}
