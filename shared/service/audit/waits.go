package audit

import (
	"cmp"
	"slices"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// wait is the part of an entry that Insights needs.
type wait struct {
	day, projectID, project string
	ms                      int64
}

func waitOf(e *beckon.AuditEntry, zone *time.Location) wait {
	return wait{day: e.At.In(zone).Format(time.DateOnly), projectID: e.ProjectID, project: e.Project, ms: e.WaitedMS}
}

// summarise takes waits newest first, so that a project goes by its latest name.
func summarise(waits []wait, days []string) protocol.Insights {
	out := protocol.Insights{Days: days, Projects: []protocol.ProjectWaits{}}
	out.Total, out.ByDay = sumByDay(waits, days)
	for id, own := range group(waits, func(w wait) string { return w.projectID }) {
		project := protocol.ProjectWaits{ProjectID: id, Project: own[0].project}
		project.Total, project.ByDay = sumByDay(own, days)
		out.Projects = append(out.Projects, project)
	}
	slices.SortFunc(out.Projects, func(a, b protocol.ProjectWaits) int {
		return cmp.Or(cmp.Compare(b.Total.TotalMS, a.Total.TotalMS), cmp.Compare(a.ProjectID, b.ProjectID))
	})
	return out
}

func sumByDay(waits []wait, days []string) (total protocol.Waits, byDay []protocol.Waits) {
	on := group(waits, func(w wait) string { return w.day })
	for _, day := range days {
		byDay = append(byDay, sum(on[day]))
	}
	return sum(waits), byDay
}

func group(waits []wait, by func(wait) string) map[string][]wait {
	groups := map[string][]wait{}
	for _, w := range waits {
		groups[by(w)] = append(groups[by(w)], w)
	}
	return groups
}

// sum takes percentiles by nearest rank, so each is a wait that really happened.
func sum(waits []wait) protocol.Waits {
	if len(waits) == 0 {
		return protocol.Waits{}
	}
	sorted := slices.SortedFunc(slices.Values(waits), func(a, b wait) int { return cmp.Compare(a.ms, b.ms) })
	percentile := func(p int) int64 { return sorted[(len(sorted)*p+99)/100-1].ms }
	out := protocol.Waits{Answers: len(waits), MedianMS: percentile(50), P90MS: percentile(90)}
	for _, w := range waits {
		out.TotalMS += w.ms
	}
	return out
}
