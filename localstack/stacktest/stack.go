// Package stacktest starts a whole Beckon for a test, in one line and a few milliseconds:
//
//	s := stacktest.Start(t)
//	ada := s.SignIn("ada@example.com")
//	id := ada.Post("/v1/workspaces", map[string]any{"name": "Acme"}).Want(201).String("id")
//
// The handlers, the gateway and the emulator are the ones that beckon-local runs.
// Each stack has its own tables and clock, so tests can run in parallel.
package stacktest

import (
	"encoding/json"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"github.com/beckon/beckon/localstack"
	"github.com/beckon/beckon/localstack/emulator/emulatortest"
	"github.com/beckon/beckon/localstack/tap"
	"github.com/beckon/beckon/shared/deployment"
)

// patience is how long a test waits for something that should happen, on a busy machine.
const patience = 45 * time.Second

type (
	// Faults are what goes wrong with each AWS call.
	Faults = tap.Faults
	// Call is one AWS call.
	Call = tap.Call
	// Option changes the stack that Start runs.
	Option func(*localstack.Config)
)

// WithVariable sets one of the functions' environment variables.
func WithVariable(name, value string) Option {
	return func(c *localstack.Config) { c.Variables[name] = value }
}

// WithOutside has a handler stand in for the service at this host.
func WithOutside(host string, standIn http.Handler) Option {
	return func(c *localstack.Config) { c.Outside[host] = standIn }
}

// WithWeb serves these files as the app.
func WithWeb(files fs.FS) Option {
	return func(c *localstack.Config) { c.Web = files }
}

// WithChaos has faults made at random.
func WithChaos(chaos *tap.Chaos) Option {
	return func(c *localstack.Config) { c.Chaos = chaos }
}

// Stack is a running Beckon that ends with its test.
type Stack struct {
	URL string

	t       testing.TB
	stack   *localstack.Stack
	logPath string
}

// Start runs a stack. If the test fails, the functions' log is printed.
func Start(t testing.TB, options ...Option) *Stack {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	dir := t.TempDir()
	log, err := os.Create(filepath.Join(dir, "functions.log"))
	must(t, err)
	config := localstack.Config{
		Listener: listener, AWSEndpoint: emulatortest.URL(t), DataDir: dir, Test: true,
		Variables: map[string]string{}, Outside: map[string]http.Handler{}, Web: fstest.MapFS{},
		Log: slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug})),
	}
	for _, option := range options {
		option(&config)
	}
	stack, err := localstack.Start(t.Context(), config)
	must(t, err)

	s := &Stack{URL: stack.URL, t: t, stack: stack, logPath: log.Name()}
	t.Cleanup(func() {
		must(t, stack.Close())
		must(t, log.Close())
		if text := s.Log(); t.Failed() && text != "" {
			t.Logf("the end of the functions' log:\n%s", text[max(0, len(text)-4000):])
		}
	})
	return s
}

// For returns the same stack for a subtest, which its clients then fail.
func (s *Stack) For(t testing.TB) *Stack {
	sub := *s
	sub.t = t
	return &sub
}

// ServeHTTP serves a request with no connection, for a test that stands between clients and the stack.
func (s *Stack) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.stack.ServeHTTP(w, r) }

// Now is the time on the functions' clock.
func (s *Stack) Now() time.Time { return s.stack.Clock.Now() }

// Advance moves the functions' clock, and returns when the timers and the sweep that are then due have run.
func (s *Stack) Advance(d time.Duration) {
	s.t.Helper()
	must(s.t, s.stack.Advance(d))
}

// SetFaults replaces the faults. The zero value is none.
func (s *Stack) SetFaults(faults Faults) { s.stack.Tap.SetFaults(faults) }

// Calls lists the AWS calls since the start, or since ClearCalls.
func (s *Stack) Calls() []Call { return s.stack.Tap.Calls() }

// ClearCalls forgets the calls so far.
func (s *Stack) ClearCalls() { s.stack.Tap.ClearCalls() }

// Env is the environment of a function, such as plan.API.
func (s *Stack) Env(function string) deployment.Env { return s.stack.Env(function) }

// Invoke runs a function on one event, given as for Client.Do, and returns its response.
func (s *Stack) Invoke(function string, event any) []byte {
	s.t.Helper()
	output, err := s.stack.Invoke(s.t.Context(), function, encode(s.t, event))
	must(s.t, err)
	return output
}

// Log is all that the functions have logged.
func (s *Stack) Log() string {
	s.t.Helper()
	text, err := os.ReadFile(s.logPath)
	must(s.t, err)
	return string(text)
}

// Eventually waits for a condition, and fails the test if it never holds.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for pause := time.Millisecond; !holds(); pause = min(2*pause, 100*time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting: %s", what)
		}
		time.Sleep(pause)
	}
}

func encode(t testing.TB, body any) []byte {
	t.Helper()
	if raw, ok := body.([]byte); ok || body == nil {
		return raw
	}
	data, err := json.Marshal(body)
	must(t, err)
	return data
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
