// Package timer starts the state machine that wakes a request: at the end of its grace if anyone may need telling, and otherwise at its deadline.
package timer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sfn"
	"github.com/aws/aws-sdk-go-v2/service/sfn/types"

	"github.com/beckon/beckon/shared/beckon"
)

// Timer is one state machine.
type Timer struct {
	client *sfn.Client
	arn    string
}

// New returns the state machine with this ARN.
func New(config aws.Config, arn string) *Timer { return &Timer{sfn.NewFromConfig(config), arn} }

// Start starts the request's timer, unless it has been started. It is never
// stopped: when it wakes, an answered request is just left as it is.
// Step Functions keeps the input for 90 days, so it holds only ids and times.
func (t *Timer) Start(ctx context.Context, workspaceID string, r *beckon.Request) error {
	input, err := json.Marshal(map[string]string{
		"workspace": workspaceID,
		"request":   r.ID,
		"at":        r.Due().UTC().Format(time.RFC3339),
	})
	if err != nil {
		return err
	}
	_, err = t.client.StartExecution(ctx, &sfn.StartExecutionInput{
		StateMachineArn: &t.arn,
		Name:            aws.String(beckon.DeriveID(workspaceID, r.ID)),
		Input:           aws.String(string(input)),
	})
	if _, started := errors.AsType[*types.ExecutionAlreadyExists](err); err != nil && !started {
		return fmt.Errorf("start the timer: %w", err)
	}
	return nil
}
