package simulation

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/localstack/tap"
)

// The faults between a client and the server.
const (
	callLost   tap.Fault = "client's call lost"
	answerLost tap.Fault = "client's reply lost"
	// callLate is a call that its client has given up on, and that arrives after all.
	callLate tap.Fault = "client's call late"
	// collectionHeld keeps an agent from an answer that waits for it, for as long as it takes a gate to shut and open.
	collectionHeld tap.Fault = "collection held up"
)

var errCut = errors.New("the connection was cut")

// moment orders what happens in a world. No two are the same.
type moment = int64

// span is when something happened, for all that can be told from outside.
type span struct{ began, ended moment }

// call is one that reached the server, with the server's reply whether or not the client got that.
type call struct {
	span
	// by is nil for an agent.
	by           *person
	method, path string
	sent, reply  []byte
	status       int
}

// wire carries every client's calls to the stack, loses or delays some, and records those that are not reads.
type wire struct {
	stack *stacktest.Stack
	chaos *tap.Chaos
	// holdUp returns when an agent's call may go on.
	holdUp func(context.Context)

	moments, calls, underWay atomic.Int64

	mu     sync.Mutex
	record []call
}

func (w *wire) now() moment { return w.moments.Add(1) }

func (w *wire) recorded() []call {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.record)
}

// happened reports whether a call that has been recorded is like this.
func (w *wire) happened(like func(call) bool) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.ContainsFunc(w.record, like)
}

func (w *wire) isAnswered(requestPath string) bool {
	answerPath := "/" + path.Base(requestPath) + "/answer"
	return w.happened(func(c call) bool { return succeeded(c.status) && strings.HasSuffix(c.path, answerPath) })
}

// ServeHTTP is the way in for agents, whose clients make connections of their own.
func (w *wire) ServeHTTP(rw http.ResponseWriter, r *http.Request) {
	response, err := w.carry(nil, r)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	defer response.Body.Close()
	rw.WriteHeader(response.StatusCode)
	_, _ = io.Copy(rw, response.Body)
}

func (w *wire) carry(by *person, r *http.Request) (*http.Response, error) {
	body, err := io.ReadAll(r.Body)
	if err != nil || w.chaos.Strikes(callLost) {
		return nil, errCut
	}
	if strings.HasSuffix(r.URL.Path, "/collect") && w.isAnswered(strings.TrimSuffix(r.URL.Path, "/collect")) && w.chaos.Strikes(collectionHeld) {
		w.holdUp(r.Context())
	}
	r = r.Clone(context.WithoutCancel(r.Context()))
	// A gate's record says that it was open from a moment on, which a late call to shut it would make untrue.
	if r.Method != http.MethodPatch && w.chaos.Strikes(callLate) {
		w.chaos.Later(time.Second, func() { _ = w.deliver(by, r, body).Body.Close() })
		return nil, errCut
	}
	response := w.deliver(by, r, body)
	if w.chaos.Strikes(answerLost) {
		return nil, errors.Join(errCut, response.Body.Close())
	}
	return response, nil
}

func (w *wire) deliver(by *person, r *http.Request, body []byte) *http.Response {
	w.underWay.Add(1)
	defer w.underWay.Add(-1)
	r.Host, r.Body = strings.TrimPrefix(w.stack.URL, "http://"), io.NopCloser(bytes.NewReader(body))
	began := w.now()
	response := tap.Serve(w.stack, r)
	when := span{began, w.now()}
	w.calls.Add(1)
	if r.Method != http.MethodGet {
		reply, _ := io.ReadAll(response.Body)
		response.Body = io.NopCloser(bytes.NewReader(reply))
		w.mu.Lock()
		defer w.mu.Unlock()
		w.record = append(w.record, call{when, by, r.Method, r.URL.Path, body, reply, response.StatusCode})
	}
	return response
}
