// Package boot starts a function on Lambda.
package boot

import (
	"context"
	"log/slog"
	"net/http"
	"os"
	"time"

	"github.com/aws/aws-lambda-go/lambda"
	"github.com/aws/aws-lambda-go/lambdacontext"
	"github.com/aws/aws-sdk-go-v2/aws"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"

	"github.com/beckon/beckon/shared/deployment"
	"github.com/beckon/beckon/shared/egress"
)

// callTimeout leaves time to try a hung call again within API Gateway's 30 seconds.
const callTimeout = 8 * time.Second

// Start builds the function from the Lambda environment and serves it. It doesn't return.
func Start(build func(deployment.Env) (lambda.Handler, error)) {
	log := slog.New(withRequestID{slog.NewJSONHandler(os.Stdout, nil)})
	handler, err := build(deployment.Env{
		AWS: awsConfig(), HTTP: &http.Client{Timeout: callTimeout, Transport: egress.Transport()}, Getenv: os.Getenv, Now: time.Now, Log: log,
	})
	if err != nil {
		log.Error("the function can't start", "error", err)
		os.Exit(1)
	}
	lambda.Start(handler)
}

// awsConfig reads what Lambda puts in the environment, where a function's role is always found.
// The SDK's loader would link and start clients for SSO, STS and instance metadata that could never be used.
func awsConfig() aws.Config {
	config := aws.Config{
		Region: os.Getenv("AWS_REGION"),
		HTTPClient: awshttp.NewBuildableClient().WithTimeout(callTimeout).
			WithTransportOptions(func(t *http.Transport) { t.MaxIdleConnsPerHost = 64 }),
		Credentials: aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) {
			return aws.Credentials{
				AccessKeyID:     os.Getenv("AWS_ACCESS_KEY_ID"),
				SecretAccessKey: os.Getenv("AWS_SECRET_ACCESS_KEY"),
				SessionToken:    os.Getenv("AWS_SESSION_TOKEN"),
			}, nil
		}),
	}
	if endpoint := os.Getenv("AWS_ENDPOINT_URL"); endpoint != "" {
		config.BaseEndpoint = &endpoint
	}
	return config
}

// withRequestID ties each line to its invocation.
type withRequestID struct{ slog.Handler }

func (h withRequestID) Handle(ctx context.Context, record slog.Record) error {
	if invocation, ok := lambdacontext.FromContext(ctx); ok {
		record.AddAttrs(slog.String("request_id", invocation.AwsRequestID))
	}
	return h.Handler.Handle(ctx, record)
}
