package registry_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/tailscale/hujson"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/adapter/registry"
	"github.com/beckon/beckon/clients/cli/install"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func noVariables(string) string { return "" }

// Set-up either refuses a file and leaves it alone, or keeps all that was in it, and uninstalling gives back the same bytes.
func FuzzSettingsFile(f *testing.F) {
	agents := []struct{ kind, file string }{{"claude-code", ".claude/settings.json"}, {"codex", ".codex/hooks.json"}, {"cursor", ".cursor/hooks.json"}}
	for _, text := range []string{
		"", " \n", "{}", "[]", `{"a":`, `{"hooks":null}`, `{"hooks":{"Stop":[]},"hooks":{ }}`, "\ufeff{\r\n\t// Mine\r\n\t\"a\": [1,], /* b */\r\n}", "\xff\xfe{\x00}\x00",
		"{\n  \"hooks\": {\n    \"Stop\": [{\"hooks\": [{\"command\": \"say\"}]}], // c\n    \"stop\": [ /* d */ ]\n  }\n}\n", `{"version":1,"a":1e999,"b":"\ud800"}`,
	} {
		for i := range uint8(3) {
			f.Add(text, i)
		}
	}
	f.Fuzz(func(t *testing.T, text string, which uint8) {
		if strings.Contains(strings.ToLower(text), "beckon") {
			return // Uninstalling would rightly take it out.
		}
		c := agents[int(which)%len(agents)]
		agent, err := registry.Find(c.kind)
		must(t, err)
		home := t.TempDir()
		site, path := install.Site{Home: home, Dir: home, Binary: "/opt/beckon", Getenv: noVariables}, filepath.Join(home, c.file)
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, []byte(text), 0o600))
		read := func() string {
			now, err := os.ReadFile(path)
			must(t, err)
			return string(now)
		}
		if _, _, err := agent.Install(site); err == nil {
			installed := read()
			if _, changed, err := agent.Install(site); changed || err != nil || agent.Inspect(site).File == "" {
				t.Fatalf("a second set-up of %q: changed %t, %v", installed, changed, err)
			}
			if was := decoded(text); was != nil && (!holds(decoded(installed), was) || json.Valid([]byte(text)) != json.Valid([]byte(installed))) {
				t.Fatalf("it became %q", installed)
			}
			_, err = agent.Uninstall(site)
			must(t, err)
		}
		if now := read(); now != text {
			t.Fatalf("%q was left as %q", text, now)
		}
	})
}

func TestSettingsNestedTooDeepToParseAreRefused(t *testing.T) {
	agent, err := registry.Find("cursor")
	must(t, err)
	site := install.Site{Home: t.TempDir(), Dir: t.TempDir(), Getenv: noVariables}
	must(t, os.Mkdir(filepath.Join(site.Home, ".cursor"), 0o700))
	must(t, os.WriteFile(filepath.Join(site.Home, ".cursor", "hooks.json"), []byte(`{"a":`+strings.Repeat("[", 8<<20)), 0o600))
	if _, _, err := agent.Install(site); err == nil || !strings.Contains(err.Error(), "brackets") {
		t.Fatal(err)
	}
}

func decoded(text string) (value any) {
	plain, _ := hujson.Standardize([]byte(text))
	decoder := json.NewDecoder(bytes.NewReader(plain))
	decoder.UseNumber()
	_ = decoder.Decode(&value)
	return value
}

// holds reports whether a value is the old one, but for added members and items.
func holds(value, old any) bool {
	switch old := old.(type) {
	case map[string]any:
		members, ok := value.(map[string]any)
		for name, member := range old {
			ok = ok && holds(members[name], member)
		}
		return ok
	case []any:
		items, ok := value.([]any)
		return ok && len(items) >= len(old) && reflect.DeepEqual(items[:len(old)], old)
	}
	return value == old
}

