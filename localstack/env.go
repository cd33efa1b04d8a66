package localstack

import (
	"bytes"
	"errors"
	"io"
	"net"
	"net/http"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/ratelimit"
	"github.com/aws/aws-sdk-go-v2/aws/retry"

	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/localstack/emulator"
	"github.com/beckon/beckon/localstack/issuer"
	"github.com/beckon/beckon/localstack/pushservice"
	"github.com/beckon/beckon/localstack/tap"
	"github.com/beckon/beckon/shared/deployment"
	"github.com/beckon/beckon/shared/egress"
)

// Env is what the named function is told and allowed: the variables and grants that the plan lists for it, and no others.
func (s *Stack) Env(name string) deployment.Env {
	planned := plan.Functions[slices.IndexFunc(plan.Functions, func(f plan.Function) bool { return f.Name == name })]
	env := deployment.Env{
		AWS:  emulator.Config(s.config.AWSEndpoint),
		HTTP: &http.Client{Transport: s.internet()},
		Now:  s.Clock.Now,
		Log:  s.config.Log.With("function", name),
		Getenv: func(variable string) string {
			if !slices.Contains(planned.Variables, variable) {
				return ""
			}
			return s.variables[variable]
		},
	}
	standIns := map[string]http.Handler{"states": s.timers, "lambda": s.serveInvoke(), "execute-api": http.HandlerFunc(s.gateway.ServeConnections)}
	transport := s.Tap.Transport(name, standIns, emulator.Transport)
	if chaos := s.config.Chaos; chaos != nil {
		transport, env.Now, env.AWS.Retryer = chaos.Transport(transport), chaos.Clock(name, env.Now), quickRetries
	}
	env.AWS.HTTPClient = &http.Client{Transport: s.withRole(name, env, transport)}
	return env
}

// quickRetries tries again as the SDK would, without the seconds between tries that a run of faults would be spent on.
func quickRetries() aws.Retryer {
	return retry.NewStandard(func(o *retry.StandardOptions) {
		o.RateLimiter = ratelimit.None
		o.Backoff = retry.BackoffDelayerFunc(func(int, error) (time.Duration, error) { return 5 * time.Millisecond, nil })
	})
}

// withRole refuses the calls that IAM would refuse, which no emulator does.
func (s *Stack) withRole(name string, env deployment.Env, next http.RoundTripper) http.RoundTripper {
	return tap.RoundTripFunc(func(r *http.Request) (_ *http.Response, err error) {
		var body []byte
		if r.Body != nil {
			defer r.Body.Close()
			if body, err = io.ReadAll(r.Body); err != nil {
				return nil, err
			}
			r = r.Clone(r.Context())
			r.Body = io.NopCloser(bytes.NewReader(body))
		}
		if err := s.guard.Allow(name, r, body, env.Getenv); err != nil {
			env.Log.Error("an AWS call was refused", "error", err)
			return tap.Serve(tap.Refusal(http.StatusBadRequest, "AccessDeniedException"), r), nil
		}
		return next.RoundTrip(r)
	})
}

// internet reaches the embedded issuer and the stand-ins, and outside tests the real network for anything else.
func (s *Stack) internet() http.RoundTripper {
	backChannel, network := s.Issuer.BackChannel(), egress.Transport()
	return tap.RoundTripFunc(func(r *http.Request) (*http.Response, error) {
		if r.URL.Host == issuer.Host {
			return tap.Serve(backChannel, r), nil
		}
		if standIn := s.config.Outside[r.URL.Host]; standIn != nil {
			return tap.Serve(standIn, r), nil
		}
		if s.config.Test && r.URL.Host == pushservice.Host {
			return tap.Serve(&s.pushes, r), nil
		}
		if s.config.Test && !loopback(r.URL.Hostname()) {
			return nil, errors.New("a test stack calls nothing outside this machine")
		}
		return network.RoundTrip(r)
	})
}

func loopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }
