// Package timers stands in for Step Functions and EventBridge. It runs the plan's
// timer steps and schedules on the stack's clock, which an emulator's would not follow.
package timers

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/localstack/clock"
)

// Timers runs executions and schedules until the context given to Start ends.
type Timers struct {
	Clock  *clock.Clock
	Invoke func(ctx context.Context, function string, payload []byte) ([]byte, error)
	Log    *slog.Logger
	// Dir holds the input of each running execution, so that a restart resumes it.
	Dir string

	ctx        context.Context
	mu         sync.Mutex
	executions map[string]*execution
}

type execution struct {
	name, input string
	closed      bool
}

// Start begins the plan's schedules and resumes the executions in Dir.
func (t *Timers) Start(ctx context.Context) error {
	t.ctx, t.executions = ctx, map[string]*execution{}
	if err := os.MkdirAll(t.Dir, 0o700); err != nil {
		return err
	}
	saved, err := os.ReadDir(t.Dir)
	if err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, file := range saved {
		input, err := os.ReadFile(filepath.Join(t.Dir, file.Name()))
		if err != nil {
			return err
		}
		t.begin(file.Name(), string(input))
	}
	for _, schedule := range plan.Schedules {
		t.repeat(schedule)
	}
	return nil
}

func (t *Timers) at(when time.Time, f func()) {
	t.Clock.At(when, func() {
		if t.ctx.Err() == nil {
			f()
		}
	})
}

// repeat runs a schedule once however many of its periods the clock jumps over.
func (t *Timers) repeat(schedule plan.Schedule) {
	t.at(t.Clock.Now().Add(schedule.Every), func() {
		t.repeat(schedule)
		_, _ = t.Invoke(t.ctx, schedule.Function, []byte(schedule.Payload)) // Invoke logs it; the next period is the retry.
	})
}

// begin needs t.mu.
func (t *Timers) begin(name, input string) {
	e := &execution{name: name, input: input}
	t.executions[name] = e
	t.at(t.Clock.Now(), func() { t.wait(e, plan.Timer) })
}

func (t *Timers) wait(e *execution, steps []plan.Step) {
	if len(steps) == 0 {
		t.finish(e, nil)
		return
	}
	var fields map[string]json.RawMessage
	var until time.Time
	if json.Unmarshal([]byte(e.input), &fields) != nil || json.Unmarshal(fields[steps[0].Until], &until) != nil {
		t.finish(e, fmt.Errorf("the input has no RFC 3339 time in %q", steps[0].Until))
		return
	}
	t.at(until, func() { t.try(e, steps, 0) })
}

func (t *Timers) try(e *execution, steps []plan.Step, retries int) {
	_, err := t.Invoke(t.ctx, steps[0].Function, []byte(e.input))
	switch {
	case err == nil:
		t.wait(e, steps[1:])
	case retries < plan.StepRetries:
		t.at(t.Clock.Now().Add(plan.StepRetryPause<<retries), func() { t.try(e, steps, retries+1) })
	default:
		t.finish(e, err)
	}
}

func (t *Timers) finish(e *execution, err error) {
	if err != nil {
		t.Log.Error("a timer failed", "execution", e.name, "error", err)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	e.closed = true
	_ = os.Remove(filepath.Join(t.Dir, e.name)) // One left behind runs again, which a step must bear anyway.
}
