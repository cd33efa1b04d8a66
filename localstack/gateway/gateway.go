// Package gateway stands in for API Gateway. It turns HTTP and WebSocket traffic
// into the events that the deployed functions get, by the plan's routes, and
// serves @connections. It keeps AWS's limits, so what passes here passes there.
package gateway

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/beckon/beckon/localstack/clock"
)

// API Gateway's and Lambda's quotas.
const (
	maxHead     = 10240
	maxPayload  = 6 << 20
	maxFrame    = 32 << 10
	maxMessage  = 128 << 10
	maxLifetime = 2 * time.Hour

	defaultIntegrationTimeout = 30 * time.Second
	defaultIdleTimeout        = 10 * time.Minute
)

// Gateway is both APIs of one stack.
type Gateway struct {
	// The time-outs run on the machine's clock, as the clients that must beat them do.
	IntegrationTimeout, IdleTimeout time.Duration

	invoke Invoker
	clock  *clock.Clock

	mu          sync.Mutex
	connections map[string]*connection
	sockets     sync.WaitGroup
	closing     context.Context
	close       context.CancelFunc
}

// Invoker runs a function on one event.
type Invoker func(ctx context.Context, function string, payload []byte) ([]byte, error)

// New returns a gateway with AWS's time-outs.
func New(invoke Invoker, clock *clock.Clock) *Gateway {
	g := &Gateway{
		IntegrationTimeout: defaultIntegrationTimeout, IdleTimeout: defaultIdleTimeout,
		invoke: invoke, clock: clock, connections: map[string]*connection{},
	}
	g.closing, g.close = context.WithCancel(context.Background())
	return g
}

// Close drops every socket and waits for its $disconnect. Stop the HTTP server first.
func (g *Gateway) Close() {
	g.close()
	g.sockets.Wait()
}

// refusal is a response of the gateway's own.
type refusal struct {
	status  int
	message string
}

var (
	errNotFound     = &refusal{http.StatusNotFound, "Not Found"}
	errForbidden    = &refusal{http.StatusForbidden, "Forbidden"}
	errTooLarge     = &refusal{http.StatusRequestEntityTooLarge, "Request Entity Too Large"}
	errHeadTooLarge = &refusal{http.StatusRequestHeaderFieldsTooLarge, "Request Header Fields Too Large"}
	errFunction     = &refusal{http.StatusInternalServerError, "Internal Server Error"}
	errTimeout      = &refusal{http.StatusServiceUnavailable, "Service Unavailable"}
)

func (r *refusal) write(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(r.status)
	fmt.Fprintf(w, `{"message":%q}`, r.message)
}

// call invokes a function and decodes its response. As on AWS, the function
// runs to its end whether or not the client, or the gateway, still waits.
func (g *Gateway) call(function string, event, response any) *refusal {
	payload, err := json.Marshal(event)
	if err != nil {
		return errFunction
	}
	if len(payload) > maxPayload {
		return errTooLarge
	}
	var output []byte
	done := make(chan error, 1)
	go func() {
		var err error
		output, err = g.invoke(context.Background(), function, payload)
		done <- err
	}()
	select {
	case <-time.After(g.IntegrationTimeout):
		return errTimeout
	case err := <-done:
		if err != nil || len(output) > maxPayload || json.Unmarshal(output, response) != nil {
			return errFunction
		}
		return nil
	}
}

// newID is shaped like AWS's request and connection ids, whose final = must survive a URL.
func newID() string {
	id := make([]byte, 11)
	rand.Read(id)
	return base64.URLEncoding.EncodeToString(id)
}

func sourceIP(r *http.Request) string {
	host, _, _ := net.SplitHostPort(r.RemoteAddr)
	return host
}
