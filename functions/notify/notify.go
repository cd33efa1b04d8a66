// Package notify is the function that tells people who are away from the app. Nothing waits for it.
package notify

import (
	"cmp"
	"context"

	"github.com/aws/aws-lambda-go/lambda"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/channel/registry"
	"github.com/beckon/beckon/shared/deployment"
	"github.com/beckon/beckon/shared/lambdajson"
	"github.com/beckon/beckon/shared/mail"
	"github.com/beckon/beckon/shared/service/notices"
	"github.com/beckon/beckon/shared/wiring"
)

// New returns the function.
func New(env deployment.Env) (lambda.Handler, error) {
	settler, err := wiring.Settler(env)
	if err = cmp.Or(err, env.Require(deployment.PublicURL)); err != nil {
		return nil, err
	}
	service := notices.Service{
		Gates: settler.Gates, Log: env.Log, Senders: registry.Senders(env, settler.Gates),
		PublicURL: env.Getenv(deployment.PublicURL), EmailFrom: env.Getenv(deployment.EmailFrom),
	}
	send := mail.New(env.AWS, service.EmailFrom)
	return lambdajson.Handler(func(ctx context.Context, job beckon.Job) (any, error) {
		switch {
		case job.MemberID != "":
			return nil, service.Errand(ctx, job.WorkspaceID, job.MemberID, send)
		case job.AgentID != "":
			return nil, service.TurnOver(ctx, job.WorkspaceID, job.AgentID)
		}
		return nil, service.Request(ctx, job.WorkspaceID, job.RequestID)
	}), nil
}
