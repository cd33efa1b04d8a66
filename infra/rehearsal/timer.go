package rehearsal

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/sfn"
	"github.com/aws/aws-sdk-go-v2/service/sfn/types"

	"github.com/beckon/beckon/localstack/emulator"
)

// awaitTimer waits for the newest execution, that of the request left to expire, to succeed.
// A read alone can't show that: past its deadline a request reads as expired, timer or not.
func (r Rehearsal) awaitTimer(ctx context.Context, machine string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	client := sfn.NewFromConfig(emulator.Config(r.Endpoint))
	for ; ; time.Sleep(time.Second / 2) {
		listed, err := client.ListExecutions(ctx, &sfn.ListExecutionsInput{StateMachineArn: &machine})
		switch {
		case err != nil:
			return fmt.Errorf("waiting for the state machine: %w", err)
		case len(listed.Executions) == 0:
			return fmt.Errorf("no request started %s", machine)
		}
		newest := slices.MaxFunc(listed.Executions, func(a, b types.ExecutionListItem) int { return a.StartDate.Compare(*b.StartDate) })
		switch newest.Status {
		case types.ExecutionStatusRunning:
		case types.ExecutionStatusSucceeded:
			fmt.Fprintln(r.Out, "ok  timer     the state machine ran to its end")
			return nil
		default:
			return fmt.Errorf("the execution %s is %s", *newest.Name, newest.Status)
		}
	}
}
