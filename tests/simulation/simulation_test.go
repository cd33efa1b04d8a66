package simulation

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/beckon/beckon/localstack/tap"
)

var (
	seed       = flag.Uint64("seed", 1, "the first world's seed; each next world's is one more")
	operations = flag.Int("operations", 1500, "the fewest calls to the API to make while there are faults")
	sideBySide = flag.Int("worlds", 3, "how many worlds run at once, since each spends much of its time waiting")
)

const (
	// worldOperations keeps a world's tables and history small.
	worldOperations = 1000
	// spareWorlds may be added to a run that hasn't yet seen what it is looking for.
	spareWorlds = 30
	// longRun is enough operations to reach the rare outcomes too.
	longRun = 100_000
)

var odds = tap.Odds{
	tap.Slow: 0.08, tap.Failed: 0.015, tap.Throttled: 0.005, tap.RetryFailed: 0.35, tap.ReplyLost: 0.06,
	tap.TransactionConflict: 0.08, tap.WriteConflict: 0.2, tap.InProgress: 0.4, tap.TornRead: 0.08,
	tap.PushDropped: 0.08, tap.PushRepeated: 0.1, tap.PushLate: 0.1,
	tap.DiedBefore: 0.005, tap.DiedAfter: 0.005, tap.Skewed: 0.02,
	callLost: 0.01, answerLost: 0.03, callLate: 0.02, collectionHeld: 0.6, socketCut: 0.1, clockJumped: 0.5, hookKilled: 0.4,
}

var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "beckon-simulation")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "beckon")
	if out, err := exec.Command("go", "build", "-o", binary, "../../clients/cli/beckon").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v: %s", err, out))
	}
	debug.SetGCPercent(400) // The heap is small, and collecting it was an eighth of the work.
	m.Run()
}

func TestTheRulesHoldWhateverFails(t *testing.T) {
	total, size := tally{}, min(worldOperations, (*operations+*sideBySide-1) / *sideBySide)
	planned := (*operations + size - 1) / size
	var mu sync.Mutex
	begun := 0
	next := func() (n int, more bool) {
		mu.Lock()
		defer mu.Unlock()
		if t.Failed() || begun >= planned+spareWorlds || (begun >= planned && len(total.missing()) == 0) {
			return 0, false
		}
		begun++
		return begun - 1, true
	}
	var group sync.WaitGroup
	for range *sideBySide {
		group.Go(func() {
			for n, more := next(); more; n, more = next() {
				t.Run(fmt.Sprint("seed=", *seed+uint64(n)), func(t *testing.T) {
					w := newWorld(t, *seed+uint64(n))
					w.suffer(odds, size)
					w.settle()
					h := w.history()
					for _, broken := range h.check() {
						t.Error(broken)
					}
					mu.Lock()
					defer mu.Unlock()
					total.add(h.tally())
				})
			}
		})
	}
	group.Wait()
	t.Logf("%d worlds from seed %d:\n%s", begun, *seed, total)
	if missing := total.missing(); len(missing) > 0 && !t.Failed() {
		t.Errorf("the run proves too little, since these never happened: %s", strings.Join(missing, "; "))
	}
}

func TestARemovedConditionIsCaught(t *testing.T) {
	var broken []string
	caught := func(rule string) bool {
		return slices.ContainsFunc(broken, func(text string) bool { return strings.HasPrefix(text, rule) })
	}
	for n := range uint64(spareWorlds) {
		t.Run(fmt.Sprint("seed=", *seed+n), func(t *testing.T) {
			w := newWorld(t, *seed+n)
			w.suffer(tap.Odds{tap.Slow: 0.3, tap.Unconditional: 1}, 150)
			broken = append(broken, w.history().check()...)
		})
		if caught(oneWinner) && caught(linearizable) {
			t.Logf("%d objections, such as:\n%s", len(broken), broken[0])
			return
		}
	}
	t.Fatalf("with no conditions on writes, the checks found only %q", broken)
}

// tally counts faults and outcomes by name.
type tally map[string]int

func (t tally) add(more tally) {
	for name, n := range more {
		t[name] += n
	}
}

func (t tally) missing() []string {
	wanted := slices.Clone(commonOutcomes)
	if *operations >= longRun {
		wanted = append(wanted, rareOutcomes...)
	}
	for fault := range odds {
		wanted = append(wanted, "fault: "+string(fault))
	}
	return slices.DeleteFunc(wanted, func(name string) bool { return t[name] > 0 })
}

func (t tally) String() string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(t)) {
		fmt.Fprintf(&text, "%8d  %s\n", t[name], name)
	}
	return text.String()
}
