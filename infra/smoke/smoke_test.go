package smoke_test

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/beckon/beckon/infra/smoke"
	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/localstack/tap"
	"github.com/beckon/beckon/shared/deployment"
)

func files(archive string) stacktest.Option {
	return stacktest.WithWeb(fstest.MapFS{
		"index.html":              {Data: []byte("<title>Beckon</title>")},
		"downloads/checksums.txt": {Data: fmt.Appendf(nil, "%x  beckon.zip\n", sha256.Sum256([]byte("archive")))},
		"downloads/beckon.zip":    {Data: []byte(archive)},
	})
}

func TestSmokePassesWithAndWithoutKeys(t *testing.T) {
	t.Parallel()
	s := stacktest.Start(t, files("archive"))
	owner := s.SignIn("ada@example.com")
	workspace := "/v1/workspaces/" + owner.Post("/v1/workspaces", map[string]any{"name": "Acme"}).Want(201).String("id")
	key := func(kind string) string {
		return owner.Post(workspace+"/keys", map[string]any{"name": "smoke", "kind": kind}).Want(201).String("secret")
	}
	keyed := smoke.Target{URL: s.URL + "/", ReportKey: key("report"), ActionsKey: key("actions")}
	if err := smoke.Run(t.Context(), keyed, io.Discard); err == nil || !strings.Contains(err.Error(), "Agent chats") {
		t.Errorf("with Agent chats off: %v", err)
	}

	owner.Patch(workspace, map[string]any{"agent_chats": true}).Want(200)
	for _, target := range []smoke.Target{keyed, {URL: s.URL}} {
		var out strings.Builder
		if err := smoke.Run(t.Context(), target, &out); err != nil || !strings.Contains(out.String(), "ok  expiry") {
			t.Errorf("%v\n%s", err, &out)
		}
	}
	if left := owner.Get(workspace + "/agents").Want(200).Items(); len(left) > 0 {
		t.Errorf("the runs left agents open: %v", left)
	}
}

func TestSmokeNamesTheBrokenStep(t *testing.T) {
	t.Parallel()
	// failing answers one path as a gateway does when its function is down.
	failing := func(suffix string) http.RoundTripper {
		return tap.RoundTripFunc(func(r *http.Request) (*http.Response, error) {
			if strings.HasSuffix(r.URL.Path, suffix) {
				return tap.Serve(tap.Refusal(http.StatusServiceUnavailable, "Service Unavailable"), r), nil
			}
			return http.DefaultTransport.RoundTrip(r)
		})
	}
	working := files("archive")
	for step, broken := range map[string]struct {
		option    stacktest.Option
		transport http.RoundTripper
	}{
		"app":      {option: stacktest.WithWeb(fstest.MapFS{})},
		"sign-in":  {option: stacktest.WithVariable(deployment.OIDCClientID, "someone-else")},
		"download": {option: files("changed")},
		"keys":     {option: stacktest.WithVariable(deployment.Owners, "ada@example.com")},
		"socket":   {working, failing("/live")},
		"request":  {working, failing("/v1/ingest/requests")},
		"answer":   {working, failing("/collect")},
	} {
		t.Run(step, func(t *testing.T) {
			t.Parallel()
			s := stacktest.Start(t, working, broken.option)
			err := smoke.Run(t.Context(), smoke.Target{URL: s.URL, Transport: broken.transport}, io.Discard)
			if err == nil || !strings.Contains(err.Error(), `the step "`+step+`" failed`) {
				t.Errorf("got %v", err)
			}
		})
	}
}
