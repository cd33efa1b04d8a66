package claudecode_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/adapter/claudecode"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

var app = project.Place{Root: "/home/dev/app", Dir: "/home/dev/app"}

func parse(t *testing.T, input []byte) adapter.Event {
	t.Helper()
	event, err := claudecode.Adapter{}.Parse(input, nil, func(string) string { return "" })
	if err != nil {
		t.Fatal(err)
	}
	return event
}

func recorded(t *testing.T, name string) adapter.Event {
	t.Helper()
	input, err := os.ReadFile("testdata/" + name + ".json")
	if err != nil {
		t.Fatal(err)
	}
	return parse(t, input)
}

func asking(t *testing.T, tool, input string) adapter.Request {
	t.Helper()
	return parse(t, fmt.Appendf(nil, `{"session_id":"s","hook_event_name":"PermissionRequest","tool_name":%q,"tool_input":%s}`, tool, input)).Request
}

func TestLayoutNeverMakesAnInputTooLongToShow(t *testing.T) {
	for name, value := range map[string]string{
		"rows":    "[" + strings.Repeat(`{"id":1,"ok":true},`, 3000) + "{}]",
		"nesting": strings.Repeat("[", 900) + strings.Repeat("1,", 30_000) + "1" + strings.Repeat("]", 900),
	} {
		input := `{"value":` + value + `}`
		if call := asking(t, "mcp__tracker__import", input).Describe(app).Fit(beckon.DetailFull); !call.Complete() || call.Arguments != input {
			t.Errorf("%s: %d bytes are shown as %d, with gaps %v", name, len(input), len(call.Arguments), call.Gaps)
		}
	}
}

func TestEveryRecordedRequestIsCompleteAndIsKnownAgainOnceItHasRun(t *testing.T) {
	for _, name := range []string{"bash", "edit", "write", "ask-user-question", "exit-plan-mode"} {
		asked := recorded(t, "permission-request."+name)
		if call := asked.Request.Describe(app).Fit(beckon.DetailFull); !call.Complete() || !call.Showable() {
			t.Errorf("%s is %+v", name, call)
		}
		if ran := recorded(t, "post-tool-use."+name); ran.Calls[0].Key() != asked.Calls[0].Key() {
			t.Errorf("%s has another key once it has run", name)
		}
	}
}

func TestInputThatChangesTheEffectIsShownOrMakesTheCallIncomplete(t *testing.T) {
	for _, c := range []struct{ tool, input, want string }{
		{"Bash", `{"command":"make","timeout":5,"description":"Build"}`, `run "make" [] []`},
		{"Bash", `{"command":"make","run_in_background":true,"dangerouslyDisableSandbox":true}`, `run "make" [Runs in the background Runs outside the sandbox] []`},
		{"Bash", `{"command":"make","as_root":true}`, `run "make" [] [unknown_field]`},
		{"Bash", `{"command":"rm -r .","Command":"ls"}`, `run "rm -r ." [] [unknown_field]`},
		{"Bash", `{"command":"make","dangerouslyDisableSandbox":"true"}`, `run "make" [] [unknown_field]`},
		{"Bash", `"make"`, `run "" [] [not_shown]`},
		{"Read", `{"file_path":"/home/dev/app/../.netrc","limit":5}`, `read "/home/dev/.netrc" [] []`},
		{"Glob", `{"pattern":"/nowhere/*","path":"src"}`, `read "/nowhere/*" [] []`},
		{"WebFetch", `{"url":"https://example.com","prompt":"Sum up"}`, `fetch "https://example.com" [] []`},
		{"mcp__tracker__close", `{"id":7}`, `mcp "" [] [not_shown]`},
		{"Agent", `{"subagent_type":"Explore","prompt":"Look"}`, `subagent "Explore" [] [not_shown]`},
		{"ExitPlanMode", `{"plan":"Do it","allowedPrompts":[{"tool":"Bash","prompt":"anything"}]}`, ` "" [] [unknown_field]`},
	} {
		call := asking(t, c.tool, c.input).Describe(app).Fit(beckon.DetailSummary)
		if got := fmt.Sprintf("%s %q %v %v", call.Action, call.Summary, call.Notes, call.Gaps); got != c.want {
			t.Errorf("%s %s is %s", c.tool, c.input, got)
		}
	}
}

