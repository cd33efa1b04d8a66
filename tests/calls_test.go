package tests

import (
	"testing"

	"github.com/beckon/beckon/shared/beckon"
)

func TestListsMakeNoMoreAWSCallsAsHistoryGrows(t *testing.T) {
	stack, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteTeam)
	ada.ask(command("ls"))
	counts := func(history int) map[string]int {
		for range history {
			past := maya.startAgent(beckon.RemoteTeam)
			past.outcome(past.ask(command("ls")), beckon.MovedOn, beckon.WhyTerminal)
			past.end()
			ada.reply("Done.")
		}
		counts := map[string]int{}
		for _, path := range []string{maya.path + "/agents", maya.path + "/requests?state=open", ada.path + "/chat?newest=true&limit=3"} {
			stack.ClearCalls()
			maya.Get(path).Want(200)
			for _, call := range stack.Calls() {
				if call.Function == "api" && call.Operation != "UpdateItem" && call.Service != "secretsmanager" {
					counts[path]++
				}
			}
		}
		return counts
	}
	few, many := counts(3), counts(27)
	for path, n := range many {
		if n != few[path] || n == 0 {
			t.Errorf("%s took %d calls, and %d with ten times the history", path, few[path], n)
		}
	}
}
