package hook_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"testing"

	"github.com/beckon/beckon/shared/beckon"
)

// capped runs the hook with 512 MB and 20 seconds of the processor, which a busy machine doesn't use up.
// Work that grew with the square of these inputs would take hours.
func (s *session) capped(agent string, input []byte) *hookRun {
	limits := "ulimit -t 20"
	if runtime.GOOS == "linux" {
		limits += " && ulimit -d 524288"
	}
	return s.launch(input, "/bin/sh", "-c", limits+` && exec "$@"`, "sh", binary, "hook", agent)
}

const hugeBytes = 4 << 20

// hugeCall is a call in a shape that is costly to read.
type hugeCall struct {
	name, tool string
	input      func(size int) any
	// stops is what the guardrail says of it, if anything.
	stops string
}

func fill(size int, piece string) string { return strings.Repeat(piece, size/len(piece)) }

func numbered(size int, format string) string {
	var text strings.Builder
	for i := 0; text.Len() < size; i++ {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func hugeCalls() []hugeCall {
	list := func(before, item, after string) func(int) any {
		return func(size int) any { return json.RawMessage(before + fill(size, item) + after) }
	}
	// The longest command that is judged.
	shell := func(text func(int, string) string, piece string) func(int) any {
		return func(int) any { return object{"command": text(256<<10-100, piece) + "; rm -r infra"} }
	}
	patch := func(text func(int, string) string, piece string) func(int) any {
		return func(size int) any {
			return object{"command": "*** Begin Patch\n" + text(size, piece) + "*** End Patch"}
		}
	}
	const tooLarge, matches = "too large to check", "matches infra/prod/"
	return []hugeCall{
		{"a longer command", "Bash", func(size int) any { return object{"command": fill(size, "a ")} }, tooLarge},
		{"commands", "Bash", shell(fill, "cd a;rm b;"), matches},
		{"brackets", "Bash", shell(fill, "$("), matches},
		{"different words", "Bash", shell(numbered, "a=%d "), matches},
		{"a file", "Write", func(size int) any { return object{"file_path": "lines", "content": numbered(size, "line %d\n")} }, ""},
		{"a path", "Write", func(size int) any { return object{"file_path": fill(size, "a/../") + "infra/prod/a", "content": ""} }, matches},
		{"a glob", "Glob", func(size int) any { return object{"pattern": fill(size, "{a,*}/**/")} }, ""},
		{"edits", "MultiEdit", func(int) any {
			return list(`{"file_path":"lines","edits":[`, `{"old_string":"end","new_string":"end"},`, `{}]}`)(1 << 20)
		}, ""},
		{"edits that each grow the file", "MultiEdit", func(int) any {
			return list(`{"file_path":"lines","edits":[`, `{"old_string":"a","new_string":"abbb","replace_all":true},`, `{}]}`)(30_000)
		}, ""},
		{"objects", "mcp__a__b", list(`{"a":[`, `{},`, `{}]}`), tooLarge},
		{"paths", "mcp__a__b", func(int) any { return list(`{"paths":[`, `"a/b",`, `"c"]}`)(500_000) }, tooLarge},
		{"nesting", "mcp__a__b", func(size int) any {
			return list(strings.Repeat(`{"a":`, 9000)+`"`, "a", `"`+strings.Repeat("}", 9000))(size)
		}, ""},
		{"a patch of many files", "apply_patch", patch(numbered, "*** Add File: %d\n"), tooLarge},
		{"a patch of one file many times", "apply_patch", patch(fill, "*** Delete File: lines\n"), tooLarge},
		{"a patch that nearly matches everywhere", "apply_patch", func(int) any {
			return patch(func(size int, line string) string {
				return "*** Update File: lines\n@@\n" + fill(size, line) + "-b\n*** Add File: infra/prod/a\n"
			}, " a\n")(1 << 20)
		}, matches},
	}
}

func TestAHugeCallIsJudgedAndSentUnderACapOnMemoryAndProcessorTime(t *testing.T) {
	w := newWorld(t)
	w.guard(object{"commands": []string{"rm -rf *a*a*b"}, "paths": []string{"infra/prod/", "**/a/**/a/**/c"}})
	w.write("app/lines", strings.Repeat("a\n", 1<<20)+"end\n")
	for _, c := range hugeCalls() {
		s, agent, event := w.session(), "claude-code", asks
		if c.tool == "apply_patch" {
			// Codex's hook waits for as long as it takes only for a guardrail.
			agent, event = "codex", "pre-tool-use.bash"
		}
		s.capped(agent, s.input("pre-tool-use.bash")).silent()
		hook := s.capped(agent, s.input(event, object{"tool_name": c.tool, "tool_input": c.input(hugeBytes)}))
		t.Log(c.name) // For a hook that dies, and so raises no card.
		card := w.card()
		if (c.stops == "") != (card.Kind == beckon.Permission) || !strings.Contains(card.Call.Guardrail, c.stops) || card.Call.Complete() != (c.name == "a path") {
			t.Errorf("%s: the card is a %s (%s) with the gaps %v", c.name, card.Kind, card.Call.Guardrail, card.Call.Gaps)
		}
		w.answer(card, deny)
		hook.prints(`"deny"`)
	}
}

func TestInputPastTheLimitOrNestedWithoutEndIsPassedOverUnderTheCap(t *testing.T) {
	w := newWorld(t)
	w.meddle(func(http.ResponseWriter, *http.Request, http.Handler) { t.Error("the server was called") })
	s, deep := w.session(), []byte(`{"session_id":"s","tool_input":`+fill(beckon.MaxHookInputBytes/2, `[{"a":`))
	for _, agent := range []string{"claude-code", "codex", "cursor", "opencode", "openclaw"} {
		s.capped(agent, deep).silent()
	}
	// This is twice what the hook could hold.
	s.launch(nil, "/bin/sh", "-c", `head -c 1073741824 /dev/zero | (ulimit -d 524288; exec "$0" hook claude-code)`, binary).silent()
	contains(t, w.read(".beckon/hook.log"), "over 32 MB", "not the JSON of a Codex hook")
}
