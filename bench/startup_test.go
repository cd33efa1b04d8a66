package bench

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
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

	s := stacktest.Start(b)
	described := map[string]func(*httpapi.Router){plan.Ingest: ingest.Describe, plan.API: api.Describe}
	runs := []func() time.Duration{untilFirstPoll(build(b, "./testdata/empty-lambda"))}
	var programs []string
	for _, function := range plan.Functions {
		var variables []string
		for _, name := range function.Variables {
			variables = append(variables, name+"="+s.Env(function.Name).Getenv(name))
		}
		pkg := "../functions/" + function.Name + "/cmd"
		program := build(b, pkg)
		programs = append(programs, program)
		runs = append(runs, untilFirstPoll(program, variables...), untilFirstPoll(onlyLibrariesOf(b, pkg), routes(described[function.Name])))
	}

	times := medians(151, runs...)
	t := newTable(b, "A function's start-up", "function", "binary", "to the first poll", "× an empty function (budget 2)", "its libraries alone")
	for i, function := range plan.Functions {
		info, err := os.Stat(programs[i])
		must(b, err)
		whole, libraries := ratio(times[1+2*i], times[0]), ratio(times[2+2*i], times[0])
		t.row(function.Name, fmt.Sprintf("%.1f MB", float64(info.Size())/1e6), times[1+2*i],
			t.budgetWithFloor("%.2f", whole, 2, libraries-1), fmt.Sprintf("%.2f", libraries))
	}
}

// onlyLibrariesOf builds routes-lambda with every library that Beckon's code in the package imports.
func onlyLibrariesOf(b *testing.B, pkg string) string {
	imports, err := exec.Command("go", "list", "-deps", "-f", `{{if and .Module .Module.Main}}{{join .Imports "\n"}}{{end}}`, pkg).Output()
	must(b, err)
	source, err := os.ReadFile("testdata/routes-lambda/main.go")
	must(b, err)
	head := "package main\n"
	for library := range strings.FieldsSeq(string(imports)) {
		if !strings.HasPrefix(library, "github.com/beckon/beckon/") {
			head += fmt.Sprintf("import _ %q\n", library)
		}
	}
	file := filepath.Join(b.TempDir(), "main.go")
	must(b, os.WriteFile(file, []byte(strings.Replace(string(source), "package main\n", head, 1)), 0o600))
	return build(b, file)
}

// routes returns the variable that gives a function's routes, if it has any, to routes-lambda.
func routes(describe func(*httpapi.Router)) string {
	router, list := httpapi.NewRouter("", time.Now, nil), "ROUTES="
	if describe != nil {
		describe(router)
	}
	for _, path := range router.OpenAPI().Paths {
		for _, operation := range []*huma.Operation{path.Get, path.Post, path.Put, path.Patch, path.Delete} {
			if operation != nil {
				list += operation.Method + " " + operation.Path + "\n"
			}
		}
	}
	return list
}
