package tap

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"
)

const (
	longestSlow = 40 * time.Millisecond
	longestLate = 500 * time.Millisecond
)

var (
	// ErrDied is how an invocation ends that Chaos killed.
	ErrDied      = errors.New("the function died")
	errReplyLost = errors.New("connection reset by peer")
)

type killKey struct{}

// Mortal returns a context for one invocation, which ends with the cause ErrDied if Chaos kills it.
func Mortal(ctx context.Context) context.Context {
	ctx, kill := context.WithCancelCause(ctx)
	return context.WithValue(ctx, killKey{}, kill)
}

// kills ends the invocation that makes this call, if the fault strikes.
func (c *Chaos) kills(r *http.Request, fault Fault) bool {
	kill, mortal := r.Context().Value(killKey{}).(context.CancelCauseFunc)
	if !mortal || !c.Strikes(fault) {
		return false
	}
	kill(ErrDied)
	return true
}

// Transport makes faults in the AWS calls on their way to next.
func (c *Chaos) Transport(next http.RoundTripper) http.RoundTripper {
	return RoundTripFunc(func(r *http.Request) (_ *http.Response, err error) {
		a := attempt{Chaos: c, Call: identify("", r), request: r, next: next}
		if r.Body != nil {
			defer r.Body.Close()
			if a.body, err = io.ReadAll(r.Body); err != nil {
				return nil, err
			}
		}
		if c.Strikes(Slow) {
			time.Sleep(below(c, longestSlow))
		}
		if c.kills(r, DiedBefore) || r.Context().Err() != nil {
			return nil, context.Cause(r.Context())
		}
		response, err := a.make()
		if err == nil && c.kills(r, DiedAfter) {
			discard(response, nil)
			return nil, ErrDied
		}
		return response, err
	})
}

// attempt is one try at one call.
type attempt struct {
	*Chaos
	Call
	request *http.Request
	body    []byte
	next    http.RoundTripper
}

func (a attempt) make() (*http.Response, error) {
	tries := a.request.Header.Get("Amz-Sdk-Request")
	retry := tries != "" && !strings.Contains(tries, "attempt=1;")
	switch {
	case a.Strikes(Failed), retry && a.Strikes(RetryFailed):
		return Serve(Refusal(http.StatusInternalServerError, "InternalServerError"), a.request), nil
	case a.Operation == connectionOperations[http.MethodPost]:
		return a.push()
	case a.Service == "dynamodb":
		return a.dynamoDB()
	}
	return a.write(func() {})
}

// send is not called off with its caller: a call that has left takes effect all the same. It is over when its caller
// returns, though, so that no write lands after the function's reply.
func (a attempt) send() (*http.Response, error) {
	r := a.request.Clone(context.WithoutCancel(a.request.Context()))
	r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(a.body)), int64(len(a.body))
	return a.next.RoundTrip(r)
}

// write may lose the reply to a call that succeeded, and then calls lost.
func (a attempt) write(lost func()) (*http.Response, error) {
	response, err := a.send()
	if err != nil || response.StatusCode >= http.StatusMultipleChoices || !a.Strikes(ReplyLost) {
		return response, err
	}
	discard(response, nil)
	lost()
	return nil, errReplyLost
}

func (a attempt) push() (*http.Response, error) {
	sendLater := func() { a.Later(longestLate, func() { discard(a.send()) }) } //nolint:bodyclose // discard closes it.
	switch {
	case a.Strikes(PushDropped):
	case a.Strikes(PushLate):
		sendLater()
	case a.Strikes(PushRepeated):
		sendLater()
		return a.send()
	default:
		return a.send()
	}
	return Serve(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}), a.request), nil
}

func discard(response *http.Response, err error) {
	if err == nil {
		_, _ = io.Copy(io.Discard, response.Body) // So that its connection is used again.
		_ = response.Body.Close()
	}
}
