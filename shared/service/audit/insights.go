package audit

import (
	"context"
	"slices"
	"time"
	_ "time/tzdata" // A function's runtime may have no time zones of its own.

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// Insights sums up how long agents waited for answers, over the last days in a time zone.
func (s Service) Insights(ctx context.Context, c access.Caller, span int, zoneName string) (protocol.Insights, error) {
	zone, err := time.LoadLocation(zoneName)
	if err != nil {
		return protocol.Insights{}, beckon.BadField("tz", "must name a time zone, such as Europe/Paris")
	}
	// Days are counted from noon, which no change of the clocks skips.
	year, month, today := s.Gates.Now().In(zone).Date()
	var days []string
	for ago := span - 1; ago >= 0; ago-- {
		days = append(days, time.Date(year, month, today-ago, 12, 0, 0, 0, zone).Format(time.DateOnly))
	}
	from := time.Date(year, month, today-span+1, 0, 0, 0, 0, zone)

	var waits []wait
	reached := days[len(days)-1]
	next, err := s.read(ctx, c, Filter{From: from.UTC().Format(time.RFC3339)}, store.Paging{}, func(e *beckon.AuditEntry) bool {
		w := waitOf(e, zone)
		if reached = w.day; w.ms > 0 {
			waits = append(waits, w)
		}
		return false
	})
	if next != "" {
		// The day that reading stopped in would look quieter than it was.
		days = days[min(slices.Index(days, reached)+1, len(days)-1):]
	}
	out := summarise(slices.DeleteFunc(waits, func(w wait) bool { return !slices.Contains(days, w.day) }), days)
	out.Partial = next != ""
	return out, err
}
