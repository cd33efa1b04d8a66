// Package notifier hands work to the notify function, without waiting for it.
package notifier

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/aws/smithy-go/encoding/httpbinding"

	"github.com/beckon/beckon/shared/awscall"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/deployment"
)

// New returns the function that queues a job. Lambda runs it at least once, and twice more if it fails.
func New(env deployment.Env) func(context.Context, beckon.Job) error {
	client := awscall.New(env.AWS, "lambda")
	return func(ctx context.Context, job beckon.Job) error {
		payload, err := json.Marshal(job)
		if err != nil {
			return err
		}
		path := "/2015-03-31/functions/" + httpbinding.EscapePath(env.Getenv(deployment.NotifyFunction), true) + "/invocations"
		header := http.Header{"Content-Type": {"application/octet-stream"}, "X-Amz-Invocation-Type": {"Event"}}
		if _, err := client.Post(ctx, path, header, payload); err != nil {
			return fmt.Errorf("call the notify function: %w", err)
		}
		return nil
	}
}
