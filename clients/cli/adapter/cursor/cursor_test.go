package cursor_test

import (
	"fmt"
	"testing"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/adapter/claudecode"
	"github.com/beckon/beckon/clients/cli/adapter/cursor"
)

func TestEachEventIsReportedOnceAndWithoutContent(t *testing.T) {
	noEnv := func(string) string { return "" }
	for fields, want := range map[string]adapter.Type{
		`"sessionStart"`:                        adapter.Started,
		`"beforeSubmitPrompt","prompt":"Hello"`: adapter.Woken,
		`"postToolUse","tool_output":"Hello"`:   adapter.Called,
		`"stop","status":"aborted"`:             adapter.Finished,
		`"stop","status":"error"`:               adapter.Failed,
		`"sessionEnd"`:                          adapter.Ended,
		`"afterAgentThought"`:                   0,
	} {
		input := fmt.Appendf(nil, `{"conversation_id":"c","session_id":"c","cursor_version":"3.0","workspace_roots":["/c:/app"],"hook_event_name":%s}`, fields)
		got, err := cursor.Adapter{}.Parse(input, nil, noEnv)
		if err != nil || got.Type != want || got.Text != "" || (want != 0 && (got.Session != "c" || got.Dir != "c:/app")) {
			t.Errorf("%s became %+v, %v", fields, got, err)
		}
		if got, err := (claudecode.Adapter{}).Parse(input, []string{"--wake"}, noEnv); err != nil || got.Type != 0 {
			t.Errorf("as Claude Code's, %s became %+v, %v", fields, got, err)
		}
	}
}
