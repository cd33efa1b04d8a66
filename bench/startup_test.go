package bench

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/localstack/emulator"
	"github.com/beckon/beckon/localstack/emulator/emulatortest"
	"github.com/beckon/beckon/localstack/stacktest"
)

// These functions' libraries take all of the budget, or more, before main runs.
var failsPast = map[string]float64{plan.Ingest: 2.5, plan.API: 3.2}

func BenchmarkFunctionStartUp(b *testing.B) {
	polled := make(chan time.Time, 1)
	runtimeAPI := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		polled <- time.Now()
		<-r.Context().Done()
	}))
	defer runtimeAPI.Close()

	untilFirstPoll := func(program string, variables ...string) func() time.Duration {
		variables = append(variables,
			"AWS_LAMBDA_RUNTIME_API="+runtimeAPI.Listener.Addr().String(), "AWS_ENDPOINT_URL="+emulatortest.URL(b),
			"AWS_REGION="+emulator.Region, "AWS_ACCESS_KEY_ID=test", "AWS_SECRET_ACCESS_KEY=test", "AWS_EC2_METADATA_DISABLED=true")
		return func() time.Duration {
			cmd := exec.Command(program)
			cmd.Env, cmd.Stderr = variables, os.Stderr
			began := time.Now()
			must(b, cmd.Start())
			defer cmd.Wait()         //nolint:errcheck // It is killed.
			defer cmd.Process.Kill() //nolint:errcheck // It may have failed by itself.
			select {
			case at := <-polled:
				return at.Sub(began)
			case <-time.After(time.Minute):
				b.Fatal("a function never asked for an event")
				return 0
			}
		}
	}

	s := stacktest.Start(b)
	programs := []string{build(b, "./testdata/empty-lambda")}
	runs := []func() time.Duration{untilFirstPoll(programs[0])}
	for _, function := range plan.Functions {
		var variables []string
		for _, name := range function.Variables {
			variables = append(variables, name+"="+s.Env(function.Name).Getenv(name))
		}
		program := build(b, "../functions/"+function.Name+"/cmd")
		programs, runs = append(programs, program), append(runs, untilFirstPoll(program, variables...))
	}
	size := func(program string) string {
		info, err := os.Stat(program)
		must(b, err)
		return fmt.Sprintf("%.1f MB", float64(info.Size())/1e6)
	}

	times := medians(101, runs...)
	t := newTable(b, "A function's start-up", "function", "binary", "to the first poll", "× an empty function (budget 2)")
	t.row("an empty Go function", size(programs[0]), times[0], "1.00")
	for i, function := range plan.Functions {
		t.row(function.Name, size(programs[i+1]), times[i+1], t.budgetWithFloor("%.2f", ratio(times[i+1], times[0]), 2, failsPast[function.Name]))
	}
}
