package construct

import (
	"github.com/aws/aws-cdk-go/awscdk/v2/awscloudwatch"
	"github.com/aws/aws-cdk-go/awscdk/v2/awsiam"
	"github.com/aws/aws-cdk-go/awscdk/v2/awssns"
	"github.com/aws/aws-cdk-go/awscdk/v2/awsstepfunctions"
	"github.com/aws/jsii-runtime-go"

	"github.com/beckon/beckon/infra/plan"
)

// alarm fires when a metric's sum over five minutes reaches atLeast, for that many periods in a row.
type alarm struct {
	name, meaning                string
	namespace, metric, dimension string
	of                           *string
	atLeast, periods             int
}

func (b *Beckon) addAlarms(timer awsstepfunctions.StateMachine) {
	scope := b.group("Alarms")
	b.Alarms = awssns.NewTopic(scope, jsii.String("Topic"), &awssns.TopicProps{EnforceSSL: jsii.Bool(true)})
	// Enforcing TLS replaces the topic's default policy, which is what let alarms publish.
	b.Alarms.AddToResourcePolicy(awsiam.NewPolicyStatement(&awsiam.PolicyStatementProps{
		Principals: &[]awsiam.IPrincipal{awsiam.NewServicePrincipal(jsii.String("cloudwatch.amazonaws.com"), nil)},
		Actions:    jsii.Strings("sns:Publish"), Resources: &[]*string{b.Alarms.TopicArn()},
		Conditions: &map[string]any{"StringEquals": map[string]any{"aws:SourceAccount": b.stack.Account()}},
	}))
	b.Outputs["AlarmTopicArn"] = *b.Alarms.TopicArn()
	if b.options.AlarmEmail != "" {
		awssns.NewSubscription(scope, jsii.String("Email"), &awssns.SubscriptionProps{
			Topic: b.Alarms, Protocol: awssns.SubscriptionProtocol_EMAIL, Endpoint: &b.options.AlarmEmail,
		})
	}
	for _, a := range []alarm{
		{
			"RequestsFailing", "People and agents are getting server errors. Read the api and ingest logs, and check Lambda's Throttles.",
			"AWS/ApiGateway", "5xx", "ApiId", b.httpAPI.Ref(), 5, 2,
		},
		{
			"SocketsFailing", "Sockets can't connect, so cards and answers arrive late, by polling. Read the socket log.",
			"AWS/ApiGateway", "ExecutionError", "ApiId", b.socketAPI.Ref(), 10, 2,
		},
		{
			"TimersFailing", "A request's timer gave up. Its deadline still holds, and the sweep closes it. Read the expire log.",
			"AWS/States", "ExecutionsFailed", "StateMachineArn", timer.StateMachineArn(), 1, 1,
		},
		{
			"SweepFailing", "Silent agents and overdue content are not being cleared away. Read the expire log.",
			"AWS/Lambda", "Errors", "FunctionName", b.functions[plan.Expire].FunctionName(), 3, 3,
		},
	} {
		topic := &[]any{b.Alarms.TopicArn()}
		awscloudwatch.NewCfnAlarm(scope, &a.name, &awscloudwatch.CfnAlarmProps{
			AlarmDescription: &a.meaning, Namespace: &a.namespace, MetricName: &a.metric,
			Dimensions: []any{&awscloudwatch.CfnAlarm_DimensionProperty{Name: &a.dimension, Value: a.of}},
			Statistic:  jsii.String("Sum"), Period: jsii.Number(300), EvaluationPeriods: jsii.Number(a.periods),
			ComparisonOperator: jsii.String("GreaterThanOrEqualToThreshold"), Threshold: jsii.Number(a.atLeast),
			TreatMissingData: jsii.String("notBreaching"), AlarmActions: topic, OkActions: topic,
		})
	}
}
