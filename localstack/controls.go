package localstack

import (
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/beckon/beckon/localstack/tap"
)

const maxAdvanceSeconds = 10 * 366 * 24 * 60 * 60

// mountControls adds what a test outside this process steers the stack with.
func (s *Stack) mountControls(mux *http.ServeMux) {
	mux.Handle("POST /_local/clock", control(func(in struct {
		AdvanceSeconds float64 `json:"advance_seconds"`
	}) (any, error) {
		if in.AdvanceSeconds < 0 || in.AdvanceSeconds > maxAdvanceSeconds {
			return nil, errors.New("advance_seconds must be from 0 to ten years")
		}
		err := s.Advance(time.Duration(in.AdvanceSeconds * float64(time.Second)))
		return map[string]time.Time{"now": s.Clock.Now().UTC()}, err
	}))
	mux.Handle("POST /_local/faults", control(func(in tap.Faults) (any, error) {
		if in.LatencyMS < 0 || in.FailRate < 0 || in.FailRate > 1 {
			return nil, errors.New("latency_ms must be 0 or more, and fail_rate from 0 to 1")
		}
		s.Tap.SetFaults(in)
		return in, nil
	}))
	mux.Handle("POST /_local/claims", control(func(in struct {
		Email  string         `json:"email"`
		Claims map[string]any `json:"claims"`
	}) (any, error) {
		if in.Email == "" {
			return nil, errors.New("email is missing")
		}
		s.Issuer.SetClaims(in.Email, in.Claims)
		return in, nil
	}))
	mux.HandleFunc("GET /_local/calls", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, map[string]any{"items": s.Tap.Calls(), "next": nil})
	})
	mux.HandleFunc("GET /_local/pushes", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, map[string]any{"items": s.pushes.Pushes(), "next": nil})
	})
	mux.HandleFunc("GET /_local/emails", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, s.config.AWSEndpoint+"/_ministack/ses/messages", http.StatusSeeOther)
	})
	mux.HandleFunc("DELETE /_local/calls", func(w http.ResponseWriter, _ *http.Request) {
		s.Tap.ClearCalls()
		w.WriteHeader(http.StatusNoContent)
	})
}

// control refuses unknown fields: a misspelt fault would otherwise give a test that can't fail.
func control[In any](do func(In) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, 1<<16))
		decoder.DisallowUnknownFields()
		var in In
		var out any
		err := decoder.Decode(&in)
		if err == nil {
			out, err = do(in)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
			return
		}
		reply(w, out)
	}
}

func reply(w http.ResponseWriter, body any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(body)
}
