// Package deployment is what a function is told about the place it runs in.
//
// A function's package has one constructor, which takes an Env. Its main fills
// the Env from the Lambda environment; beckon-local fills it with its own clock
// and an AWS configuration that points at an emulator. Nothing below that
// constructor can tell the two apart.
package deployment

import (
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
)

// Env is everything that a function takes from outside.
type Env struct {
	AWS    aws.Config
	Getenv func(name string) string
	Now    func() time.Time
	Log    *slog.Logger
	// HTTP calls whatever isn't AWS, such as the OIDC issuer.
	HTTP *http.Client
}

// Require reports the first of the named variables that is not set.
func (e Env) Require(names ...string) error {
	for _, name := range names {
		if e.Getenv(name) == "" {
			return fmt.Errorf("the environment variable %s is not set", name)
		}
	}
	return nil
}
