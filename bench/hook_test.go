package bench

import (
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/beckon/beckon/clients/cli/adapter/registry"
	"github.com/beckon/beckon/localstack/stacktest"
)

const nodePost = `const { request } = require("node:http");
process.stdin.pipe(request(process.argv[1], { method: "POST" }, (reply) => reply.resume()))`

// source is about size bytes of text that JSON must escape here and there, as code is.
func source(size int) string {
	const line = "\tif err := render(w, \"page\", data); err != nil { return err }\n"
	return strings.Repeat(line, size/len(line))
}

type toolCall struct {
	name, event string
	fields      object
	// floor has the arguments with which testdata/least does what this call can't do without. It is nil if the budget holds as it is.
	floor []string
}

func running(command string) object {
	return object{"tool_name": "Bash", "tool_input": object{"command": command}}
}

func printing(size int) object {
	fields := running("go test ./...")
	fields["tool_response"] = object{"stdout": source(size)}
	return fields
}

func writing(size int) object {
	return object{"tool_name": "Write", "tool_input": object{"file_path": "main.go", "content": source(size)}}
}

// contender is a program that is given a session's input.
type contender struct {
	name    string
	session *session
	args    []string
}

func (c contender) command(call toolCall, before ...string) *exec.Cmd {
	call.fields["tool_use_id"] = "toolu_" + rand.Text()
	return c.session.command(c.session.input(call.event, call.fields), slices.Concat(before, c.args)...)
}

// race sets programs beside curl.
type race struct {
	b           *testing.B
	sink        string
	least, peak string
}

func newRace(b *testing.B) race {
	sink := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { _, _ = io.Copy(io.Discard, r.Body) }))
	b.Cleanup(sink.Close)
	return race{b, sink.URL, build(b, "./testdata/least"), build(b, "./testdata/peak")}
}

// run returns curl's time, each contender's as a share of it, and the share that the call's floor takes.
func (r race) run(call toolCall, contenders ...contender) (curl time.Duration, shares []float64, floor float64) {
	s := contenders[0].session
	// Over a megabyte, curl would first wait to be told to go on.
	all := append(slices.Clone(contenders), contender{"curl", s, []string{"curl", "--silent", "--fail", "-H", "Expect:", "--data-binary", "@-", r.sink}})
	if call.floor != nil {
		all = append(all, contender{"", s, []string{r.least, "nothing"}}, contender{"", s, append([]string{r.least}, call.floor...)})
	}
	var runs []func() time.Duration
	for _, c := range all {
		runs = append(runs, timed(r.b, func() *exec.Cmd { return c.command(call) }))
	}
	times, n := medians(101, runs...), len(contenders)
	for _, taken := range times[:n] {
		shares = append(shares, ratio(taken, times[n]))
	}
	if call.floor != nil {
		floor = ratio(times[n+2]-times[n+1], times[n])
	}
	return times[n], shares, floor
}

func (r race) mebibytes(call toolCall, c contender) float64 {
	output, err := c.command(call, r.peak).Output()
	must(r.b, err)
	size, err := strconv.ParseFloat(string(output), 64)
	must(r.b, err)
	return size / (1 << 20)
}

// row adds the cells that the hook's tables share: the hooks' times, the floor, and the most memory.
func (r race) row(t *table, call toolCall, hooks ...contender) {
	curl, shares, floor := r.run(call, hooks...)
	cells, most := []any{call.name, curl}, 0.0
	for i, hook := range hooks {
		cells, most = append(cells, t.budgetWithFloor("%.2f", shares[i], 0.5, floor)), max(most, r.mebibytes(call, hook))
	}
	if call.floor == nil {
		t.row(append(cells, "", t.budget("%.1f", most, 10))...)
		return
	}
	s := hooks[0].session
	needed := r.mebibytes(call, contender{"", s, append([]string{r.least}, call.floor...)}) - r.mebibytes(call, contender{"", s, []string{r.least, "nothing"}})
	t.row(append(cells, fmt.Sprintf("%.2f, %.1f MiB", floor, needed), t.budgetWithFloor("%.1f", most, 10, needed))...)
}

func BenchmarkHookOnAToolCall(b *testing.B) {
	s := stacktest.Start(b)
	acme, r := newTeam(s, "ada@example.com"), newRace(b)
	// A listener that never accepts takes connections and says nothing.
	hanging, err := net.Listen("tcp", "127.0.0.1:0")
	must(b, err)
	defer hanging.Close()
	down := httptest.NewServer(nil)
	down.Close()

	var hooks []contender
	for _, a := range registry.All() {
		hooks = append(hooks, contender{a.Kind(), newSessionOf(b, a.Kind(), s.URL, acme.key), hookOf(a.Kind())})
	}
	// A hook that gave up early would be fast too.
	stacktest.Eventually(b, "every kind of hook to report", func() bool {
		return acme.owner.Get(acme.path+"/agents").String(fmt.Sprintf("items.%d.state", len(hooks)-1)) == "working"
	})
	up := hooks[0].session
	hooks = append(hooks,
		contender{"server down", newSession(b, down.URL, acme.key), hookCommand},
		contender{"server hanging", newSession(b, "http://"+hanging.Addr().String(), acme.key), hookCommand})

	calls := []toolCall{
		{"a command", "PreToolUse", running("go test ./..."), nil},
		{"its 30 KB of output", "PostToolUse", printing(30e3), nil},
		{"a 30 KB write", "PreToolUse", writing(30e3), nil},
		{"300 KB of output", "PostToolUse", printing(300e3), []string{}},
		{"a 300 KB write", "PreToolUse", writing(300e3), []string{}},
	}
	others := []contender{
		{"an empty Go program", up, []string{build(b, "./testdata/empty")}},
		{"a Node script", up, []string{"node", "-e", nodePost, r.sink}},
	}
	beside := newTable(b, "What the hook stands beside", "on a command", "× curl", "MiB")
	_, shares, _ := r.run(calls[0], others...)
	for i, c := range others {
		beside.row(c.name, fmt.Sprintf("%.2f", shares[i]), fmt.Sprintf("%.1f", r.mebibytes(calls[0], c)))
	}

	columns := []any{"input", "curl"}
	for _, hook := range hooks {
		columns = append(columns, hook.name)
	}
	t := newTable(b, "The hook on a tool call, × curl (budget 0.5)", append(columns, "floor", "most MiB (budget 10)")...)
	for _, call := range calls {
		r.row(t, call, hooks...)
	}
}
