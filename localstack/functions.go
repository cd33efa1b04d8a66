package localstack

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"

	"github.com/aws/aws-lambda-go/lambda"
	"github.com/aws/aws-lambda-go/lambdacontext"

	"github.com/beckon/beckon/functions/api"
	"github.com/beckon/beckon/functions/expire"
	"github.com/beckon/beckon/functions/ingest"
	"github.com/beckon/beckon/functions/notify"
	"github.com/beckon/beckon/functions/socket"
	"github.com/beckon/beckon/functions/web"
	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/localstack/tap"
	"github.com/beckon/beckon/shared/deployment"
)

// function stands in for Lambda. One handler serves all of a function's calls at once.
type function struct {
	plan.Function
	handler lambda.Handler

	// running is read-locked by each call, so that stop can wait for them.
	running sync.RWMutex
	stopped bool
}

var errStopped = errors.New("the stack has stopped")

func (s *Stack) startFunctions() error {
	constructors := map[string]func(deployment.Env) (lambda.Handler, error){
		plan.Ingest: ingest.New,
		plan.API:    api.New,
		plan.Socket: socket.New,
		plan.Expire: expire.New,
		plan.Notify: notify.New,
		plan.Web:    func(env deployment.Env) (lambda.Handler, error) { return web.New(env, s.config.Web) },
	}
	s.functions = map[string]*function{}
	for _, planned := range plan.Functions {
		construct := constructors[planned.Name]
		if construct == nil {
			return fmt.Errorf("localstack/functions.go has no constructor for the function %s", planned.Name)
		}
		handler, err := construct(s.Env(planned.Name))
		if err != nil {
			return fmt.Errorf("starting the function %s: %w", planned.Name, err)
		}
		s.functions[planned.Name] = &function{Function: planned, handler: handler}
	}
	return nil
}

// Invoke runs a function on one event, within its time-out, and logs its failure as Lambda would.
func (s *Stack) Invoke(ctx context.Context, name string, payload []byte) (output []byte, err error) {
	f := s.functions[name]
	f.running.RLock()
	defer f.running.RUnlock()
	if f.stopped {
		return nil, errStopped
	}
	// Lambda freezes a function when it returns, so work left in the background is cancelled.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), f.Timeout)
	defer cancel()
	ctx = tap.Mortal(ctx)
	defer func() {
		if errors.Is(context.Cause(ctx), tap.ErrDied) {
			output, err = nil, tap.ErrDied
		}
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
		if err != nil {
			s.config.Log.Error("a function failed", "function", name, "error", err)
		}
	}()
	return f.handler.Invoke(lambdacontext.NewContext(ctx, &lambdacontext.LambdaContext{AwsRequestID: rand.Text()}), payload)
}

func (f *function) stop() {
	f.running.Lock()
	defer f.running.Unlock()
	f.stopped = true
}
