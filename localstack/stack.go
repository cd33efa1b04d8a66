// Package localstack runs a whole Beckon in one process, with no AWS account: the
// deployed handlers, behind stand-ins for API Gateway, Step Functions and an OIDC
// issuer, with their data in an emulator. beckon-local and the tests both start it.
//
// It is built from infra/plan, as the deployed stack is, and no function can tell the two apart.
package localstack

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/infra/plan/iam"
	"github.com/beckon/beckon/localstack/clock"
	"github.com/beckon/beckon/localstack/emulator"
	"github.com/beckon/beckon/localstack/gateway"
	"github.com/beckon/beckon/localstack/issuer"
	"github.com/beckon/beckon/localstack/pushservice"
	"github.com/beckon/beckon/localstack/tap"
	"github.com/beckon/beckon/localstack/timers"
	"github.com/beckon/beckon/shared/deployment"
)

// Config says what to run, and where.
type Config struct {
	// Listener is closed with the stack.
	Listener net.Listener
	// PublicURL is the origin of a tunnel to the listener, if there is one.
	PublicURL string
	// AWSEndpoint is the emulator's address.
	AWSEndpoint string
	// DataDir holds what a restart needs besides the emulator's data.
	DataDir string
	// Owner is the address that may create workspaces.
	Owner string
	// Test lets anyone sign in as anyone, and serves the controls under /_local/.
	Test bool
	// Variables are laid over those that the stack gives its functions.
	Variables map[string]string
	// Outside has stand-ins for the services that functions call, by host name.
	Outside map[string]http.Handler
	// Chaos, if set, makes faults in the functions' AWS calls and clocks.
	Chaos *tap.Chaos
	Web   fs.FS
	Log   *slog.Logger
}

// Stack is a running Beckon.
type Stack struct {
	// URL is the app's origin.
	URL    string
	Clock  *clock.Clock
	Tap    *tap.Tap
	Issuer *issuer.Issuer

	config    Config
	saved     *saved
	variables map[string]string
	guard     iam.Guard
	pushes    pushservice.Service
	functions map[string]*function
	gateway   *gateway.Gateway
	timers    *timers.Timers
	server    *http.Server
	// stop ends the timers.
	stop context.CancelFunc
}

// Start returns once the stack serves requests.
func Start(ctx context.Context, config Config) (_ *Stack, err error) {
	s := &Stack{URL: config.PublicURL, config: config, Tap: &tap.Tap{Record: config.Test}}
	if s.URL == "" {
		s.URL = "http://" + config.Listener.Addr().String()
	}
	if s.saved, err = load(filepath.Join(config.DataDir, "stack.json")); err != nil {
		return nil, err
	}
	s.Clock = clock.New(s.saved.Ahead)
	if s.Issuer, err = issuer.New(s.URL, config.Test, s.Clock.Now); err != nil {
		return nil, err
	}
	s.gateway = gateway.New(s.Invoke, s.Clock)
	s.timers = &timers.Timers{Clock: s.Clock, Invoke: s.Invoke, Log: config.Log, Dir: filepath.Join(config.DataDir, "timers")}

	if err := s.provision(ctx); err != nil {
		return nil, err
	}
	if err := s.startFunctions(); err != nil {
		return nil, err
	}
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	s.stop = stop
	if err := s.timers.Start(running); err != nil {
		stop()
		return nil, err
	}
	s.server = &http.Server{Handler: s.routes(), ReadHeaderTimeout: time.Minute}
	go s.server.Serve(config.Listener) //nolint:errcheck // It returns when Close closes the listener.
	return s, nil
}

func (s *Stack) provision(ctx context.Context) error {
	stored, err := emulator.Provision(ctx, emulator.Config(s.config.AWSEndpoint), s.saved.Name)
	if err != nil {
		return err
	}
	s.variables = map[string]string{
		deployment.PublicURL:      s.URL,
		deployment.SocketURL:      "ws" + strings.TrimPrefix(s.URL, "http") + gateway.SocketPath,
		deployment.CallbackURL:    gateway.CallbackURL,
		deployment.DownloadsURL:   s.URL + "/_local/downloads",
		deployment.TimerARN:       timers.ARN,
		deployment.NotifyFunction: plan.Notify,
		deployment.EmailFrom:      "beckon@example.com",
		deployment.OIDCIssuer:     issuer.URL,
		deployment.OIDCClientID:   issuer.ClientID,
		deployment.Owners:         s.config.Owner,
	}
	if s.config.Test {
		s.variables[deployment.Owners] = "*"
	}
	maps.Copy(s.variables, stored)
	maps.Copy(s.variables, s.config.Variables)
	return nil
}

// ServeHTTP serves a request as the listener would.
func (s *Stack) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.server.Handler.ServeHTTP(w, r) }

// Advance moves the functions' clock for good, and returns when the timers that are then due have run.
func (s *Stack) Advance(d time.Duration) error {
	if err := s.saved.advance(d); err != nil {
		return err
	}
	s.Clock.Advance(d)
	return nil
}

// Close lets the requests under way finish, so that the emulator can be stopped next.
func (s *Stack) Close() error {
	s.Tap.SetFaults(tap.Faults{})
	// Shutdown also waits for connections that a browser opened in advance and never used.
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	err := s.server.Shutdown(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		err = s.server.Close()
	}
	s.gateway.Close()
	s.stop()
	for _, f := range s.functions {
		f.stop()
	}
	return err
}