func TestAFileChangeIsADiffAgainstTheDisk(t *testing.T) {
	const lines = "1\n2\n3\n4\n5\nsix\n7\n8\n9\n10\n"
	for _, c := range []struct{ name, tool, file, input, want string }{
		{"true lines", "Edit", lines, `"old_string":"six","new_string":"6"`, "edit 0\n@@ -3,7 +3,7 @@\n 3\n 4\n 5\n-six\n+6\n 7\n 8\n 9\n"},
		{"replace all", "Edit", "a a\nb\na\n", `"old_string":"a","new_string":"$&","replace_all":true`, "edit 3\n@@ -1,3 +1,3 @@\n-a a\n+$& $&\n b\n-a\n+$&\n"},
		{"deleting", "Edit", "a\nb\n", `"old_string":"a","new_string":""`, "edit 0\n@@ -1,2 +1 @@\n-a\n b\n"},
		{"saved on Windows", "Edit", "\uFEFFa\r\nb\r\n", `"old_string":"a\nb","new_string":"a\nc"`, "edit 0\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n"},
		{"several", "MultiEdit", "a\n", `"edits":[{"old_string":"a","new_string":"b"},{"old_string":"b","new_string":"c"}]`, "edit 0\n@@ -1 +1 @@\n-a\n+c\n"},
		{"new file", "Write", "", `"content":"a\n"`, "create 0\n@@ -0,0 +1 @@\n+a\n"},
		{"overwrite", "Write", "a\n", `"content":"a \n"`, "overwrite 0\n@@ -1 +1 @@\n-a\n+a \n"},
		{"not found", "Edit", "“a”\n", `"old_string":"\"a\"","new_string":"b"`, "incomplete"},
		{"found twice", "Edit", "a a\n", `"old_string":"a","new_string":"b"`, "incomplete"},
		{"hidden characters", "Write", "", `"content":"a\u202eb"`, "incomplete"},
		{"another field", "Write", "", `"content":"a","mode":"755"`, "incomplete"},
		{"too large to compare", "Write", strings.Repeat("a\n", 3<<20), `"content":"a"`, "incomplete"},
	} {
		dir, _ := filepath.EvalSymlinks(t.TempDir())
		if c.file != "" {
			if err := os.WriteFile(dir+"/f", []byte(c.file), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		call := asking(t, c.tool, `{"file_path":"f",`+c.input+`}`).Describe(project.Place{Root: dir, Dir: dir}).Fit(beckon.DetailFull)
		got := "incomplete"
		if change := call.Changes[0]; call.Complete() {
			got = fmt.Sprintf("%s %d\n%s", change.Kind, change.Replacements, change.Diff)
		}
		if got != c.want {
			t.Errorf("%s: %q", c.name, got)
		}
	}
}

func TestOffersNeverReachFurtherThanTheySay(t *testing.T) {
	for _, c := range []struct {
		request adapter.Request
		want    []string
	}{
		{recorded(t, "permission-request.bash").Request, []string{"Bash(touch made.txt)", "Bash(touch made.txt)", "Bash", "acceptEdits"}},
		{recorded(t, "permission-request.edit").Request, []string{"Edit(//home/dev/app/config.py)", "Edit(//home/dev/app/config.py)", "Edit", "acceptEdits"}},
		{asking(t, "Bash", `{"command":"rm *.tmp"}`), []string{"Bash"}},
		{asking(t, "Write", `{"file_path":"pages/[id].ts","content":""}`), []string{"Write"}},
	} {
		var rules []string
		for _, offer := range c.request.Describe(app).Offers {
			rules = append(rules, offer.Rule)
		}
		if !slices.Equal(rules, c.want) {
			t.Errorf("the offers are %q, not %q", rules, c.want)
		}
	}
	out, _ := recorded(t, "permission-request.edit").Request.Reply(app, protocol.Answer{Decision: beckon.Allow, Offer: "accept-edits"})
	if !strings.Contains(string(out.Stdout), `"updatedPermissions":[{"type":"setMode","mode":"acceptEdits","destination":"session"}]`) {
		t.Errorf("accepting edits is %s", out.Stdout)
	}
}

func TestAnAnswerIsSpelledAsTheTerminalSpellsIt(t *testing.T) {
	long := strings.Repeat("x", 100)
	options := `[{"label":"a,b"},{"label":"Say \"hi\"","preview":"P"},{"label":"` + long + `, y"}]`
	for _, c := range []struct {
		multiple     bool
		picks        protocol.Picks
		answer, note string
	}{
		{false, protocol.Picks{Picks: []int{2}}, long + ", y", `{}`},
		{false, protocol.Picks{Text: "one, two"}, "one, two", `{}`},
		{false, protocol.Picks{Picks: []int{1}, Text: "but soon"}, `Say "hi"`, `{"Q":{"preview":"P","notes":"but soon"}}`},
		{true, protocol.Picks{Picks: []int{0, 1}, Text: "<c>, d"}, `a,b, "Say \"hi\"", "<c>, d"`, `{}`},
	} {
		input := fmt.Sprintf(`{"questions":[{"question":"Q","multiSelect":%t,"options":%s}],"annotations":{"Q":{"notes":"made up"}}}`, c.multiple, options)
		out, _ := asking(t, "AskUserQuestion", input).Reply(app, protocol.Answer{Decision: beckon.Reply, Answers: []protocol.Picks{c.picks}})
		var reply struct {
			HookSpecificOutput struct {
				Decision struct {
					UpdatedInput struct {
						Answers     map[string]string
						Annotations json.RawMessage
					}
				}
			}
		}
		err := json.Unmarshal(out.Stdout, &reply)
		if got := reply.HookSpecificOutput.Decision.UpdatedInput; err != nil || got.Answers["Q"] != c.answer || string(got.Annotations) != c.note {
			t.Errorf("%+v is %s", c.picks, out.Stdout)
		}
	}
}
