// Package ingest is the function that hooks and SDKs call with a report key.
package ingest

import (
	"cmp"

	"github.com/aws/aws-lambda-go/lambda"

	"github.com/beckon/beckon/shared/deployment"
	"github.com/beckon/beckon/shared/httpapi"
	"github.com/beckon/beckon/shared/lambdahttp"
	"github.com/beckon/beckon/shared/notifier"
	"github.com/beckon/beckon/shared/ratelimit"
	"github.com/beckon/beckon/shared/service/computers"
	"github.com/beckon/beckon/shared/service/requests"
	"github.com/beckon/beckon/shared/service/settle"
	"github.com/beckon/beckon/shared/timer"
	"github.com/beckon/beckon/shared/wiring"
)

// New returns the function.
func New(env deployment.Env) (lambda.Handler, error) {
	settler, err := wiring.Settler(env)
	if err = cmp.Or(err, env.Require(deployment.PublicURL, deployment.SocketURL, deployment.TimerARN)); err != nil {
		return nil, err
	}
	settler.Notify = notifier.New(env)
	router := httpapi.NewRouter(env.Getenv(deployment.PublicURL), env.Now, env.Log)
	router.Admit = ratelimit.New(settler.Gates).Admit
	routes(router, settler, env.Getenv(deployment.PublicURL), timer.New(env.AWS, env.Getenv(deployment.TimerARN)).Start)
	return lambdahttp.Handler(router), nil
}

// Describe adds the function's routes with nothing behind them, for the OpenAPI document.
func Describe(router *httpapi.Router) { routes(router, nil, "", nil) }

func routes(router *httpapi.Router, settler *settle.Settler, publicURL string, startTimer requests.StartTimer) {
	// Computers are upgraded when their people choose, so a newer one's fields are skipped, not refused.
	router.AllowUnknownFields()
	agentRoutes(router, settler, startTimer)
	checkRoute(router, computers.Service{Settler: settler, PublicURL: publicURL})
}
