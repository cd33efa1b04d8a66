package bench

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/beckon/beckon/functions/api"
	"github.com/beckon/beckon/functions/ingest"
	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/localstack/emulator"
	"github.com/beckon/beckon/localstack/emulator/emulatortest"
	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/httpapi"
)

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

	type row struct {
		name, program string
		// floor is the row that has what this one can't do without.
		floor int
	}
	var rows []row
	var runs []func() time.Duration
	add := func(r row, variables ...string) int {
		rows, runs = append(rows, r), append(runs, untilFirstPoll(r.program, variables...))
		return len(rows) - 1
	}
	add(row{name: "an empty Go function", program: build(b, "./testdata/empty-lambda")})
	bare := build(b, "./testdata/huma-lambda")
	floors := map[string]int{
		plan.Ingest: add(row{name: "one with only huma and `ingest`'s routes", program: bare}, routes(ingest.Describe)),
		plan.API:    add(row{name: "one with only huma and `api`'s routes", program: bare}, routes(api.Describe)),
	}
	s := stacktest.Start(b)
	for _, function := range plan.Functions {
		var variables []string
		for _, name := range function.Variables {
			variables = append(variables, name+"="+s.Env(function.Name).Getenv(name))
		}
		add(row{function.Name, build(b, "../functions/"+function.Name+"/cmd"), floors[function.Name]}, variables...)
	}

	times := medians(201, runs...)
	t := newTable(b, "A function's start-up", "function", "binary", "to the first poll", "× an empty function (budget 2)")
	for i, r := range rows {
		info, err := os.Stat(r.program)
		must(b, err)
		t.row(r.name, fmt.Sprintf("%.1f MB", float64(info.Size())/1e6), times[i],
			t.budgetWithFloor("%.2f", ratio(times[i], times[0]), 2, ratio(times[r.floor]-times[0], times[0])))
	}
}

// routes returns the variable that gives a function's routes to huma-lambda.
func routes(describe func(*httpapi.Router)) string {
	router, list := httpapi.NewRouter("", time.Now, nil), "ROUTES="
	describe(router)
	for _, path := range router.OpenAPI().Paths {
		for _, operation := range []*huma.Operation{path.Get, path.Post, path.Put, path.Patch, path.Delete} {
			if operation != nil {
				list += operation.Method + " " + operation.Path + "\n"
			}
		}
	}
	return list
}
