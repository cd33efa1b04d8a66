package bench

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/beckon/beckon/localstack/stacktest"
)

// manyGuardrails are 200, some of which share words with the command, so that it has to be parsed.
func manyGuardrails() object {
	commands, paths := []string{"git push --force*", "terraform apply", "kubectl delete", "rm -rf /"}, []string{".env*", "infra/prod/"}
	for i := len(commands); i < 150; i++ {
		commands = append(commands, fmt.Sprintf("deploy%d --env prod*", i))
	}
	for i := len(paths); i < 50; i++ {
		paths = append(paths, fmt.Sprintf("secrets%d/**/*.pem", i))
	}
	return object{"commands": commands, "paths": paths, "max_calls": 10000, "max_failures": 3}
}

func BenchmarkHookUnderGuardrails(b *testing.B) {
	s := stacktest.Start(b)
	acme := newTeam(s, "ada@example.com")
	acme.owner.Patch(acme.path, object{"guardrails": manyGuardrails()}).Want(http.StatusOK)
	sink := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { _, _ = io.Copy(io.Discard, r.Body) }))
	defer sink.Close()
	agent := newSession(b, s.URL, acme.key)
	running := func(command string) []byte {
		return agent.input("PreToolUse", object{"tool_name": "Bash", "tool_input": object{"command": command}})
	}
	const step = "go test ./pkg/store -run 'TestSave|TestLoad' && echo \"store is done\" >> build/log.txt\n"
	script := strings.Repeat(step, 10e3/len(step))

	t := newTable(b, "The hook under 200 guardrails", "command", "time", "× curl (budget 0.5)")
	for _, c := range []struct {
		name, command string
		stops         bool
		floor         float64
	}{
		{"10 KB", script, false, 0.5},
		{"10 KB that nearly matches", script + "terraform plan -out apply.tfplan", false, 1.2},
		{"10 KB that matches at its end", script + "terraform apply", true, 0.5},
	} {
		input := running(c.command)
		// A hook that had no guardrails would be fast too.
		if said, err := agent.hook(input).Output(); err != nil || strings.Contains(string(said), "guardrail") != c.stops {
			b.Fatalf("on %s the hook said %q, %v", c.name, said, err)
		}
		timed := func(args ...string) func() time.Duration {
			return func() time.Duration {
				cmd, began := agent.command(input, args...), time.Now()
				must(b, cmd.Run())
				return time.Since(began)
			}
		}
		times := medians(101, timed("curl", "--silent", "--fail", "--data-binary", "@-", sink.URL), timed(hookCommand...))
		t.row(c.name, times[1], t.budgetWithFloor("%.2f", ratio(times[1], times[0]), 0.5, c.floor))
	}
}
