// Package iam holds AWS calls to the plan's grants, which no emulator does.
package iam

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/shared/deployment"
)

// Need is one action on one resource that IAM would check for a call.
type Need struct {
	Action string        `json:"action"`
	On     plan.Resource `json:"on"`
}

// input has the fields by which the JSON protocols name a resource.
type input struct {
	TableName, IndexName string
	RequestItems         map[string]json.RawMessage
	TransactItems        []map[string]struct{ TableName string }
	SecretID             string `json:"SecretId"`
	StateMachineARN      string `json:"stateMachineArn"`
	UserPoolID           string `json:"UserPoolId"`
}

// transactionActions are the actions that IAM checks for a transaction's parts.
// TransactWriteItems itself is not an IAM action.
var transactionActions = map[string]string{
	"Put": "PutItem", "Update": "UpdateItem", "Delete": "DeleteItem", "Get": "GetItem",
	"ConditionCheck": "ConditionCheckItem",
}

// Needs reads a call off the wire. It tells resources apart by the calling
// function's own variables, so a name from anywhere else matches no grant.
func Needs(r *http.Request, body []byte, getenv func(string) string) ([]Need, error) {
	if strings.Contains(r.URL.Path, "/@connections/") {
		return []Need{{r.Method, plan.Connections}}, nil
	}
	if rest, ok := strings.CutPrefix(r.URL.Path, "/2015-03-31/functions/"); ok {
		return []Need{{"lambda:InvokeFunction", resourceNamed(strings.TrimSuffix(rest, "/invocations"), getenv)}}, nil
	}
	if r.URL.Path == "/v2/email/outbound-emails" {
		return []Need{{"ses:SendEmail", plan.Email}}, nil
	}
	service, operation, _ := strings.Cut(r.Header.Get("X-Amz-Target"), ".")
	var in input
	if err := json.Unmarshal(body, &in); err != nil {
		return nil, fmt.Errorf("infra/plan/iam can't read the call %s %s: %w", r.Method, r.URL.Path, err)
	}
	named := func(name string) plan.Resource { return resourceNamed(name, getenv) }
	switch service {
	case "DynamoDB_20120810":
		return tableNeeds(operation, in, named), nil
	case "secretsmanager":
		return []Need{{"secretsmanager:" + operation, named(in.SecretID)}}, nil
	case "AWSStepFunctions":
		return []Need{{"states:" + operation, named(in.StateMachineARN)}}, nil
	case "AWSCognitoIdentityProviderService":
		return []Need{{"cognito-idp:" + operation, named(in.UserPoolID)}}, nil
	}
	return nil, fmt.Errorf("infra/plan/iam doesn't know the service %q", service)
}

func tableNeeds(operation string, in input, named func(string) plan.Resource) []Need {
	var needs []Need
	for table := range in.RequestItems {
		needs = append(needs, Need{"dynamodb:" + operation, named(table)})
	}
	for _, item := range in.TransactItems {
		for kind, part := range item {
			needs = append(needs, Need{"dynamodb:" + transactionActions[kind], named(part.TableName)})
		}
	}
	if len(needs) > 0 {
		return needs
	}
	on := named(in.TableName)
	if in.IndexName != "" {
		on = plan.IndexOf(on, in.IndexName)
	}
	return []Need{{"dynamodb:" + operation, on}}
}

func resourceNamed(name string, getenv func(string) string) plan.Resource {
	for variable, resource := range map[string]plan.Resource{
		deployment.RecordsTable:   plan.Records,
		deployment.LiveTable:      plan.Live,
		deployment.SecretARN:      plan.Secret,
		deployment.OIDCSecretARN:  plan.OIDCSecret,
		deployment.TimerARN:       plan.StateMachine,
		deployment.NotifyFunction: plan.Notifier,
		deployment.UserPoolID:     plan.UserPool,
	} {
		if name != "" && name == getenv(variable) {
			return resource
		}
	}
	return plan.Resource("unknown resource " + name)
}
