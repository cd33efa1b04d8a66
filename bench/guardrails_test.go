package bench

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/beckon/beckon/localstack/stacktest"
)

// manyGuardrails are 200, some of which share words with the commands.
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

func script(size int) string {
	var text strings.Builder
	for n := 0; text.Len() < size; n++ {
		fmt.Fprintf(&text, "go test ./pkg/store%d -run 'TestSave|TestLoad%[1]d' && echo \"store %[1]d is done\" >> build/log.txt\n", n)
	}
	return text.String()
}

func BenchmarkHookUnderGuardrails(b *testing.B) {
	s := stacktest.Start(b)
	acme, r := newTeam(s, "ada@example.com"), newRace(b)
	acme.owner.Patch(acme.path, object{"guardrails": manyGuardrails()}).Want(http.StatusOK)
	hook := contender{"hook", newSession(b, s.URL, acme.key), hookCommand}

	rules, err := json.Marshal(manyGuardrails())
	must(b, err)
	must(b, os.WriteFile(hook.session.home+"/guardrails.json", rules, 0o600))

	t := newTable(b, "The hook under 200 guardrails", "input", "curl", "× curl (budget 0.5)", "floor", "MiB (budget 10)")
	for _, c := range []struct {
		name   string
		fields object
		stops  bool
		floor  []string
	}{
		{"a 30 KB write", writing(30e3), false, nil},
		{"a 1 KB command", running(script(1e3)), false, nil},
		{"10 KB", running(script(10e3)), false, nil},
		{"10 KB that nearly matches", running(script(10e3) + "terraform plan -out apply.tfplan"), false, nil},
		{"10 KB that only parsing rules out", running(script(10e3) + "terraform plan; echo apply"), false, []string{"parse"}},
		{"10 KB that matches, which is noted in the chat", running(script(10e3) + "terraform apply"), true, []string{"save"}},
	} {
		call := toolCall{c.name, "PreToolUse", c.fields, append(c.floor, "rules")}
		// A hook that had no guardrails would be fast too.
		if said, err := hook.command(call).Output(); err != nil || strings.Contains(string(said), "guardrail") != c.stops {
			b.Fatalf("on %s the hook said %q, %v", c.name, said, err)
		}
		r.row(t, call, hook)
	}
}
