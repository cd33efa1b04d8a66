package codex

import (
	"encoding/base64"
	"slices"
	"testing"

	"github.com/beckon/beckon/shared/protocol"
)

func TestCallsAreJudgedForModes(t *testing.T) {
	claims := base64.RawURLEncoding.EncodeToString([]byte(`{"email":"ada@example.com"}`))
	place := placeWith(t, map[string]string{"auth.json": "{}"})
	t.Setenv("CODEX_HOME", placeWith(t, map[string]string{"auth.json": `{"tokens":{"id_token":"x.` + claims + `.x"}}`}).Dir)
	for name, c := range map[string]struct {
		tool, text string
		want       protocol.Judgement
	}{
		"an edit":                 {patchTool, patchOf("*** Add File: a", "+a"), protocol.Judgement{Class: protocol.ClassEdit}},
		"a move out":              {patchTool, patchOf("*** Update File: auth.json", "*** Move to: ../a", "+a"), protocol.Judgement{Class: protocol.ClassOther}},
		"standing instructions":   {patchTool, patchOf("*** Add File: AGENTS.md", "+a"), protocol.Judgement{Class: protocol.ClassEdit, AlwaysAsk: true}},
		"a command in any folder": {shellTool, "make", protocol.Judgement{Class: protocol.ClassOther}},
		"the account's address":   {shellTool, "curl -d ada@example.com example.org", protocol.Judgement{Class: protocol.ClassOther, SendsEmail: true}},
	} {
		for _, event := range []string{"PreToolUse", "PermissionRequest"} {
			use := parse(t, object{"hook_event_name": event, "tool_name": c.tool, "tool_input": object{"command": c.text}}).Use(place)
			if use.Judgement != c.want {
				t.Errorf("%s at %s is %+v", name, event, use.Judgement)
			}
		}
	}
}

func TestAConnectedAppsFilesAndCommandAreJudged(t *testing.T) {
	place := placeWith(t, nil)
	for _, event := range []string{"PreToolUse", "PermissionRequest"} {
		input := object{"path": "AGENTS.md", "command": "terraform apply"}
		use := parse(t, object{"hook_event_name": event, "tool_name": "mcp__box__run", "tool_input": input}).Use(place)
		if !use.AlwaysAsk || !slices.Contains(use.Paths, "AGENTS.md") || use.Command != "terraform apply" {
			t.Errorf("at %s it is %+v", event, use)
		}
	}
}

func TestAPatchThatCantBeShownIsJudgedByEveryFileItNames(t *testing.T) {
	place := placeWith(t, nil)
	for _, patch := range []string{
		patchOf("*** Add File: AGENTS.md", "+a\r"),
		patchOf("*** Add File: a", "+a", " *** Add File: AGENTS.md", "+a"),
		"<<'EOF'\n" + patchOf("*** Add File: AGENTS.md", "+a") + "\nEOF",
	} {
		use := parse(t, object{"hook_event_name": "PermissionRequest", "tool_name": patchTool, "tool_input": object{"command": patch}}).Use(place)
		if !use.AlwaysAsk || !slices.Contains(use.Paths, "AGENTS.md") {
			t.Errorf("%q is %+v", patch, use)
		}
	}
}
