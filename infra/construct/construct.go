// Package construct is Beckon as a CDK construct, made from the plan.
//
// Both APIs are created bare and every address is derived from their ids. The
// functions and Cognito's client need the addresses, and the routes need the
// functions, so anything else would be a cycle.
package construct

import (
	"strings"

	"github.com/aws/aws-cdk-go/awscdk/v2"
	"github.com/aws/aws-cdk-go/awscdk/v2/awsapigatewayv2"
	"github.com/aws/aws-cdk-go/awscdk/v2/awsiam"
	"github.com/aws/aws-cdk-go/awscdk/v2/awslambda"
	"github.com/aws/aws-cdk-go/awscdk/v2/awslogs"
	"github.com/aws/aws-cdk-go/awscdk/v2/awssns"
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/jsii-runtime-go"

	"github.com/beckon/beckon/infra/bundle"
	"github.com/beckon/beckon/infra/options"
	"github.com/beckon/beckon/infra/plan"
)

// Beckon is one deployment.
type Beckon struct {
	// Construct is the scope that holds every resource.
	Construct constructs.Construct
	// URL is the app's address.
	URL string
	// Alarms gets a message when an alarm fires or clears.
	Alarms awssns.Topic
	// Outputs are the names and addresses that an operator needs.
	Outputs map[string]string

	options   options.Options
	code      bundle.Bundle
	stack     awscdk.Stack
	httpAPI   awsapigatewayv2.CfnApi
	socketAPI awsapigatewayv2.CfnApi
	functions map[string]awslambda.Function
	// variables and arns hold what the plan's names stand for in this deployment.
	variables map[string]string
	arns      map[plan.Resource]string
}

// New adds a deployment to scope. Its error names each option that is wrong.
func New(scope constructs.Construct, id string, chosen options.Options, code bundle.Bundle) (*Beckon, error) {
	stack := awscdk.Stack_Of(scope)
	region := *stack.Region()
	if *awscdk.Token_IsUnresolved(region) {
		region = ""
	}
	if err := chosen.Check(region); err != nil {
		return nil, err
	}
	b := &Beckon{
		Construct: constructs.NewConstruct(scope, &id), Outputs: map[string]string{},
		options: chosen, code: code, stack: stack,
		functions: map[string]awslambda.Function{}, variables: map[string]string{}, arns: map[plan.Resource]string{},
	}
	b.addAPIs()
	b.addTables()
	b.addSecret()
	b.addDownloads()
	owners := b.addSignIn()
	b.addFunctions()
	b.addNotifications()
	timer := b.addTimer()
	b.configureFunctions()
	b.addSchedules()
	stage := b.addHTTPRoutes()
	b.addSocketRoutes()
	b.addAlarms(timer)
	// An owner's invitation is sent once the address in it answers.
	owners.Node().AddDependency(stage)
	b.tag(b.Construct)
	b.applyBoundary()
	return b, nil
}

func (b *Beckon) tag(scope constructs.IConstruct) {
	for key, value := range b.options.Tags {
		awscdk.Tags_Of(scope).Add(&key, &value, nil)
	}
}

func (b *Beckon) applyBoundary() {
	arn := b.options.PermissionsBoundary
	if arn == "" {
		return
	}
	if !strings.HasPrefix(arn, "arn:") {
		arn = "arn:" + *b.stack.Partition() + ":iam::" + *b.stack.Account() + ":policy/" + arn
	}
	awsiam.PermissionsBoundary_Of(b.Construct).Apply(awsiam.ManagedPolicy_FromManagedPolicyArn(b.Construct, jsii.String("Boundary"), &arn))
}

// group makes a scope, whose id becomes part of its resources' logical ids.
func (b *Beckon) group(name string) constructs.Construct {
	return constructs.NewConstruct(b.Construct, title(name))
}

func (b *Beckon) logGroup(scope constructs.Construct) awslogs.LogGroup {
	logs := awslogs.NewLogGroup(scope, jsii.String("Logs"), &awslogs.LogGroupProps{RemovalPolicy: awscdk.RemovalPolicy_DESTROY})
	override(logs, "RetentionInDays", b.options.LogDays)
	return logs
}

// override sets a CloudFormation property of the resource behind a construct.
func override(owner constructs.IConstruct, property string, value any) {
	if resource, ok := owner.Node().DefaultChild().(awscdk.CfnResource); ok {
		resource.AddPropertyOverride(&property, value)
	}
}

func title(name string) *string { return jsii.String(strings.ToUpper(name[:1]) + name[1:]) }
