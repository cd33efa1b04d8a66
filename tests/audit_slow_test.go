//go:build slow

package tests

import (
	"slices"
	"testing"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func TestInsightsOfAVeryLongLogCoverOnlyWholeDays(t *testing.T) {
	stack, maya := startTeam(t)
	answer := func(daysAgo int) []beckon.AuditEntry {
		return []beckon.AuditEntry{{At: stack.Now().AddDate(0, 0, -daysAgo), Action: "request.allow", WaitedMS: 1}}
	}
	seedAudit(maya, slices.Concat(answer(1), slices.Repeat(answer(3), 32_000), answer(5))...)
	var got protocol.Insights
	maya.Get(maya.path + "/insights?days=7").Want(200).Into(&got)
	if !got.Partial || len(got.Days) >= 5 || got.Total.Answers != 1 {
		t.Errorf("got %+v", got)
	}
}
