package gateway_test

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-lambda-go/events"

	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/localstack/clock"
	"github.com/beckon/beckon/localstack/gateway"
)

// over returns a gateway whose every function is f.
func over[Event any](c *clock.Clock, f func(function string, event Event) (any, error)) *gateway.Gateway {
	return gateway.New(func(_ context.Context, function string, payload []byte) ([]byte, error) {
		var event Event
		if err := json.Unmarshal(payload, &event); err != nil {
			return nil, err
		}
		response, err := f(function, event)
		if err != nil {
			return nil, err
		}
		return json.Marshal(response)
	}, c)
}

type (
	request  = events.APIGatewayV2HTTPRequest
	response = events.APIGatewayV2HTTPResponse
)

func serve(g *gateway.Gateway, r *http.Request) *httptest.ResponseRecorder {
	recorder := httptest.NewRecorder()
	g.ServeHTTP(recorder, r)
	return recorder
}

func TestRequestsReachTheFunctionOfTheirRoute(t *testing.T) {
	g := over(clock.New(0), func(function string, _ request) (any, error) {
		return response{StatusCode: http.StatusOK, Body: function}, nil
	})
	for line, want := range map[string]string{
		"POST /v1/ingest/report": plan.Ingest,
		"POST /v1/ingest":        plan.API,
		"DELETE /v1/workspaces":  plan.API,
		"GET /auth/login":        plan.API,
		"GET /":                  plan.Web,
		"GET /w/1/inbox":         plan.Web,
		"GET /v1/":               plan.Web,
	} {
		method, path, _ := strings.Cut(line, " ")
		if got := serve(g, httptest.NewRequest(method, path, nil)).Body.String(); got != want {
			t.Errorf("%s went to %s, want %s", line, got, want)
		}
	}
}

func TestEventsAndResponsesAreInPayloadFormat2(t *testing.T) {
	var event request
	g := over(clock.New(0), func(_ string, e request) (any, error) {
		event = e
		return response{
			StatusCode: http.StatusCreated, Cookies: []string{"a=1", "b=2"},
			Body: base64.StdEncoding.EncodeToString([]byte{0xff, 0}), IsBase64Encoded: true,
		}, nil
	})
	r := httptest.NewRequest(http.MethodPost, "/v1/a%20b?x=1&x=2", strings.NewReader("k=v"))
	r.Header = http.Header{"Cookie": {"c=3; d=4"}, "X-Twice": {"1", "2"}, "Content-Type": {"application/x-www-form-urlencoded"}}
	reply := serve(g, r)

	for name, c := range map[string]struct{ got, want any }{
		"path":            {event.RawPath, "/v1/a b"},
		"query":           {event.QueryStringParameters["x"], "1,2"},
		"cookies":         {event.Cookies, []string{"c=3", "d=4"}},
		"cookie header":   {event.Headers["cookie"], ""},
		"repeated header": {event.Headers["x-twice"], "1,2"},
		"form body":       {[]any{event.Body, event.IsBase64Encoded}, []any{"az12", true}},
		"status":          {reply.Code, http.StatusCreated},
		"set cookies":     {reply.Header().Values("Set-Cookie"), []string{"a=1", "b=2"}},
		"binary reply":    {reply.Body.Bytes(), []byte{0xff, 0}},
	} {
		if !reflect.DeepEqual(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}

func TestHTTPLimitsAreThoseOfAWS(t *testing.T) {
	g := over(clock.New(0), func(_ string, e request) (any, error) {
		switch e.RawPath {
		case "/v1/large-reply":
			return response{StatusCode: http.StatusOK, Body: strings.Repeat("x", 6<<20)}, nil
		case "/v1/fails":
			return nil, errors.New("a secret cause")
		}
		return response{StatusCode: http.StatusOK}, nil
	})
	megabytes := func(n int) io.Reader { return strings.NewReader(strings.Repeat("x", n<<20)) }
	for _, c := range []struct {
		name, path string
		body       io.Reader
		want       int
	}{
		{"a body that fits an event", "/v1/ok", megabytes(4), http.StatusOK},
		{"a body that base64 takes past 6 MB", "/v1/ok", megabytes(5), http.StatusRequestEntityTooLarge},
		{"a body past 6 MB", "/v1/ok", megabytes(11), http.StatusRequestEntityTooLarge},
		{"a head past 10 KB", "/v1/ok?" + strings.Repeat("x", 10240), nil, http.StatusRequestHeaderFieldsTooLarge},
		{"a response past 6 MB", "/v1/large-reply", nil, http.StatusInternalServerError},
		{"a function that fails", "/v1/fails", nil, http.StatusInternalServerError},
	} {
		reply := serve(g, httptest.NewRequest(http.MethodPost, c.path, c.body))
		if reply.Code != c.want || strings.Contains(reply.Body.String(), "secret") {
			t.Errorf("%s: %d %.80s, want %d", c.name, reply.Code, reply.Body, c.want)
		}
	}
}

func TestASlowFunctionTimesOutAndStillRunsToItsEnd(t *testing.T) {
	finish := make(chan struct{})
	g := over(clock.New(0), func(string, request) (any, error) {
		<-finish
		return response{StatusCode: http.StatusOK}, nil
	})
	g.IntegrationTimeout = time.Millisecond
	if reply := serve(g, httptest.NewRequest(http.MethodGet, "/v1/slow", nil)); reply.Code != http.StatusServiceUnavailable {
		t.Errorf("status %d, want 503", reply.Code)
	}
	finish <- struct{}{}
}
