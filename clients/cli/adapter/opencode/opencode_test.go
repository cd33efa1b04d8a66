package opencode_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/adapter/opencode"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/protocol"
)

type object = map[string]any

func parse(t *testing.T, event object) adapter.Event {
	t.Helper()
	event["session"] = "ses_1"
	input, _ := json.Marshal(event)
	e, err := opencode.Adapter{}.Parse(input, nil, func(string) string { return "" })
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func asked(tool string, args any, request object) object {
	return object{"type": "permission.asked", "id": "per_1", "tool": tool, "args": args, "request": request}
}

func projectWith(t *testing.T, text string) project.Place {
	t.Helper()
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	if err := os.WriteFile(filepath.Join(dir, "a.py"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return project.Place{Root: dir, Dir: dir}
}

func TestWhatANewerOpenCodeAddsIsIgnoredUnlessItMayChangeACall(t *testing.T) {
	if e := parse(t, object{"type": "session.teleported", "to": "Mars"}); e.Type != 0 {
		t.Errorf("an unknown event is of type %d", e.Type)
	}
	place := projectWith(t, "")
	for name, c := range map[string]struct {
		event object
		gap   protocol.Gap
	}{
		"nothing":              {asked("bash", object{"command": "ls", "timeout": 5}, object{"permission": "bash"}), ""},
		"an argument":          {asked("bash", object{"command": "ls", "sudo": true}, object{"permission": "bash"}), protocol.GapUnknownField},
		"a field":              {asked("bash", object{"command": "ls"}, object{"permission": "bash", "host": "b"}), protocol.GapUnknownField},
		"a call with no input": {asked("", nil, object{"permission": "teleport"}), protocol.GapNotShown},
	} {
		e := parse(t, c.event)
		call := e.Request.Describe(place)
		if call.Complete() != (c.gap == "") || (c.gap != "" && !slices.Contains(call.Gaps, c.gap)) || e.Use(place).Shell != call.Complete() {
			t.Errorf("%s: gaps %v, and a list may run it: %t", name, call.Gaps, e.Use(place).Shell)
		}
	}
}

func TestADiffGetsItsIndentationBackAndMustFitTheFile(t *testing.T) {
	diff := "Index: a.py\n===\n--- a.py\n+++ a.py\n@@ -2,3 +2,3 @@\n if a:\n-  b()\n+  c()\n \n"
	e := parse(t, asked("edit", object{"filePath": "a.py"}, object{"permission": "edit", "metadata": object{"filepath": "a.py", "diff": diff}}))
	for _, text := range []string{"def f():\n  if a:\n    b()\n\n", "\uFEFFdef f():\r\n  if a:\r\n    b()\r\n\r\n"} {
		call := e.Request.Describe(projectWith(t, text))
		if want := "@@ -2,3 +2,3 @@\n   if a:\n-    b()\n+    c()\n \n"; !call.Complete() || call.Changes[0].Diff != want {
			t.Errorf("%q: gaps %v, diff %q", text, call.Gaps, call.Changes[0].Diff)
		}
	}
	if e.Request.Describe(projectWith(t, "def f():\n  if a:\n    other()\n\n")).Complete() {
		t.Error("a diff of other text is complete")
	}
}

func TestAPatchShowsEachFileAndWhatItOverwrites(t *testing.T) {
	files := []object{
		{"filePath": "a.py", "type": "add", "patch": "+++ a.py\n@@ -0,0 +1,1 @@\n+new\n"},
		{"filePath": "../b.py", "type": "add", "patch": "+++ b.py\n@@ -0,0 +1,1 @@\n+b\n"},
	}
	patch := object{"patchText": "*** Begin Patch\n*** Add File: a.py\n+new\n*** Add File:../b.py\n+b\n*** End Patch"}
	e, place := parse(t, asked("apply_patch", patch, object{"permission": "edit", "metadata": object{"files": files}})), projectWith(t, "old\n")
	call := e.Request.Describe(place)
	if !call.Complete() || call.Changes[0].Kind != "overwrite" || call.Changes[1].Kind != "create" || !call.Changes[1].Outside {
		t.Errorf("%+v", call)
	}
	if class := e.Use(place).Class; class != protocol.ClassOther {
		t.Errorf("a patch that leaves the project is of class %s", class)
	}
}
