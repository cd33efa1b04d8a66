// Package emulatortest gives tests one MiniStack for the whole test binary.
// Each test has tables of its own in it, so tests start quickly and run in parallel.
package emulatortest

import (
	"crypto/rand"
	"log/slog"
	"net/http"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/beckon/beckon/localstack/emulator"
	"github.com/beckon/beckon/shared/deployment"
)

// Nothing stops it: it ends with the test binary.
var shared = sync.OnceValues(func() (*emulator.MiniStack, error) { return emulator.Start("", os.Stderr) })

// URL is the address of the shared emulator.
func URL(t testing.TB) string {
	t.Helper()
	ministack, err := shared()
	if err != nil {
		t.Fatal(err)
	}
	return ministack.URL
}

// Env has fresh tables and a secret, and nothing else of a stack.
func Env(t testing.TB) deployment.Env {
	t.Helper()
	cfg := emulator.Config(URL(t))
	variables, err := emulator.Provision(t.Context(), cfg, "test-"+rand.Text())
	if err != nil {
		t.Fatal(err)
	}
	return deployment.Env{
		AWS:    cfg,
		Getenv: func(name string) string { return variables[name] },
		HTTP:   http.DefaultClient,
		Now:    time.Now,
		Log:    slog.New(slog.NewTextHandler(t.Output(), nil)),
	}
}
