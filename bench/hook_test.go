package bench

import (
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/beckon/beckon/localstack/stacktest"
)

const nodePost = `const { request } = require("node:http");
process.stdin.pipe(request(process.argv[1], { method: "POST" }, (reply) => reply.resume()))`

// source is about size bytes of text that JSON must escape here and there, as code is.
func source(size int) string {
	const line = "\tif err := render(w, \"page\", data); err != nil { return err }\n"
	return strings.Repeat(line, size/len(line))
}

var toolCalls = []struct {
	name, event string
	fields      func() object
}{
	{"a command", "PreToolUse", func() object {
		return object{"tool_name": "Bash", "tool_input": object{"command": "go test ./...", "description": "Run the tests"}}
	}},
	{"its 30 KB of output", "PostToolUse", func() object {
		return object{"tool_name": "Bash", "tool_input": object{"command": "go test ./..."}, "tool_response": object{"stdout": source(30e3)}}
	}},
	{"a 300 KB write", "PreToolUse", func() object {
		return object{"tool_name": "Write", "tool_input": object{"file_path": "main.go", "content": source(300e3)}}
	}},
}

func BenchmarkHookOnAToolCall(b *testing.B) {
	s := stacktest.Start(b)
	acme := newTeam(s, "ada@example.com")
	sink := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { _, _ = io.Copy(io.Discard, r.Body) }))
	defer sink.Close()
	// A listener that never accepts takes connections and says nothing.
	hanging, err := net.Listen("tcp", "127.0.0.1:0")
	must(b, err)
	defer hanging.Close()
	down := httptest.NewServer(nil)
	down.Close()

	up := newSession(b, s.URL, acme.key)
	// A hook that gave up early would be fast too.
	stacktest.Eventually(b, "the hook to report its agent", func() bool { return acme.owner.Get(acme.path+"/agents").String("items.0.state") == "working" })
	contenders := []struct {
		name    string
		session *session
		args    []string
	}{
		{"curl", up, []string{"curl", "--silent", "--fail", "--data-binary", "@-", sink.URL}},
		{"an empty Go program", up, []string{build(b, "./testdata/empty")}},
		{"a Node script", up, []string{"node", "-e", nodePost, sink.URL}},
		{"hook", up, hookCommand},
		{"hook, server down", newSession(b, down.URL, acme.key), hookCommand},
		{"hook, server hanging", newSession(b, "http://"+hanging.Addr().String(), acme.key), hookCommand},
		{"hook for Codex", newSessionOf(b, "codex", s.URL, acme.key), hookOf("codex")},
		{"hook for Cursor", newSessionOf(b, "cursor", s.URL, acme.key), hookOf("cursor")},
		{"hook for OpenCode", newSessionOf(b, "opencode", s.URL, acme.key), hookOf("opencode")},
		{"hook for OpenClaw", newSessionOf(b, "openclaw", s.URL, acme.key), hookOf("openclaw")},
	}
	stacktest.Eventually(b, "every kind of hook to report", func() bool { return acme.owner.Get(acme.path+"/agents").String("items.4.state") == "working" })
	peak := build(b, "./testdata/peak")

	t := newTable(b, "The hook on a tool call", "input", "program", "time", "× curl (budget 0.5)", "MiB (budget 10)")
	for _, call := range toolCalls {
		input := func(s *session) []byte {
			fields := call.fields()
			fields["tool_use_id"] = "toolu_" + rand.Text()
			return s.input(call.event, fields)
		}
		var runs []func() time.Duration
		for _, c := range contenders {
			runs = append(runs, func() time.Duration {
				cmd := c.session.command(input(c.session), c.args...)
				began := time.Now()
				must(b, cmd.Run())
				return time.Since(began)
			})
		}
		times := medians(101, runs...)
		for i, c := range contenders {
			output, err := c.session.command(input(c.session), append([]string{peak}, c.args...)...).Output()
			must(b, err)
			size, err := strconv.ParseFloat(string(output), 64)
			must(b, err)
			share, mib := ratio(times[i], times[0]), size/(1<<20)
			if strings.HasPrefix(c.name, "hook") {
				t.row(call.name, c.name, times[i], t.budget("%.2f", share, 0.5), t.budget("%.1f", mib, 10))
			} else {
				t.row(call.name, c.name, times[i], fmt.Sprintf("%.2f", share), fmt.Sprintf("%.1f", mib))
			}
		}
	}
}
