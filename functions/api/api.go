// Package api is the function that people and their scripts call.
package api

import (
	"cmp"

	"github.com/aws/aws-lambda-go/lambda"

	"github.com/beckon/beckon/shared/channel/registry"
	"github.com/beckon/beckon/shared/deployment"
	"github.com/beckon/beckon/shared/httpapi"
	"github.com/beckon/beckon/shared/lambdahttp"
	"github.com/beckon/beckon/shared/notifier"
	"github.com/beckon/beckon/shared/ratelimit"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/service/agents"
	"github.com/beckon/beckon/shared/service/chat"
	"github.com/beckon/beckon/shared/service/modes"
	"github.com/beckon/beckon/shared/service/notices"
	"github.com/beckon/beckon/shared/service/requests"
	"github.com/beckon/beckon/shared/service/settle"
	"github.com/beckon/beckon/shared/wiring"
)

// New returns the function.
func New(env deployment.Env) (lambda.Handler, error) {
	settler, err := wiring.Settler(env)
	if err = cmp.Or(err, env.Require(deployment.PublicURL, deployment.SocketURL)); err != nil {
		return nil, err
	}
	settler.Notify = notifier.New(env)
	router := httpapi.NewRouter(env.Getenv(deployment.PublicURL), env.Now, env.Log)
	router.Admit = ratelimit.New(settler.Gates).Admit
	routes(router, env, settler)
	return lambdahttp.Handler(router), nil
}

// Describe adds the function's routes with nothing behind them, for the OpenAPI document.
func Describe(router *httpapi.Router) {
	routes(router, deployment.Env{Getenv: func(string) string { return "" }}, &settle.Settler{Gates: &access.Gates{}})
}

func routes(router *httpapi.Router, env deployment.Env, settler *settle.Settler) {
	teamRoutes(router, env, settler)
	agentRoutes(router, agents.Service{Settler: settler})
	requestRoutes(router, requests.Service{Settler: settler})
	chatRoutes(router, chat.Service{Settler: settler})
	modeRoutes(router, modes.Service{Gates: settler.Gates})
	socketRoutes(router, settler)
	chatAppRoutes(router, env, settler)
	notificationRoutes(router, notices.Service{
		Gates: settler.Gates, Log: env.Log, Senders: registry.Senders(env, settler.Gates),
		PublicURL: env.Getenv(deployment.PublicURL), EmailFrom: env.Getenv(deployment.EmailFrom),
	})
}
