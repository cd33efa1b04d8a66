package construct

import (
	"slices"

	"github.com/aws/aws-cdk-go/awscdk/v2"
	"github.com/aws/aws-cdk-go/awscdk/v2/awsiam"
	"github.com/aws/aws-cdk-go/awscdk/v2/awslambda"
	"github.com/aws/aws-cdk-go/awscdk/v2/awslogs"
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/jsii-runtime-go"

	"github.com/beckon/beckon/infra/plan"
)

func (b *Beckon) addFunctions() {
	architecture := awslambda.Architecture_ARM_64()
	if b.code.Functions.Arch == "amd64" {
		architecture = awslambda.Architecture_X86_64()
	}
	for _, planned := range plan.Functions {
		scope := b.group(planned.Name)
		role, logs := b.lambdaRole(scope)
		// No concurrency is reserved: a new account's quota may be too low to allow any.
		b.functions[planned.Name] = awslambda.NewFunction(scope, jsii.String("Function"), &awslambda.FunctionProps{
			Description:  jsii.String("Beckon's " + planned.Name + " function"),
			Runtime:      awslambda.Runtime_PROVIDED_AL2023(),
			Architecture: architecture,
			Handler:      jsii.String("bootstrap"),
			Code:         awslambda.Code_FromAsset(jsii.String(b.code.Function(planned.Name)), nil),
			MemorySize:   jsii.Number(planned.MemoryMB),
			Timeout:      awscdk.Duration_Seconds(jsii.Number(planned.Timeout.Seconds())),
			Role:         role,
			LogGroup:     logs,
			// Lambda's three lines for each call would cost more than the call. It still logs time-outs and crashes.
			LoggingFormat:    awslambda.LoggingFormat_JSON,
			SystemLogLevelV2: awslambda.SystemLogLevel_WARN,
		})
	}
}

// lambdaRole makes a role that may write to a log group of its own, and nothing else yet.
func (b *Beckon) lambdaRole(scope constructs.Construct) (awsiam.Role, awslogs.LogGroup) {
	role := awsiam.NewRole(scope, jsii.String("Role"), &awsiam.RoleProps{
		AssumedBy: awsiam.NewServicePrincipal(jsii.String("lambda.amazonaws.com"), nil),
	})
	logs := b.logGroup(scope)
	allow(role, *logs.LogGroupArn(), nil, "logs:CreateLogStream", "logs:PutLogEvents")
	return role, logs
}

// configureFunctions gives each function its variables and grants, once all they name exists.
func (b *Beckon) configureFunctions() {
	for _, planned := range plan.Functions {
		function := b.functions[planned.Name]
		for _, name := range planned.Variables {
			if value := b.variables[name]; value != "" {
				function.AddEnvironment(&name, &value, nil)
			}
		}
		for _, grant := range planned.Grants {
			b.grant(function.Role(), grant)
		}
		b.grantKey(function.Role(), planned.Grants)
	}
}

func (b *Beckon) grant(role awsiam.IRole, grant plan.Grant) {
	arn, exists := b.arns[grant.On]
	switch {
	case !exists:
	case grant.On == plan.Connections:
		for _, method := range grant.Actions {
			allow(role, arn+"/"+method+"/@connections/*", nil, "execute-api:ManageConnections")
		}
		accept(role, "AwsSolutions-IAM5", "The wildcard stands for a connection's id, on this deployment's own socket stage.")
	case grant.On == plan.Email:
		allow(role, arn, &map[string]any{"StringEquals": map[string]any{"ses:FromAddress": b.options.EmailFrom}}, grant.Actions...)
		accept(role, "AwsSolutions-IAM5", "The sender is fixed by a condition. Its identity may be an address or a domain, and the SES sandbox checks the recipient's too.")
	case grant.On == plan.Downloads:
		allow(role, arn, nil, grant.Actions...)
		accept(role, "AwsSolutions-IAM5", "The wildcard stands for a file in the bucket of public downloads.")
	default:
		allow(role, arn, nil, grant.Actions...)
	}
}

// grantKey lets DynamoDB and Secrets Manager use the team's key for a function that uses them.
func (b *Beckon) grantKey(role awsiam.IRole, grants []plan.Grant) {
	var services []string
	for _, grant := range grants {
		service := map[plan.Resource]string{plan.Records: "dynamodb", plan.Live: "dynamodb", plan.Secret: "secretsmanager"}[grant.On]
		if via := service + "." + *b.stack.Region() + ".amazonaws.com"; service != "" && !slices.Contains(services, via) {
			services = append(services, via)
		}
	}
	if b.options.KMSKeyARN != "" && len(services) > 0 {
		allow(role, b.options.KMSKeyARN, &map[string]any{"StringEquals": map[string]any{"kms:ViaService": services}}, "kms:Decrypt")
	}
}

func allow(role awsiam.IRole, arn string, conditions *map[string]any, actions ...string) {
	role.AddToPrincipalPolicy(awsiam.NewPolicyStatement(&awsiam.PolicyStatementProps{
		Actions: jsii.Strings(actions...), Resources: jsii.Strings(arn), Conditions: conditions,
	}))
}

// letInvoke lets one resource of an AWS service call a function.
func (b *Beckon) letInvoke(scope constructs.Construct, function, service, sourceARN string) {
	awslambda.NewCfnPermission(scope, jsii.String("Invoke"+*title(function)), &awslambda.CfnPermissionProps{
		Action:       jsii.String("lambda:InvokeFunction"),
		FunctionName: b.functions[function].FunctionArn(),
		Principal:    jsii.String(service + ".amazonaws.com"),
		SourceArn:    &sourceARN,
	})
}
