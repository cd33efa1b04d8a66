// Package timer starts the state machine that wakes a request: at the end of its grace if anyone may need telling, and otherwise at its deadline.
package timer

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/beckon/beckon/shared/awscall"
	"github.com/beckon/beckon/shared/beckon"
)

// Timer is one state machine.
type Timer struct {
	client *awscall.Client
	arn    string
}

// New returns the state machine with this ARN.
func New(config aws.Config, arn string) *Timer { return &Timer{awscall.New(config, "states"), arn} }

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
	err = t.client.JSON(ctx, "1.0", "AWSStepFunctions.StartExecution", map[string]string{
		"stateMachineArn": t.arn, "name": beckon.DeriveID(workspaceID, r.ID), "input": string(input),
	}, nil)
	if err != nil && awscall.Refusal(err).Code != "ExecutionAlreadyExists" {
		return fmt.Errorf("start the timer: %w", err)
	}
	return nil
}
