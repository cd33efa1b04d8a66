package protocol

import (
	"math"
	"net/http"

	"github.com/beckon/beckon/shared/beckon"
)

// Problem is an error, as RFC 9457 spells it.
type Problem struct {
	Title      string           `json:"title"`
	Status     int              `json:"status"`
	Code       string           `json:"code" doc:"Stable, for programs."`
	Detail     string           `json:"detail" doc:"For people."`
	Next       *beckon.NextStep `json:"next,omitempty"`
	RetryAfter int              `json:"retry_after,omitempty" doc:"Seconds until a limit lifts, as in the Retry-After header."`
}

// NewProblem returns a problem with the title that goes with its status.
func NewProblem(status int, code, detail string) Problem {
	return Problem{Title: http.StatusText(status), Status: status, Code: code, Detail: detail}
}

// ProblemOf is the one place where errors become HTTP. One that isn't the domain's is shown only as internal.
func ProblemOf(err error) Problem {
	e := beckon.AsError(err)
	if e == nil {
		return NewProblem(http.StatusInternalServerError, "internal", "Something went wrong on the server. Try again.")
	}
	p := NewProblem(map[beckon.ErrorKind]int{
		beckon.Unauthenticated: http.StatusUnauthorized,
		beckon.Refused:         http.StatusForbidden,
		beckon.NotFound:        http.StatusNotFound,
		beckon.Conflict:        http.StatusConflict,
		beckon.TooLarge:        http.StatusRequestEntityTooLarge,
		beckon.Invalid:         http.StatusUnprocessableEntity,
		beckon.OverLimit:       http.StatusTooManyRequests,
		beckon.Unavailable:     http.StatusServiceUnavailable,
	}[e.Kind], e.Code, e.Message)
	p.Next, p.RetryAfter = e.Next, int(math.Ceil(e.RetryAfter.Seconds()))
	return p
}
