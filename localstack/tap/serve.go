package tap

import (
	"net/http"
	"net/http/httptest"
)

// RoundTripFunc is a function as an http.RoundTripper.
type RoundTripFunc func(*http.Request) (*http.Response, error)

// RoundTrip calls f.
func (f RoundTripFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// Serve answers a client's request with a handler of this process. What has no
// port can't be reached by other programs, and has the same address at every start.
func Serve(handler http.Handler, r *http.Request) *http.Response {
	received := r.Clone(r.Context())
	if received.Body == nil {
		received.Body = http.NoBody
	}
	defer received.Body.Close()
	recorder := httptest.NewRecorder()
	handler.ServeHTTP(recorder, received)
	response := recorder.Result()
	response.Request = r
	return response
}
