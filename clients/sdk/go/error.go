package sdk

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// Error is a reply that wasn't a success.
type Error struct {
	Status int
	// Code is stable. It is empty if the reply came from something in between, such as a proxy.
	Code    string
	Message string
	Next    *beckon.NextStep
}

func (e *Error) Error() string { return e.Message }

func refusal(status int, body []byte) *Error {
	var problem protocol.Problem
	if json.Unmarshal(body, &problem) != nil || problem.Code == "" {
		return &Error{Status: status, Message: fmt.Sprintf("The server replied %d %s.", status, http.StatusText(status))}
	}
	return &Error{Status: status, Code: problem.Code, Message: problem.Detail, Next: problem.Next}
}

// AsError returns the Error in err's chain, or nil if no reply came.
func AsError(err error) *Error {
	e, _ := errors.AsType[*Error](err)
	return e
}

// Final reports whether Beckon itself refused, for a reason that waiting won't change.
// What is already under way outlasts anything else, such as a rate limit or a hotel's sign-in page.
func Final(err error) bool {
	return !Temporary(err) && AsError(err).Code != "" && AsError(err).Status != http.StatusTooManyRequests
}

// Temporary reports whether the same call may succeed later: the server wasn't reached, or failed, or was throttled on the way in.
func Temporary(err error) bool {
	e := AsError(err)
	return e == nil || e.Status >= http.StatusInternalServerError || e.Status == http.StatusRequestTimeout ||
		(e.Status == http.StatusTooManyRequests && e.Code == "")
}
