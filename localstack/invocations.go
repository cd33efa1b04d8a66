package localstack

import (
	"context"
	"io"
	"net/http"

	"github.com/beckon/beckon/localstack/tap"
)

// serveInvoke stands in for Lambda's asynchronous Invoke. The call runs on the stack's clock, so Advance waits for it.
func (s *Stack) serveInvoke() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /2015-03-31/functions/{name}/invocations", func(w http.ResponseWriter, r *http.Request) {
		name, ctx := r.PathValue("name"), context.WithoutCancel(r.Context())
		payload, err := io.ReadAll(r.Body)
		if err != nil || s.functions[name] == nil || r.Header.Get("X-Amz-Invocation-Type") != "Event" {
			tap.Refuse(w, http.StatusBadRequest, "InvalidRequestContentException")
			return
		}
		s.Clock.At(s.Clock.Now(), func() { _, _ = s.Invoke(ctx, name, payload) }) // Invoke logs a failure.
		w.WriteHeader(http.StatusAccepted)
	})
	return mux
}
