package httpapi

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

const problemType = "application/problem+json"

// Problem is an error as huma sends it.
type Problem protocol.Problem //nolint:errname // The name is the schema's in OpenAPI.

func (p *Problem) Error() string             { return p.Detail }
func (p *Problem) GetStatus() int            { return p.Status }
func (p *Problem) ContentType(string) string { return problemType }

// GetHeaders tells a caller that is over a limit when to try again.
func (p *Problem) GetHeaders() http.Header {
	if p.Status == http.StatusTooManyRequests {
		return http.Header{"Retry-After": {strconv.Itoa(cmp.Or(p.RetryAfter, 5))}}
	}
	return nil
}

func (p *Problem) write(w http.ResponseWriter) {
	for name, values := range p.GetHeaders() {
		w.Header()[name] = values
	}
	w.Header().Set("Content-Type", problemType)
	w.WriteHeader(p.Status)
	_ = json.NewEncoder(w).Encode(p) // The caller has gone.
}

func newProblem(status int, code, detail string) *Problem {
	return new(Problem(protocol.NewProblem(status, code, detail)))
}

// problem logs an error that isn't the domain's, since the caller is told only that it was internal.
func (r *Router) problem(ctx context.Context, route string, err error) *Problem {
	if beckon.AsError(err) == nil {
		r.log.ErrorContext(ctx, "internal error", "route", route, "error", err)
	}
	return new(Problem(protocol.ProblemOf(err)))
}

func init() { huma.NewError = inputProblem }

// maxFaults bounds the reply to input that is wrong in thousands of places.
const maxFaults = 5

// inputProblem words what huma finds wrong with a request. It names fields and never repeats their values, which may be content.
func inputProblem(status int, message string, faults ...error) huma.StatusError {
	switch {
	case status == http.StatusRequestEntityTooLarge:
		return newProblem(status, "too_large", fmt.Sprintf("The body is over the limit of %d KB.", beckon.MaxBodyBytes>>10))
	case status == http.StatusUnsupportedMediaType:
		return newProblem(status, "invalid", "The body must be JSON, with Content-Type: application/json.")
	case status >= http.StatusInternalServerError:
		return newProblem(status, "internal", message)
	case status == http.StatusBadRequest:
		status = http.StatusUnprocessableEntity
	}
	var named []string
	for _, fault := range faults[:min(len(faults), maxFaults)] {
		if detailer, ok := fault.(huma.ErrorDetailer); ok {
			detail := detailer.ErrorDetail()
			named = append(named, protocol.Line(strings.TrimPrefix(detail.Location, "body.")+": "+detail.Message, beckon.MaxSummaryChars))
		}
	}
	if len(named) > 0 {
		message = strings.Join(named, "; ")
	}
	return newProblem(status, "invalid", message)
}

// noRoute tells an unknown path from a known one with the wrong method.
func noRoute(mux *http.ServeMux, w http.ResponseWriter, request *http.Request) {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
		probe := *request
		probe.Method = method
		if _, pattern := mux.Handler(&probe); pattern != "/" {
			allowed = append(allowed, method)
		}
	}
	if len(allowed) == 0 {
		newProblem(http.StatusNotFound, "not_found", "There is no such route. /openapi.json lists them.").write(w)
		return
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	newProblem(http.StatusMethodNotAllowed, "wrong_method", "This route takes "+strings.Join(allowed, " or ")+".").write(w)
}
