// Package preflight asks an AWS account, by reading only, whether a deploy would work there.
package preflight

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"
	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/aws/smithy-go"
)

const (
	// minBootstrap is the version that the template asks for.
	minBootstrap = 6
	// minConcurrency is room for a team's first morning. A new account may have 10.
	minConcurrency = 50
	// minCodeRoom is for the functions' code, and the copier's layer.
	minCodeRoom = 200 << 20
)

// Account is where a stack would go.
type Account struct {
	AWS aws.Config
	// Stack is the name to deploy under, and Toolkit that of the CDK's bootstrap stack.
	Stack, Toolkit string
}

// warning is a finding that a deploy survives.
type warning string

func (w warning) Error() string { return string(w) }

// Check writes a line for each check, and returns an error if a deploy would fail.
func (a Account) Check(ctx context.Context, out io.Writer) error {
	var failed []string
	for _, check := range []struct {
		name string
		run  func(context.Context) (string, error)
		// Nothing after a vital check can be asked if it fails.
		vital bool
	}{
		{"region", a.region, true},
		{"credentials", a.credentials, true},
		{"bootstrap", a.bootstrap, false},
		{"stack", a.stack, false},
		{"quotas", a.quotas, false},
	} {
		found, err := check.run(ctx)
		verdict := "ok"
		if _, survivable := errors.AsType[warning](err); survivable {
			verdict, found = "warn", err.Error()
		} else if err != nil {
			verdict, found, failed = "FAIL", err.Error(), append(failed, check.name)
		}
		fmt.Fprintf(out, "%-5s %-12s %s\n", verdict, check.name, found)
		if check.vital && len(failed) > 0 {
			break
		}
	}
	if len(failed) > 0 {
		return fmt.Errorf("not ready to deploy: %s", strings.Join(failed, ", "))
	}
	return nil
}

func (a Account) region(context.Context) (string, error) {
	switch region := a.AWS.Region; {
	case region == "":
		return "", errors.New("none is set. Set AWS_REGION, or a region in your profile")
	case strings.HasPrefix(region, "cn-"), strings.HasPrefix(region, "us-gov-"), strings.HasPrefix(region, "eusc-"):
		return "", warning(region + " is outside AWS's commercial partition, whose Cognito addresses the stack assumes. Use -c oidcIssuer")
	}
	return a.AWS.Region, nil
}

func (a Account) credentials(ctx context.Context) (string, error) {
	caller, err := sts.NewFromConfig(a.AWS).GetCallerIdentity(ctx, &sts.GetCallerIdentityInput{})
	if err != nil {
		return "", fmt.Errorf("sign in, or set AWS_PROFILE: %w", err)
	}
	return aws.ToString(caller.Arn), nil
}

func (a Account) bootstrap(ctx context.Context) (string, error) {
	toolkit, err := a.describe(ctx, a.Toolkit)
	if err != nil {
		return "", err
	}
	version := 0
	for _, output := range toolkit.Outputs {
		if aws.ToString(output.OutputKey) == "BootstrapVersion" {
			version, _ = strconv.Atoi(aws.ToString(output.OutputValue))
		}
	}
	if version < minBootstrap {
		return "", fmt.Errorf("%s has no %s stack of version %d or later. Run: cdk bootstrap", a.AWS.Region, a.Toolkit, minBootstrap)
	}
	return fmt.Sprint("version ", version), nil
}

func (a Account) stack(ctx context.Context) (string, error) {
	stack, err := a.describe(ctx, a.Stack)
	switch status := string(stack.StackStatus); {
	case err != nil:
		return "", err
	case status == "", stack.StackStatus == types.StackStatusReviewInProgress, stack.StackStatus == types.StackStatusRollbackComplete:
		return a.Stack + " will be created", nil
	case !strings.HasPrefix(aws.ToString(stack.Description), "Beckon"):
		return "", fmt.Errorf("%s is some other stack, which a deploy would overwrite. Use -c stackName", a.Stack)
	case !strings.HasSuffix(status, "_COMPLETE"):
		return "", fmt.Errorf("%s is %s. Wait for it, or see its events in CloudFormation", a.Stack, status)
	}
	return a.Stack + " will be updated", nil
}

// describe returns an empty stack if there is none of that name.
func (a Account) describe(ctx context.Context, name string) (types.Stack, error) {
	found, err := cloudformation.NewFromConfig(a.AWS).DescribeStacks(ctx, &cloudformation.DescribeStacksInput{StackName: &name})
	if refusal, ok := errors.AsType[smithy.APIError](err); ok && strings.Contains(refusal.ErrorMessage(), "does not exist") {
		return types.Stack{}, nil
	}
	if err != nil || len(found.Stacks) == 0 {
		return types.Stack{}, err
	}
	return found.Stacks[0], nil
}

func (a Account) quotas(ctx context.Context) (string, error) {
	settings, err := lambda.NewFromConfig(a.AWS).GetAccountSettings(ctx, &lambda.GetAccountSettingsInput{})
	if err != nil {
		return "", warning("Lambda's quotas couldn't be read: " + err.Error())
	}
	concurrency := aws.ToInt32(settings.AccountLimit.UnreservedConcurrentExecutions)
	switch room := settings.AccountLimit.TotalCodeSize - settings.AccountUsage.TotalCodeSize; {
	case room < minCodeRoom:
		return "", fmt.Errorf("only %d MB of Lambda's code storage is free. Delete old function versions", room>>20)
	case concurrency < minConcurrency:
		return "", warning(fmt.Sprintf("Lambda runs only %d functions at once. That is enough to try Beckon; "+
			"for a team, ask Service Quotas for 1,000 \"Concurrent executions\"", concurrency))
	}
	return fmt.Sprintf("Lambda runs %d functions at once", concurrency), nil
}