func addHookInputs(f *testing.F) {
	recorded, _ := filepath.Glob("../claudecode/testdata/*.json")
	for _, name := range recorded {
		text, err := os.ReadFile(name)
		var compact bytes.Buffer
		if err != nil || json.Compact(&compact, text) != nil {
			f.Fatal(name, err)
		}
		f.Add(compact.String())
	}
	const diff = `"--- a.txt\n@@ -1,2 +1,2 @@\n one\n-two\n+2\n"`
	for _, input := range []string{
		`{"session_id":"s","hook_event_name":"PreToolUse","tool_name":"apply_patch","tool_input":{"command":"*** Begin Patch\n*** Update File: a.txt\n*** Move to: b\n@@ one\n-two\n+2\n*** End of File\n*** Add File: c\n+c\n*** Delete File: d\n*** End Patch"}}`,
		`{"session_id":"s","hook_event_name":"PermissionRequest","tool_name":"MultiEdit","tool_input":{"file_path":"a.txt","edits":[{"old_string":"o","new_string":"","replace_all":true}]}}`,
		`{"session_id":"s","hook_event_name":"PostToolUse","tool_name":"update_plan","tool_input":{"plan":[{"step":"a","status":"completed"}]}}`,
		`{"session_id":"s","hook_event_name":"PermissionRequest","tool_name":"mcp__a__b","tool_input":{"paths":["a"],"command":"ls","a":[{"b":"\u202e"}]}}`,
		`{"conversation_id":"s","hook_event_name":"stop","status":"error","workspace_roots":["/c:/app"]}`,
		`{"session":"s","type":"permission.asked","id":"p","tool":"bash","args":{"command":"ls","workdir":"a"},"request":{"permission":"bash","always":["ls *"]}}`,
		`{"session":"s","type":"permission.asked","id":"p","tool":"edit","args":{"filePath":"a.txt"},"request":{"permission":"edit","metadata":{"filepath":"a.txt","diff":` + diff + `}}}`,
		`{"session":"s","type":"question.asked","id":"q","request":{"questions":[{"question":"A?","header":"A","multiple":true,"options":[{"label":"a","description":"b"}]}]}}`,
		`{"session":"s","type":"calling","tool":"apply_patch","args":{"patchText":"*** Add File: a"},"argv":["run"]}`,
		`{"session":"s","type":"todo.updated","todos":[{"content":"a","status":"pending"}]}`,
		`{"session":"s","type":"approval","id":"a","seconds":5,"request":{"command":"ls","cwd":".","envKeys":[]}}`,
	} {
		f.Add(input)
	}
}

// Every adapter gets every input. What one makes of it must be safe for the hook to act on, and for a person to allow.
func FuzzHookInput(f *testing.F) {
	addHookInputs(f)
	home, err := filepath.EvalSymlinks(f.TempDir())
	place := project.Place{Root: home, Dir: home}
	if err != nil || os.WriteFile(filepath.Join(home, "a.txt"), []byte("one\ntwo\n"), 0o600) != nil {
		f.Fatal(err)
	}
	for _, name := range []string{"HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME"} {
		f.Setenv(name, home)
	}
	f.Fuzz(func(t *testing.T, text string) {
		input := []byte(strings.ReplaceAll(strings.ReplaceAll(text, "/home/dev/app", home), "/home/dev", home))
		for _, agent := range registry.All() {
			e, err := agent.Parse(input, nil, noVariables)
			if err != nil || e.Type == 0 {
				continue
			}
			if !json.Valid(input) || e.Session == "" || (e.Type == adapter.Asking && e.Request == nil) || (e.Request != nil && len(e.Calls) != 1 && e.Type == adapter.Asking) {
				t.Fatalf("%s reads it as %+v", agent.Kind(), e)
			}
			for _, call := range e.Calls {
				call.Key()
			}
			if e.Todos != nil {
				e.Todos([]adapter.Todo{{ID: "1"}})
			}
			if e.Request != nil && (e.Type == adapter.Asking || e.Refuse != nil) {
				checkRequest(t, e, place)
			}
		}
	})
}

func checkRequest(t *testing.T, e adapter.Event, place project.Place) {
	whole := e.Request.Describe(place)
	for _, detail := range []beckon.Detail{beckon.DetailSummary, beckon.DetailFull} {
		card := whole.Fit(detail)
		if !card.Showable() {
			continue
		}
		sent, err := protocol.Encode(card)
		must(t, err)
		if again, _ := protocol.Encode(card.Fit(detail)); !bytes.Equal(sent, again) || len(sent) > beckon.MaxBodyBytes {
			t.Fatalf("the server would make %s of %s", again, sent)
		}
		// What may be allowed shows the very command that rules judge.
		if card.Kind == beckon.Permission && card.Complete() && card.Action == protocol.Run && e.Use != nil {
			if use := e.Use(place); use.Command != card.Summary {
				t.Fatalf("the card shows %q, and rules judge %q", card.Summary, use.Command)
			}
		}
	}
	if e.Use != nil && whole.Kind == beckon.Permission && whole.Outside && whole.Action == protocol.Edit && whole.Complete() {
		if use := e.Use(place); use.Class == protocol.ClassEdit {
			t.Fatalf("%+v counts as an edit inside the project", whole)
		}
	}
	denial, _ := e.Request.Reply(place, protocol.Answer{Decision: beckon.Deny, Feedback: "No"})
	if whole.Kind != beckon.Question && (!json.Valid(denial.Stdout) || bytes.Contains(denial.Stdout, []byte(`"allow`))) {
		t.Fatalf("a denial is %q", denial.Stdout)
	}
	answer := protocol.Answer{Decision: beckon.Allow}
	if whole.Kind == beckon.Question {
		answer.Decision = beckon.Reply
		for range whole.Questions {
			answer.Answers = append(answer.Answers, protocol.Picks{Picks: []int{0}})
		}
	}
	card := whole.Fit(beckon.DetailFull)
	if answer, err := answer.For(card); err == nil && card.Showable() {
		if out, _ := e.Request.Reply(place, answer); len(out.Stdout) > 0 && !json.Valid(out.Stdout) {
			t.Fatalf("the reply is %q", out.Stdout)
		}
	}
}
