package construct

import (
	"encoding/json"
	"slices"

	"github.com/aws/aws-cdk-go/awscdk/v2"
	"github.com/aws/aws-cdk-go/awscdk/v2/awsevents"
	"github.com/aws/aws-cdk-go/awscdk/v2/awsiam"
	"github.com/aws/aws-cdk-go/awscdk/v2/awsstepfunctions"
	"github.com/aws/jsii-runtime-go"

	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/shared/deployment"
)

// addTimer adds the state machine. It is Standard, since an Express one ends after five minutes.
func (b *Beckon) addTimer() awsstepfunctions.StateMachine {
	scope := b.group("Timer")
	role := awsiam.NewRole(scope, jsii.String("Role"), &awsiam.RoleProps{
		AssumedBy: awsiam.NewServicePrincipal(jsii.String("states.amazonaws.com"), nil),
	})
	states := map[string]any{}
	next := ""
	for _, step := range slices.Backward(plan.Timer) {
		function := *b.functions[step.Function].FunctionArn()
		allow(role, function, nil, "lambda:InvokeFunction")
		task := map[string]any{
			"Type": "Task", "Resource": function,
			// A null path drops the result, so the next step gets the same input.
			"ResultPath": nil,
			"Retry": []any{map[string]any{
				"ErrorEquals": []string{"States.ALL"}, "MaxAttempts": plan.StepRetries,
				"IntervalSeconds": plan.StepRetryPause.Seconds(), "BackoffRate": 2,
			}},
		}
		if next == "" {
			task["End"] = true
		} else {
			task["Next"] = next
		}
		next = "Wait to " + step.Name
		states[step.Name] = task
		states[next] = map[string]any{"Type": "Wait", "TimestampPath": "$." + step.Until, "Next": step.Name}
	}
	machine := awsstepfunctions.NewStateMachine(scope, jsii.String("Machine"), &awsstepfunctions.StateMachineProps{
		Role:           role,
		DefinitionBody: awsstepfunctions.DefinitionBody_FromString(toJSON(map[string]any{"StartAt": next, "States": states})),
	})
	accept(machine, "AwsSolutions-SF1", "Step Functions keeps each execution's history for 90 days, and an alarm watches for failures.")
	accept(machine, "AwsSolutions-SF2", "A wait followed by one call has nothing to trace.")
	b.variables[deployment.TimerARN] = *machine.StateMachineArn()
	b.arns[plan.StateMachine] = *machine.StateMachineArn()
	b.Outputs["TimerArn"] = *machine.StateMachineArn()
	return machine
}

func (b *Beckon) addSchedules() {
	for _, planned := range plan.Schedules {
		scope := b.group(planned.Name)
		rule := awsevents.NewCfnRule(scope, jsii.String("Rule"), &awsevents.CfnRuleProps{
			ScheduleExpression: awsevents.Schedule_Rate(awscdk.Duration_Minutes(jsii.Number(planned.Every.Minutes()))).ExpressionString(),
			State:              jsii.String("ENABLED"),
			Targets: []any{&awsevents.CfnRule_TargetProperty{
				Id: &planned.Function, Arn: b.functions[planned.Function].FunctionArn(), Input: &planned.Payload,
			}},
		})
		b.letInvoke(scope, planned.Function, "events", *rule.AttrArn())
	}
}

// toJSON keeps nulls, which the CDK's own encoder drops. Tokens survive as text.
func toJSON(value map[string]any) *string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return jsii.String(string(text))
}
