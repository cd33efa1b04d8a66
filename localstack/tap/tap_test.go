package tap_test

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/beckon/beckon/localstack/tap"
)

func TestFaultsApplyToEveryServiceAndCallsAreStillListed(t *testing.T) {
	calls := []tap.Call{
		{Function: "ingest", Service: "dynamodb", Operation: "Query"},
		{Function: "ingest", Service: "states", Operation: "StartExecution"},
		{Function: "ingest", Service: "execute-api", Operation: "PostToConnection"},
	}
	for _, c := range []struct {
		faults          tap.Faults
		status, arrived int
		took            time.Duration
	}{
		{tap.Faults{}, http.StatusOK, 3, 0},
		{tap.Faults{LatencyMS: 100}, http.StatusOK, 3, 300 * time.Millisecond},
		{tap.Faults{FailRate: 1}, http.StatusInternalServerError, 0, 0},
		{tap.Faults{DropPushes: true}, http.StatusOK, 2, 0},
	} {
		// The bubble's clock is exact, whatever the machine is doing.
		synctest.Test(t, func(t *testing.T) {
			arrived, began := 0, time.Now()
			service := http.HandlerFunc(func(http.ResponseWriter, *http.Request) { arrived++ })
			emulator := tap.RoundTripFunc(func(r *http.Request) (*http.Response, error) { return tap.Serve(service, r), nil })
			tapped := &tap.Tap{Record: true}
			tapped.SetFaults(c.faults)
			transport := tapped.Transport("ingest", map[string]http.Handler{"states": service, "execute-api": service}, emulator)

			for _, call := range calls {
				response, err := transport.RoundTrip(signed(call))
				if err != nil {
					t.Fatal(err)
				}
				if response.Body.Close(); response.StatusCode != c.status {
					t.Errorf("%+v: %s got %d, want %d", c.faults, call.Operation, response.StatusCode, c.status)
				}
			}
			if arrived != c.arrived || time.Since(began) != c.took || !slices.Equal(tapped.Calls(), calls) {
				t.Errorf("%+v: %d arrived in %v, listed as %v", c.faults, arrived, time.Since(began), tapped.Calls())
			}
		})
	}
}

func signed(call tap.Call) *http.Request {
	r := httptest.NewRequest(http.MethodPost, "/live/@connections/abc=", nil)
	if call.Service != "execute-api" {
		r = httptest.NewRequest(http.MethodPost, "/", nil)
		r.Header.Set("X-Amz-Target", "Service."+call.Operation)
	}
	r.Header.Set("Authorization", "AWS4-HMAC-SHA256 Credential=test/20270101/us-east-1/"+call.Service+"/aws4_request, Signature=0")
	return r
}
