// Package lambdajson makes a Lambda handler of a typed function.
//
// lambda.NewHandler does that too, but its Invoke returns a buffer that it has already
// recycled, so callers that invoke it side by side can get each other's responses.
package lambdajson

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/aws/aws-lambda-go/lambda"

	"github.com/beckon/beckon/shared/protocol"
)

// Handler decodes each event for f and encodes its response. It is safe for concurrent use if f is.
func Handler[In, Out any](f func(context.Context, In) (Out, error)) lambda.Handler {
	return handler[In, Out](f)
}

type handler[In, Out any] func(context.Context, In) (Out, error)

func (h handler[In, Out]) Invoke(ctx context.Context, payload []byte) ([]byte, error) {
	var event In
	if err := json.Unmarshal(payload, &event); err != nil {
		return nil, err
	}
	response, err := h(ctx, event)
	if err != nil {
		return nil, err
	}
	// A response is 6 MB at most, and json.Marshal would spell each < of its body in six bytes.
	text, err := protocol.Encode(response)
	return bytes.TrimSpace(text), err
}
