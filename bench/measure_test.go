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
	return t.budgetWithFloor(format, figure, limit, 0)
}

// budgetWithFloor is for work that no program could skip, whose cost was measured in the same run.
// The cell still says that it is over, but the benchmark fails only if it is over by more than that cost.
func (t *table) budgetWithFloor(format string, figure, limit, floor float64) string {
	if figure <= limit {
		return fmt.Sprintf(format, figure)
	}
	if figure > limit+max(0, floor) {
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

// timed returns a run of the command that next makes.
func timed(b *testing.B, next func() *exec.Cmd) func() time.Duration {
	return func() time.Duration {
		cmd := next()
		began := time.Now()
		must(b, cmd.Run())
		return time.Since(began)
	}
}

func ratio(a, b time.Duration) float64 { return a.Seconds() / b.Seconds() }

// build compiles a program as a release does.
func build(b *testing.B, pkg string) string {
	program := filepath.Join(b.TempDir(), "program")
	cmd := exec.Command("go", "build", "-tags", "lambda.norpc", "-ldflags", "-s -w", "-o", program, pkg)
	cmd.Stderr = os.Stderr
	must(b, cmd.Run())
	// As an install does. Linux maps a linker's own output in larger pages, which changes both time and memory.
	must(b, exec.Command("cp", program, program+"-copy").Run())
	return program + "-copy"
}

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
