package codex

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/protocol"
)

func placeWith(t *testing.T, files map[string]string) project.Place {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	for name, text := range files {
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return project.Place{Root: dir, Dir: dir}
}

func parse(t *testing.T, fields object) adapter.Event {
	t.Helper()
	fields["session_id"] = "s1"
	noDaemon := func(string) string { return t.TempDir() }
	event, err := Adapter{}.Parse(encode(fields), nil, noDaemon)
	if err != nil {
		t.Fatal(err)
	}
	return event
}

func patchOf(lines ...string) string {
	return "*** Begin Patch\n" + strings.Join(lines, "\n") + "\n*** End Patch"
}

func TestAPatchIsCompleteOnlyIfItsDiffIsCertain(t *testing.T) {
	place := placeWith(t, map[string]string{"a": "x\none\nx\ntwo\nx\n", "b": "b\n"})
	for name, c := range map[string]struct{ patch, kind, diff string }{
		"after an anchor":    {patchOf("*** Update File: a", "@@ one", "-x", "+y"), "edit", " one\n-x\n+y\n two"},
		"at the end":         {patchOf("*** Update File: a", "@@", "-x", "+y", "*** End of File"), "edit", " two\n-x\n+y\n"},
		"only adding":        {patchOf("*** Update File: a", "@@ one", "+y"), "edit", " two\n x\n+y\n"},
		"over a file":        {patchOf("*** Add File: b", "+c"), "overwrite", "-b\n+c\n"},
		"deleting":           {patchOf("*** Delete File: b"), "delete", "-b\n"},
		"with a loose match": {patch: patchOf("*** Update File: a", "@@", "- one", "+1")},
		"of a missing file":  {patch: patchOf("*** Update File: c", "@@", "+1")},
		"of one file twice":  {patch: patchOf("*** Delete File: b", "*** Add File: b", "+c")},
		"with a hidden file": {patch: patchOf("*** Add File: c", "+c", " *** Delete File: b")},
		"with a new marker":  {patch: patchOf("*** Environment ID: other", "*** Delete File: b")},
		"with a spaced path": {patch: patchOf("*** Delete File: b ")},
		"in a here-document": {patch: "<<EOF\n" + patchOf("*** Delete File: b") + "\nEOF"},
	} {
		t.Run(name, func(t *testing.T) {
			event := parse(t, object{"hook_event_name": "PermissionRequest", "tool_name": patchTool, "tool_input": object{"command": c.patch}})
			call := event.Request.Describe(place)
			if call.Complete() != (c.kind != "") || (c.kind != "" && (call.Changes[0].Kind != c.kind || !strings.Contains(call.Changes[0].Diff, c.diff))) {
				t.Errorf("got %+v", call)
			}
		})
	}
}

func TestAHeldCommandShowsWhatOnlyTheTranscriptTells(t *testing.T) {
	line := func(id string, arguments object) string {
		return strings.TrimSpace(string(encode(object{"payload": object{"type": "function_call", "call_id": id, "arguments": string(encode(arguments))}}))) + "\n"
	}
	here, there := line("1", object{"cmd": "make"}), line("2", object{"cmd": "make", "workdir": "web"})
	script := func(text string) string {
		return string(encode(object{"payload": object{"type": "custom_tool_call", "call_id": "3", "name": scriptTool, "input": text}}))
	}
	const firstIsOver = `{"payload":{"type":"function_call_output","call_id":"1"}}` + "\n"
	for name, c := range map[string]struct {
		transcript, note string
		gaps             []protocol.Gap
	}{
		"its folder":              {transcript: here + firstIsOver + there, note: "Runs in web"},
		"a plain script's folder": {transcript: script("const r = await tools.exec_command({\n  cmd: \"make\",\n  workdir: \"a, }: b\",\n});\ntext(r.output);"), note: "Runs in a, }: b"},
		"a script that computes":  {transcript: script(`await tools.exec_command({cmd: "make", workdir: dir})`), gaps: []protocol.Gap{protocol.GapNotShown}},
		"a script that does more": {transcript: here + script(`await tools.exec_command({cmd: "make"}); eval(more)`), gaps: []protocol.Gap{protocol.GapNotShown}},
		"its shell":               {transcript: line("1", object{"cmd": "make", "shell": "./mine"}), note: "Is run by ./mine"},
		"an unknown field":        {transcript: line("1", object{"cmd": "make", "user": "root"}), gaps: []protocol.Gap{protocol.GapUnknownField}},
		"two that could fit":      {transcript: here + there, gaps: []protocol.Gap{protocol.GapNotShown}},
		"none that fits":          {transcript: here + firstIsOver, gaps: []protocol.Gap{protocol.GapNotShown}},
	} {
		t.Run(name, func(t *testing.T) {
			place := placeWith(t, map[string]string{"transcript": c.transcript})
			call := parse(t, object{
				"hook_event_name": "PermissionRequest", "transcript_path": filepath.Join(place.Dir, "transcript"),
				"tool_name": shellTool, "tool_input": object{"command": "make"},
			}).Request.Describe(place)
			if !slices.Equal(call.Gaps, c.gaps) || (c.note != "" && !slices.Contains(call.Notes, c.note)) {
				t.Errorf("got %+v", call)
			}
		})
	}
}

func TestARacedCommandHidesNothing(t *testing.T) {
	for name, c := range map[string]struct {
		params   object
		summary  string
		complete bool
	}{
		"in the system's shell": {object{"command": `/bin/bash -lc "echo 'a b' "'$X'`}, "echo 'a b' $X", true},
		"in another":            {object{"command": "./bash -lc ls"}, "./bash -lc ls", true},
		"with a null field":     {object{"user": nil}, "ls", true},
		"with an unknown field": {object{"user": "root"}, "ls", false},
		"on another machine":    {object{"environmentId": "cloud"}, "ls", false},
		"as a program's input":  {object{"kind": "writeStdin"}, "ls", false},
	} {
		t.Run(name, func(t *testing.T) {
			params := object{"threadId": "t", "kind": "command", "environmentId": "local", "command": "/bin/zsh -lc ls"}
			maps.Copy(params, c.params)
			if call := (command{raced{params: encode(params)}}).Describe(placeWith(t, nil)); call.Summary != c.summary || call.Complete() != c.complete {
				t.Errorf("got %+v", call)
			}
		})
	}
}

func TestAQuestionForASecretIsLeftToTheTerminal(t *testing.T) {
	for _, secret := range []bool{false, true} {
		params := object{"questions": []object{{"id": "q", "question": "Which?", "isSecret": secret, "options": []object{{"label": "A"}}}}}
		if call := (question{raced{params: encode(params)}}).Describe(project.Place{}); call.Showable() == secret {
			t.Errorf("with isSecret %t, got %+v", secret, call)
		}
	}
}

func TestUnknownEventsAndFieldsAreIgnored(t *testing.T) {
	if event := parse(t, object{"hook_event_name": "PreModelRequest"}); event.Type != 0 {
		t.Errorf("an unknown event became %+v", event)
	}
	if event := parse(t, object{"hook_event_name": "Stop", "mood": []int{1}, "last_assistant_message": nil}); event.Type != adapter.Finished {
		t.Errorf("an event with an unknown field became %+v", event)
	}
}
