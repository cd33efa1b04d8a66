package adapter

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/beckon/beckon/clients/cli/project"
)

func TestAForeignToolsCommandIsJudgedUpToTheSameSizeAsAnyOther(t *testing.T) {
	for size, want := range map[int]bool{maxCommandBytes: false, maxCommandBytes + 1: true} {
		input := Fields{"command": json.RawMessage(`"` + strings.Repeat("a", size) + `"`)}
		if use := Foreign(project.Place{Root: "/app", Dir: "/app"}, "run", input); use.Unread != want || use.AlwaysAsk != want {
			t.Errorf("at %d bytes, unread is %v and always ask is %v", size, use.Unread, use.AlwaysAsk)
		}
	}
}
