package command

import (
	"errors"
	"fmt"
	"math"
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	sdk "github.com/beckon/beckon/clients/sdk/go"
)

// The exit codes of the commands that scripts run.
const (
	exitFailed      = 1
	exitUsage       = 2
	exitRefused     = 3
	exitUnknown     = 4
	exitNotOpen     = 5
	exitUnreachable = 6
	exitDenied      = 7
)

// exitError fails a command with a code of its own.
type exitError struct {
	code int
	err  error
}

func (e exitError) Error() string { return e.err.Error() }
func (e exitError) Unwrap() error { return e.err }

func exitCode(err error) int {
	if e, ok := errors.AsType[exitError](err); ok {
		return e.code
	}
	return exitFailed
}

func misuse(cmd *cobra.Command, err error) error {
	return exitError{exitUsage, fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())}
}

const many = math.MaxInt

// takes checks the number of arguments. One that is missing gets its name from the usage line, which must list it first.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return misuse(cmd, fmt.Errorf("%s is missing", strings.Fields(cmd.Use)[1+len(args)]))
		case len(args) > most && strings.HasSuffix(cmd.Use, " TEXT"):
			return misuse(cmd, errors.New("put TEXT in quotes"))
		case len(args) > most:
			return misuse(cmd, fmt.Errorf("too many arguments: it takes %d, and got %d", most, len(args)))
		}
		return nil
	}
}

// callFailure words an error from the SDK, and gives it its code. Any other error stays as it is.
func callFailure(server string, err error) error {
	e := sdk.AsError(err)
	if errors.Is(err, sdk.ErrUnreachable) {
		return exitError{exitUnreachable, errors.New(explain(server, err))}
	} else if e == nil {
		return err
	}
	code, text := exitFailed, explain(server, err)
	switch e.Status {
	case http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity:
		code = exitUsage
	case http.StatusUnauthorized, http.StatusForbidden:
		code = exitRefused
	case http.StatusNotFound:
		code = exitUnknown
	case http.StatusConflict:
		code = exitNotOpen
	}
	switch {
	case e.Code == "":
		code = exitUnreachable
	case e.Next != nil && e.Next.Command != "":
		text += " On the agent's computer, run `" + e.Next.Command + "`."
	case e.Next != nil:
		text += " " + server
	}
	return exitError{code, errors.New(text)}
}
