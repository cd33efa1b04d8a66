package timers_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sfn"
	"github.com/aws/aws-sdk-go-v2/service/sfn/types"

	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/localstack/clock"
	"github.com/beckon/beckon/localstack/emulator"
	"github.com/beckon/beckon/localstack/tap"
	"github.com/beckon/beckon/localstack/timers"
)

// rig is running timers whose function notes its events, and fails on those that say "fail".
type rig struct {
	*timers.Timers
	t    *testing.T
	stop context.CancelFunc

	mu     sync.Mutex
	events []string
}

func start(t *testing.T, dir string) *rig {
	ctx, stop := context.WithCancel(t.Context())
	r := &rig{t: t, stop: stop}
	r.Timers = &timers.Timers{Clock: clock.New(0), Dir: dir, Log: slog.New(slog.DiscardHandler), Invoke: r.invoke}
	if err := r.Start(ctx); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *rig) invoke(_ context.Context, _ string, event []byte) ([]byte, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.events = append(r.events, string(event))
	if strings.Contains(string(event), "fail") {
		return nil, errors.New("failed")
	}
	return nil, nil
}

func (r *rig) want(times int, text string) {
	r.t.Helper()
	r.mu.Lock()
	defer r.mu.Unlock()
	if got := strings.Count(strings.Join(r.events, "\n"), text); got != times {
		r.t.Errorf("%s ran %d times, want %d", text, got, times)
	}
}

// execute goes through the real SDK client.
func (r *rig) execute(name string, deadline time.Time) error {
	cfg := emulator.Config("http://states.invalid")
	cfg.HTTPClient = &http.Client{Transport: new(tap.Tap).Transport(plan.Ingest, map[string]http.Handler{"states": r.Timers}, nil)}
	_, err := sfn.NewFromConfig(cfg).StartExecution(r.t.Context(), &sfn.StartExecutionInput{
		StateMachineArn: aws.String(timers.ARN), Name: &name,
		Input: aws.String(fmt.Sprintf(`{"request":%q,"at":%q}`, name, deadline.Format(time.RFC3339))),
	})
	return err
}

func (r *rig) mustExecute(name string, deadline time.Time) {
	r.t.Helper()
	if err := r.execute(name, deadline); err != nil {
		r.t.Fatal(err)
	}
}

func TestATimerFiresOnceAtItsDeadlineHoweverTheClockGetsThere(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t, t.TempDir())
		r.mustExecute("first", time.Now().Add(time.Hour))
		r.mustExecute("second", time.Now().Add(2*time.Hour))

		r.Clock.Advance(time.Hour - time.Second)
		r.want(0, "first")
		r.want(1, "sweep")
		r.Clock.Advance(time.Second)
		r.want(1, "first")
		r.want(0, "second")

		time.Sleep(time.Hour + time.Second)
		r.want(1, "first")
		r.want(1, "second")
		r.want(61, "sweep")
	})
}

func TestStartingAnExecutionAgainIsHarmlessOnlyWhileItRunsWithTheSameInput(t *testing.T) {
	r, deadline := start(t, t.TempDir()), time.Now().Add(time.Hour)
	r.mustExecute("same", deadline)
	r.mustExecute("same", deadline)
	otherInput := r.execute("same", deadline.Add(time.Minute))
	r.Clock.Advance(2 * time.Hour)
	for _, err := range []error{otherInput, r.execute("same", deadline)} {
		if _, ok := errors.AsType[*types.ExecutionAlreadyExists](err); !ok {
			t.Errorf("got %v, want ExecutionAlreadyExists", err)
		}
	}
	r.want(1, "same")

	if _, ok := errors.AsType[*types.InvalidName](r.execute("a/b", deadline)); !ok {
		t.Error("a name with a slash was not refused as invalid")
	}
}

func TestAFailingStepIsRetriedAsThePlanSays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t, t.TempDir())
		r.mustExecute("fail", time.Now())
		time.Sleep(time.Hour)
		r.want(1+plan.StepRetries, "fail")
	})
}

func TestARestartResumesRunningTimersOnly(t *testing.T) {
	before := start(t, t.TempDir())
	before.mustExecute("done", time.Now())
	before.mustExecute("running", time.Now().Add(time.Hour))
	before.Clock.Advance(0)
	before.stop()

	after := start(t, before.Dir)
	after.Clock.Advance(time.Hour)
	after.want(0, "done")
	after.want(1, "running")
}
