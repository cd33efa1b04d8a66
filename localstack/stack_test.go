package localstack_test

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/deployment"
)

type object = map[string]any

func TestOtherHostNamesAreRefused(t *testing.T) {
	t.Parallel()
	s := stacktest.Start(t)
	port := s.URL[strings.LastIndex(s.URL, ":"):]
	for _, c := range []struct {
		host, mode string
		want       int
	}{
		{"rebound.example" + port, "cors", http.StatusForbidden},
		{"localhost" + port, "", http.StatusUnauthorized},
		{"localhost" + port, "navigate", http.StatusTemporaryRedirect},
	} {
		request := httptest.NewRequest(http.MethodGet, s.URL+"/v1/me", nil)
		request.RequestURI, request.Host = "", c.host
		request.Header.Set("Sec-Fetch-Mode", c.mode)
		response, err := s.Stranger().HTTP.Transport.RoundTrip(request)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if response.StatusCode != c.want {
			t.Errorf("Host %s: status %d, want %d", c.host, response.StatusCode, c.want)
		}
	}
}

func TestSignInFollowsTheMovedClock(t *testing.T) {
	t.Parallel()
	s := stacktest.Start(t)
	s.Stranger().Post("/_local/clock", object{"advance_seconds": 9 * 24 * 3600}).Want(http.StatusOK)
	if ahead := time.Until(s.Now()); ahead < 8*24*time.Hour {
		t.Fatalf("the clock is %v ahead, want 9 days", ahead)
	}
	if !slices.ContainsFunc(s.Calls(), func(c stacktest.Call) bool { return c.Function == plan.Expire }) {
		t.Error("the sweep had not run when the call returned")
	}
	s.SignIn("ada@example.com").Post("/v1/workspaces", object{"name": "Acme"}).Want(http.StatusCreated)
}

func TestCallsAreListedByFunctionAndCleared(t *testing.T) {
	t.Parallel()
	ada := stacktest.Start(t).SignIn("ada@example.com")
	ada.Delete("/_local/calls").Want(http.StatusNoContent)
	if body := ada.Get("/_local/calls").Body; !strings.Contains(string(body), `"items":[]`) {
		t.Fatalf("after clearing: %s", body)
	}
	ada.Get("/v1/me").Want(http.StatusOK)
	calls := ada.Get("/_local/calls")
	if calls.String("items.0.function") != plan.API || calls.String("items.0.service") != "dynamodb" || calls.String("items.0.operation") != "BatchGetItem" {
		t.Errorf("got %s, want a BatchGetItem by api", calls.Body)
	}
}

func TestFaultsFailCallsUntilTheyAreReset(t *testing.T) {
	t.Parallel()
	ada := stacktest.Start(t).SignIn("ada@example.com")
	ada.Post("/_local/faults", object{"fail_rate": 1}).Want(http.StatusOK)
	if status := ada.Get("/v1/me").Status; status < http.StatusInternalServerError {
		t.Errorf("status %d with every AWS call failing", status)
	}
	ada.Post("/_local/faults", object{}).Want(http.StatusOK)
	ada.Get("/v1/me").Want(http.StatusOK)
}

func TestControlsNameWhatIsWrong(t *testing.T) {
	t.Parallel()
	c := stacktest.Start(t).Stranger()
	for field, path := range map[string]string{"advance_seconds": "clock", "fail_rate": "faults", "latency": "faults"} {
		if got := c.Post("/_local/"+path, object{field: -1}).Want(http.StatusUnprocessableEntity); !strings.Contains(string(got.Body), field) {
			t.Errorf("%s does not name %s", got.Body, field)
		}
	}
}

func TestClaimsShapeTheToken(t *testing.T) {
	t.Parallel()
	c := stacktest.Start(t).Browser()
	c.Post("/_local/claims", object{"email": "ada@example.com", "claims": object{"name": "Ada Lovelace"}}).Want(http.StatusOK)
	c.Get("/auth/login?login_hint=ada@example.com")
	if me := c.Get("/v1/me").Want(http.StatusOK); !strings.Contains(string(me.Body), "Ada Lovelace") {
		t.Errorf("%s lacks the name that the token had", me.Body)
	}
}

func TestAFunctionSeesOnlyItsOwnVariables(t *testing.T) {
	t.Parallel()
	s := stacktest.Start(t)
	if s.Env(plan.Web).Getenv(deployment.LiveTable) != "" || s.Env(plan.API).Getenv(deployment.LiveTable) == "" {
		t.Error("want api to know the live table's name, and web not to")
	}
}
