// Package notifier hands work to the notify function, without waiting for it.
package notifier

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/deployment"
)

// New returns the function that queues a job. Lambda runs it at least once, and twice more if it fails.
func New(env deployment.Env) func(context.Context, beckon.Job) error {
	client := lambda.NewFromConfig(env.AWS)
	return func(ctx context.Context, job beckon.Job) error {
		payload, err := json.Marshal(job)
		if err != nil {
			return err
		}
		if _, err := client.Invoke(ctx, &lambda.InvokeInput{
			FunctionName: aws.String(env.Getenv(deployment.NotifyFunction)), InvocationType: types.InvocationTypeEvent, Payload: payload,
		}); err != nil {
			return fmt.Errorf("call the notify function: %w", err)
		}
		return nil
	}
}
