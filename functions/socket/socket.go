// Package socket is the function behind the WebSocket API: connect, subscribe and disconnect.
// It never posts: API Gateway refuses that until connect has returned, and subscribe's reply is its response.
package socket

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-lambda-go/lambda"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/deployment"
	"github.com/beckon/beckon/shared/lambdajson"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/service/sockets"
	"github.com/beckon/beckon/shared/wiring"
)

type event = events.APIGatewayWebsocketProxyRequest

type function struct {
	sockets sockets.Service
	env     deployment.Env
}

// New returns the function.
func New(env deployment.Env) (lambda.Handler, error) {
	gates, err := wiring.Gates(env)
	if err = cmp.Or(err, env.Require(deployment.PublicURL)); err != nil {
		return nil, err
	}
	return lambdajson.Handler(function{sockets.Service{Gates: gates}, env}.handle), nil
}

func (f function) handle(ctx context.Context, e event) (events.APIGatewayProxyResponse, error) {
	var err error
	switch e.RequestContext.RouteKey {
	case "$connect":
		err = f.connect(ctx, e)
	case "$disconnect":
		err = f.sockets.Close(ctx, e.RequestContext.ConnectionID)
	default:
		if err = f.subscribe(ctx, e); err == nil {
			return reply(http.StatusOK, protocol.Frame{Type: protocol.FrameSubscribed, Now: f.env.Now().UTC()})
		}
	}
	if err == nil {
		return events.APIGatewayProxyResponse{StatusCode: http.StatusOK}, nil
	}
	problem := protocol.ProblemOf(err)
	if beckon.AsError(err) == nil {
		f.env.Log.ErrorContext(ctx, "internal error", "route", e.RequestContext.RouteKey, "error", err)
	}
	return reply(problem.Status, problem)
}

func reply(status int, body any) (events.APIGatewayProxyResponse, error) {
	text, err := json.Marshal(body)
	return events.APIGatewayProxyResponse{StatusCode: status, Body: string(text)}, err
}

var errBadOrigin = beckon.Errorf(beckon.Refused, "bad_origin", "A page can open a socket only from the app's own origin.")

// connect admits a tab by its ticket, and an agent by its key.
func (f function) connect(ctx context.Context, e event) error {
	headers, id := http.Header{}, e.RequestContext.ConnectionID
	for name, value := range e.Headers {
		headers.Set(name, value)
	}
	// Only browsers send an Origin, and they always do.
	if origin := headers.Get("Origin"); origin != "" && !strings.EqualFold(origin, f.env.Getenv(deployment.PublicURL)) {
		return errBadOrigin
	}
	if ticket := e.QueryStringParameters["ticket"]; ticket != "" {
		return f.sockets.OpenTab(ctx, id, ticket)
	}
	key, err := beckon.ParseBearer(headers.Get("Authorization"))
	if err != nil {
		return err
	}
	return f.sockets.OpenListener(ctx, id, access.Caller{Credential: key, WorkspaceID: key.WorkspaceID}, protocol.Listener(e.QueryStringParameters))
}

// maxSubscribeBytes is room for all that a tab may watch. Every push reads what is stored of it.
const maxSubscribeBytes = 2 << 10

func (f function) subscribe(ctx context.Context, e event) error {
	var frame protocol.Subscribe
	if len(e.Body) > maxSubscribeBytes {
		return beckon.Errorf(beckon.TooLarge, "too_large", "A subscribe frame is at most %d bytes.", maxSubscribeBytes)
	}
	if err := json.Unmarshal([]byte(e.Body), &frame); err != nil {
		return beckon.BadField("watch", "isn't as the schema Subscribe describes")
	}
	return f.sockets.Subscribe(ctx, e.RequestContext.ConnectionID, frame.Watch)
}
