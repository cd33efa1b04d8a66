package beckon

import (
	"errors"
	"fmt"
	"time"
)

// ErrorKind sorts errors by what the caller can do about them.
type ErrorKind int

// The kinds of error.
const (
	Unauthenticated ErrorKind = iota + 1
	Refused
	NotFound
	Conflict
	TooLarge
	Invalid
	OverLimit
	Unavailable
)

// Error has a stable code for programs and a message for people. Any other error is internal.
// A message never holds a request's or a chat's content.
type Error struct {
	Kind    ErrorKind
	Code    string
	Message string
	Next    *NextStep
	// RetryAfter is how long a limit will last, where that is known.
	RetryAfter time.Duration
}

// NextStep is what would open a closed gate.
type NextStep struct {
	Action  string `json:"action" enum:"sign_in,open_setting,run_command"`
	Setting string `json:"setting,omitempty" enum:"workspace,computers,members" doc:"The page to open."`
	Command string `json:"command,omitempty" doc:"What to run on the agent's computer."`
}

func (e *Error) Error() string { return e.Message }

// Is matches by code, so errors.Is works on a message that was filled in.
func (e *Error) Is(target error) bool {
	other, ok := target.(*Error)
	return ok && other.Code == e.Code
}

// Errorf makes an Error.
func Errorf(kind ErrorKind, code, format string, args ...any) *Error {
	return &Error{Kind: kind, Code: code, Message: fmt.Sprintf(format, args...)}
}

// Then returns the error with a next step.
func (e *Error) Then(next NextStep) *Error {
	with := *e
	with.Next = &next
	return &with
}

// AsError returns the Error in err's chain, or nil.
func AsError(err error) *Error {
	e, _ := errors.AsType[*Error](err)
	return e
}

// Unknown is the error for something that doesn't exist, or that is another workspace's: the two read alike.
func Unknown(what string) *Error { return Errorf(NotFound, "not_found", "There is no such %s.", what) }

// BadField is the error for input that can't be used.
func BadField(field, format string, args ...any) *Error {
	return Errorf(Invalid, "invalid", "%s: %s", field, fmt.Sprintf(format, args...))
}

// Errors that more than one use case returns.
var (
	ErrSignedOut  = &Error{Kind: Unauthenticated, Code: "signed_out", Message: "Sign in to continue.", Next: &NextStep{Action: "sign_in"}}
	ErrBadKey     = &Error{Kind: Unauthenticated, Code: "bad_key", Message: "This key is unknown or was revoked."}
	ErrAgentEnded = &Error{Kind: Conflict, Code: "agent_ended", Message: "This agent has ended."}
)
