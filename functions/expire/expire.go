// Package expire is the function that time calls: a request's grace or deadline, from the state machine, and the sweep, from a schedule.
package expire

import (
	"context"
	"time"

	"github.com/aws/aws-lambda-go/lambda"

	"github.com/beckon/beckon/shared/deployment"
	"github.com/beckon/beckon/shared/notifier"
	"github.com/beckon/beckon/shared/service/agents"
	"github.com/beckon/beckon/shared/service/requests"
	"github.com/beckon/beckon/shared/wiring"
)

type event struct {
	Sweep     bool      `json:"sweep"`
	Workspace string    `json:"workspace"`
	Request   string    `json:"request"`
	At        time.Time `json:"at"`
}

// New returns the function.
func New(env deployment.Env) (lambda.Handler, error) {
	settler, err := wiring.Settler(env)
	if err != nil {
		return nil, err
	}
	settler.Notify = notifier.New(env)
	return lambda.NewHandler(func(ctx context.Context, e event) error {
		if e.Sweep {
			return agents.Service{Settler: settler}.Sweep(ctx)
		}
		return requests.Service{Settler: settler}.Wake(ctx, e.Workspace, e.Request, e.At)
	}), nil
}
