package tests

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/store"
)

func readCSV(t *testing.T, file []byte) [][]string {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(file, []byte("\ufeff")))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

// seedAudit writes entries as if they had been made at their times.
func seedAudit(p *person, entries ...beckon.AuditEntry) {
	for batch := range slices.Chunk(entries, 50) {
		u := gatesOf(p).DB.Begin()
		for _, e := range batch {
			e.ID, e.KeptUntil = beckon.NewID(), e.At.Add(365*day)
			store.Audit(p.workspace, &e).Put(u, &e)
		}
		commit(p.t, u)
	}
}

func TestTheAuditLogSaysWhoAnsweredAndNeverWhat(t *testing.T) {
	stack, maya := startTeam(t)
	noor := maya.invite("noor@example.com", "approver")
	noor.Client = stack.SignInWith(noor.email, obj{"name": `=HYPERLINK("x");+1`})
	ada := maya.startAgent(beckon.RemoteTeam)
	noor.script().answer(ada.ask(command("echo "+marker)), obj{"decision": "deny", "feedback": marker}).Want(200)
	maya.allow(ada.ask(command("ls"))).Want(200)
	noor.say(ada, marker).Want(201)

	whole := maya.Get(maya.path + "/audit.csv").Want(200)
	if bytes.Contains(whole.Body, []byte(marker)) || len(readCSV(t, whole.Body)) != len(maya.all(maya.path+"/audit?limit=3"))+1 {
		t.Errorf("the export has content, or differs from the list: %s", whole.Body)
	}
	rows := readCSV(t, maya.Get(maya.path+"/audit.csv?action=request&member="+noor.id).Want(200).Body)
	want := []string{"request.deny", `'=HYPERLINK("x");'+1`, noor.email, "key", "a actions key", maya.Get(ada.path).String("name"), "shop"}
	if len(rows) != 2 || !slices.Equal(rows[1][1:8], want) {
		t.Errorf("got %q, want a row with %q", rows, want)
	}
	if entries := maya.all(maya.path + "/audit?limit=1&agent=" + ada.id); len(entries) != 3 {
		t.Errorf("the agent has the entries %v", entries)
	}
}

func TestTheAuditLogIsFilteredByTimeAndForgetsAfterAYear(t *testing.T) {
	stack, maya := startTeam(t)
	midnight := stack.Now().UTC().Truncate(day).Add(-10 * day)
	var entries []beckon.AuditEntry
	for _, offset := range []time.Duration{-400 * day, -time.Second, 0, day - time.Millisecond, day} {
		entries = append(entries, beckon.AuditEntry{At: midnight.Add(offset), Action: "old.entry"})
	}
	seedAudit(maya, entries...)
	date := midnight.Format(time.DateOnly)
	for query, want := range map[string]int{"": 4, "&to=9999-12-31": 4, "&from=" + date + "&to=" + date: 2, "&to=" + date + "T02:00:00+02:00": 2, "&from=2999-01-01&to=" + date: 0} {
		if got := maya.all(maya.path + "/audit?action=old" + query); len(got) != want {
			t.Errorf("%q finds %d entries, want %d", query, len(got), want)
		}
	}
	maya.Get(maya.path + "/audit?from=yesterday").Want(422)
}

func TestALongExportComesInPartsOrNotAtAll(t *testing.T) {
	stack, maya := startTeam(t)
	entries := slices.Repeat([]beckon.AuditEntry{{At: stack.Now(), Action: "long.entry", Detail: strings.Repeat("x", 60_000)}}, 110)
	seedAudit(maya, entries...)
	export := maya.path + "/audit.csv?action=long"
	expect(t, maya.Get(export).Want(413), "code", "too_large")
	var file []byte
	for cursor, more := "", true; more; more = cursor != "" {
		part := maya.Get(export + "&parts=true&cursor=" + cursor).Want(200)
		file, cursor = append(file, part.Body...), part.Header.Get("Beckon-Next")
	}
	ids := map[string]bool{}
	rows := readCSV(t, file)[1:]
	for _, row := range rows {
		ids[row[len(row)-1]] = true
	}
	if len(rows) != len(entries) || len(ids) != len(entries) {
		t.Errorf("the parts have %d rows, %d of them different, of %d", len(rows), len(ids), len(entries))
	}
}

func TestInsightsSumUpWaitsByProjectAndDay(t *testing.T) {
	stack, maya := startTeam(t)
	// Late in the day in UTC is the next morning in Tokyo.
	evening := stack.Now().UTC().Truncate(day).Add(-3*day + 22*time.Hour)
	var entries []beckon.AuditEntry
	for _, seconds := range []int64{9, 1, 2} {
		entries = append(entries, beckon.AuditEntry{At: evening, Action: "request.allow", ProjectID: "p", Project: "docs", WaitedMS: seconds * 1000})
	}
	seedAudit(maya, append(entries, beckon.AuditEntry{At: evening.Add(-30 * day), Action: "request.allow", ProjectID: "p", WaitedMS: 1})...)
	id := maya.startAgent(beckon.RemoteOwn).ask(command("ls"))
	stack.Advance(5 * time.Minute)
	maya.allow(id).Want(200)

	for zone, date := range map[string]time.Time{"UTC": evening, "Asia/Tokyo": evening.Add(day)} {
		var got protocol.Insights
		maya.Get(maya.path + "/insights?days=7&tz=" + zone).Want(200).Into(&got)
		if len(got.Days) != 7 || got.Partial || got.Total.Answers != 4 || len(got.Projects) != 2 || got.Projects[0].Total.MedianMS < 300_000 {
			t.Fatalf("%s: %+v", zone, got)
		}
		want := protocol.Waits{Answers: 3, TotalMS: 12_000, MedianMS: 2000, P90MS: 9000}
		if docs := got.Projects[1]; docs.Project != "docs" || docs.ByDay[slices.Index(got.Days, date.Format(time.DateOnly))] != want {
			t.Errorf("%s: %v have %+v", zone, got.Days, docs)
		}
	}
	maya.Get(maya.path + "/insights?tz=Mars").Want(422)
}
