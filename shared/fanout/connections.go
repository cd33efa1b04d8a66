// Package fanout posts to WebSocket connections through API Gateway's management API.
package fanout

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/smithy-go/encoding/httpbinding"

	"github.com/beckon/beckon/shared/awscall"
)

// MaxFrameBytes is API Gateway's limit on a frame.
const MaxFrameBytes = 32 << 10

// ErrGone says that the connection is closed, or hasn't finished opening.
var ErrGone = errors.New("fanout: the connection is gone")

// callTimeout keeps one slow post from holding up an answer. A push may be lost; the table is the truth.
const callTimeout = 3 * time.Second

// Connections is one stage's @connections.
type Connections struct{ client *awscall.Client }

// New returns the connections of the stage with this callback URL.
func New(config aws.Config, callbackURL string) *Connections {
	config.BaseEndpoint = &callbackURL
	return &Connections{awscall.New(config, "execute-api")}
}

// Post sends one frame.
func (c *Connections) Post(ctx context.Context, id string, frame []byte) error {
	return c.call(ctx, http.MethodPost, id, frame)
}

// Close ends a connection.
func (c *Connections) Close(ctx context.Context, id string) error {
	return c.call(ctx, http.MethodDelete, id, nil)
}

// call tries twice: a function that was frozen often finds its kept-alive connection dead.
func (c *Connections) call(ctx context.Context, method, id string, body []byte) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	path := "/@connections/" + httpbinding.EscapePath(id, true)
	_, err := c.client.Send(ctx, method, path, nil, body)
	if status := awscall.Refusal(err).Status; err != nil && (status == 0 || status >= http.StatusInternalServerError) {
		_, err = c.client.Send(ctx, method, path, nil, body)
	}
	switch {
	case awscall.Refusal(err).Status == http.StatusGone:
		return ErrGone
	case err != nil:
		return fmt.Errorf("%s @connections: %w", method, err)
	}
	return nil
}
