package hook_test

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/beckon/beckon/shared/beckon"
)

func TestAComputerTellsNothingOfItsHost(t *testing.T) {
	w := newWorld(t)
	var ids []string
	for range 2 {
		s := w.session()
		sent := s.tap()
		s.send("session-start")
		s.agentIs(beckon.Idle)
		var report struct {
			Agent struct{ Computer map[string]string }
		}
		s.must(json.NewDecoder(strings.NewReader(sent())).Decode(&report))
		if fields := slices.Sorted(maps.Keys(report.Agent.Computer)); !slices.Equal(fields, []string{"detail", "id", "os"}) {
			t.Fatalf("it sent %v", report.Agent.Computer)
		}
		ids = append(ids, report.Agent.Computer["id"])
		s.send("session-end")
		s.noneLeft()
		s.must(os.Remove(s.home + "/.beckon/computer"))
	}
	if ids[0] == ids[1] {
		t.Error("a fresh id is the same as the last, so it is made from the host")
	}
}
