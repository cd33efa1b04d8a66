// Package tap sits between a function and AWS. It records each call, delays or
// fails it when a test says so, and hands it to whatever stands in for that service.
package tap

import (
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"time"
)

// Call is one attempt at an AWS operation. The SDK's retries are calls too.
type Call struct {
	Function string `json:"function"`
	// Service is the name that the call is signed for, such as dynamodb, states or execute-api.
	Service   string `json:"service"`
	Operation string `json:"operation"`
}

// Faults are what goes wrong with each call. The zero value is none.
type Faults struct {
	LatencyMS float64 `json:"latency_ms"`
	// FailRate is the share of calls, from 0 to 1, that get a 500 and have no effect.
	FailRate float64 `json:"fail_rate"`
	// DropPushes reports each post to a socket as sent, and loses it.
	DropPushes bool `json:"drop_pushes"`
}

// Tap holds the calls and faults of one stack.
type Tap struct {
	// Record keeps every call, which only a test has a use for.
	Record bool

	mu     sync.Mutex
	calls  []Call
	faults Faults
}

// SetFaults replaces the faults.
func (t *Tap) SetFaults(faults Faults) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.faults = faults
}

// Calls lists the calls in the order they began.
func (t *Tap) Calls() []Call {
	t.mu.Lock()
	defer t.mu.Unlock()
	return append([]Call{}, t.calls...)
}

// ClearCalls forgets the calls so far.
func (t *Tap) ClearCalls() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.calls = nil
}

func (t *Tap) begin(call Call) Faults {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.Record {
		t.calls = append(t.calls, call)
	}
	return t.faults
}

// Transport carries one function's calls: to the handler that services has for
// the call's service, or else through emulator.
func (t *Tap) Transport(function string, services map[string]http.Handler, emulator http.RoundTripper) http.RoundTripper {
	return RoundTripFunc(func(r *http.Request) (*http.Response, error) {
		call := identify(function, r)
		faults := t.begin(call)
		select {
		case <-time.After(time.Duration(faults.LatencyMS * float64(time.Millisecond))):
		case <-r.Context().Done():
			return nil, r.Context().Err()
		}
		switch {
		case call.Service == "":
			return Serve(Refusal(http.StatusForbidden, "MissingAuthenticationTokenException"), r), nil
		case rand.Float64() < faults.FailRate: //nolint:gosec // Chance, not a secret.
			return Serve(Refusal(http.StatusInternalServerError, "InternalFailure"), r), nil
		case faults.DropPushes && call.Operation == connectionOperations[http.MethodPost]:
			return Serve(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}), r), nil
		case services[call.Service] != nil:
			return Serve(services[call.Service], r), nil
		}
		return emulator.RoundTrip(r)
	})
}

var (
	signedService        = regexp.MustCompile(`/([^/]+)/aws4_request`)
	connectionOperations = map[string]string{
		http.MethodPost: "PostToConnection", http.MethodGet: "GetConnection", http.MethodDelete: "DeleteConnection",
	}
)

func identify(function string, r *http.Request) Call {
	call := Call{Function: function, Operation: r.Method}
	if match := signedService.FindStringSubmatch(r.Header.Get("Authorization")); match != nil {
		call.Service = match[1]
	}
	if _, operation, ok := strings.Cut(r.Header.Get("X-Amz-Target"), "."); ok {
		call.Operation = operation
	} else if strings.Contains(r.URL.Path, "/@connections/") {
		call.Operation = connectionOperations[r.Method]
	}
	return call
}

// Refuse writes an error in the form that the SDK reads for AWS's JSON services.
func Refuse(w http.ResponseWriter, status int, code string) {
	w.Header().Set("X-Amzn-Errortype", code)
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]string{"__type": code, "message": code})
}

// Refusal is Refuse as a handler.
func Refusal(status int, code string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { Refuse(w, status, code) }
}
