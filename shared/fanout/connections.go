// Package fanout posts to WebSocket connections through API Gateway's management API.
package fanout

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/aws/smithy-go/encoding/httpbinding"
)

// MaxFrameBytes is API Gateway's limit on a frame.
const MaxFrameBytes = 32 << 10

// ErrGone says that the connection is closed, or hasn't finished opening.
var ErrGone = errors.New("fanout: the connection is gone")

// callTimeout keeps one slow post from holding up an answer. A push may be lost; the table is the truth.
const callTimeout = 3 * time.Second

// Connections is one stage's @connections. It signs the two calls that Beckon
// makes as the SDK's apigatewaymanagementapi client would.
type Connections struct {
	config   aws.Config
	endpoint string
	signer   *v4.Signer
}

// New returns the connections of the stage with this callback URL.
func New(config aws.Config, callbackURL string) *Connections {
	return &Connections{config, strings.TrimSuffix(callbackURL, "/"), v4.NewSigner()}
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
	status, err := c.send(ctx, method, id, body)
	if err != nil || status >= http.StatusInternalServerError {
		status, err = c.send(ctx, method, id, body)
	}
	switch {
	case err != nil:
		return fmt.Errorf("%s @connections: %w", method, err)
	case status == http.StatusGone:
		return ErrGone
	case status >= http.StatusMultipleChoices:
		return fmt.Errorf("%s @connections: status %d", method, status)
	}
	return nil
}

func (c *Connections) send(ctx context.Context, method, id string, body []byte) (int, error) {
	target, err := url.Parse(c.endpoint + "/@connections/" + httpbinding.EscapePath(id, true))
	if err != nil {
		return 0, err
	}
	request, err := http.NewRequestWithContext(ctx, method, target.String(), bytes.NewReader(body))
	if err != nil {
		return 0, err
	}
	credentials, err := c.config.Credentials.Retrieve(ctx)
	if err != nil {
		return 0, err
	}
	sum := sha256.Sum256(body)
	if err := c.signer.SignHTTP(ctx, credentials, request, hex.EncodeToString(sum[:]), "execute-api", c.config.Region, time.Now()); err != nil {
		return 0, err
	}
	response, err := c.config.HTTPClient.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	return response.StatusCode, err
}
