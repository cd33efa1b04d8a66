// Package expire is the function that time calls: a request's deadline, from the state machine, and the sweep, from a schedule.
package expire

import (
	"context"

	"github.com/aws/aws-lambda-go/lambda"

	"github.com/beckon/beckon/shared/deployment"
	"github.com/beckon/beckon/shared/service/agents"
	"github.com/beckon/beckon/shared/service/requests"
	"github.com/beckon/beckon/shared/wiring"
)

type event struct {
	Sweep     bool   `json:"sweep"`
	Workspace string `json:"workspace"`
	Request   string `json:"request"`
}

// New returns the function.
func New(env deployment.Env) (lambda.Handler, error) {
	settler, err := wiring.Settler(env)
	if err != nil {
		return nil, err
	}
	return lambda.NewHandler(func(ctx context.Context, e event) error {
		if e.Sweep {
			return agents.Service{Settler: settler}.Sweep(ctx)
		}
		return requests.Service{Settler: settler}.Expire(ctx, e.Workspace, e.Request)
	}), nil
}
