package bench

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// table prints rows as Markdown when its benchmark ends.
type table struct {
	b    *testing.B
	text strings.Builder
}

func newTable(b *testing.B, title string, columns ...any) *table {
	t := &table{b: b}
	fmt.Fprintf(&t.text, "\n### %s\n\n", title)
	t.row(columns...)
	t.text.WriteString(strings.Repeat("| --- ", len(columns)) + "|\n")
	b.Cleanup(func() { fmt.Println(t.text.String()) })
	return t
}

func (t *table) row(cells ...any) {
	for _, cell := range cells {
		if d, ok := cell.(time.Duration); ok {
			cell = fmt.Sprintf("%.1f ms", d.Seconds()*1000)
		}
		fmt.Fprintf(&t.text, "| %v ", cell)
	}
	t.text.WriteString("|\n")
}

// budget is a cell that shows a figure, and fails the benchmark if that is over its limit.
func (t *table) budget(format string, figure, limit float64) string {
	return t.budgetWithFloor(format, figure, limit, limit)
}

// budgetWithFloor is for a budget that docs/performance.md shows to be out of reach.
// The cell still says that it is over, but the benchmark fails only past failAt.
func (t *table) budgetWithFloor(format string, figure, limit, failAt float64) string {
	if figure <= limit {
		return fmt.Sprintf(format, figure)
	}
	if figure > failAt {
		t.b.Fail()
	}
	return fmt.Sprintf("**"+format+", over**", figure)
}

// medians times each of runs in turn, round after round, so that all meet the same load.
func medians(rounds int, runs ...func() time.Duration) []time.Duration {
	samples := make([][]time.Duration, len(runs))
	order := rand.New(rand.NewPCG(1, 1))
	for range rounds {
		// Whatever follows a heavy program meets cold caches, so the order changes.
		for _, turn := range order.Perm(len(runs)) {
			samples[turn] = append(samples[turn], runs[turn]())
		}
	}
	middles := make([]time.Duration, len(runs))
	for i, taken := range samples {
		slices.Sort(taken)
		middles[i] = taken[rounds/2]
	}
	return middles
}

func ratio(a, b time.Duration) float64 { return a.Seconds() / b.Seconds() }

// build compiles a program as a release does.
func build(b *testing.B, pkg string) string {
	program := filepath.Join(b.TempDir(), "program")
	cmd := exec.Command("go", "build", "-tags", "lambda.norpc", "-ldflags", "-s -w", "-o", program, pkg)
	cmd.Stderr = os.Stderr
	must(b, cmd.Run())
	return program
}

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
