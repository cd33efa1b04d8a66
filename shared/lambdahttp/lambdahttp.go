// Package lambdahttp serves a net/http handler to API Gateway's HTTP API.
package lambdahttp

import (
	"context"
	"net/http"
	"net/url"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-lambda-go/lambda"
	"github.com/awslabs/aws-lambda-go-api-proxy/httpadapter"

	"github.com/beckon/beckon/shared/lambdajson"
)

// Handler takes payload-v2 events.
func Handler(h http.Handler) lambda.Handler {
	adapter := httpadapter.NewV2(h)
	return lambdajson.Handler(func(ctx context.Context, event events.APIGatewayV2HTTPRequest) (events.APIGatewayV2HTTPResponse, error) {
		// API Gateway has decoded the path, and the adapter parses it again: a % or ? in it must stay text.
		event.RawPath = (&url.URL{Path: event.RawPath}).EscapedPath()
		reply, err := adapter.ProxyWithContext(ctx, event)
		compress(event, &reply)
		return reply, err
	})
}
