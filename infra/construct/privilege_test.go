package construct_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/shared/deployment"
)

func (t template) function(name string) string { return t.id("Lambda::Function", "Beckon"+name) }

func (t template) variable(function, name string) string {
	value, ok := t.at(t.function(function), "Environment.Variables").(map[string]any)[name]
	if !ok {
		return ""
	}
	return text(value)
}

// allowed lists what a function's role may do, as "action resource".
func (t template) allowed(function string) []string {
	role := strings.TrimSuffix(text(t.at(t.function(function), "Role")), ".Arn}") + "}"
	var all []string
	for _, id := range t.ids("IAM::Policy", "") {
		if !slices.Contains(texts(t.at(id, "Roles")), role) {
			continue
		}
		statements, _ := t.at(id, "PolicyDocument.Statement").([]any)
		for _, item := range statements {
			statement, _ := item.(map[string]any)
			for _, action := range texts(statement["Action"]) {
				for _, arn := range texts(statement["Resource"]) {
					all = append(all, action+" "+arn)
				}
			}
		}
	}
	slices.Sort(all)
	return all
}

// planned lists what the plan grants, on the resources that the function's own variables name.
func (t template) planned(function plan.Function) []string {
	variable := func(name string) string { return t.variable(function.Name, name) }
	arnOf := strings.NewReplacer("}", ".Arn}").Replace
	socketAPI, _, _ := strings.Cut(strings.TrimPrefix(variable(deployment.CallbackURL), "https://"), ".")
	arns := map[plan.Resource]string{
		plan.Records:      arnOf(variable(deployment.RecordsTable)),
		plan.Live:         arnOf(variable(deployment.LiveTable)),
		plan.DueIndex:     arnOf(variable(deployment.LiveTable)) + "/index/due",
		plan.UserPool:     arnOf(variable(deployment.UserPoolID)),
		plan.Secret:       variable(deployment.SecretARN),
		plan.OIDCSecret:   variable(deployment.OIDCSecretARN),
		plan.StateMachine: variable(deployment.TimerARN),
		plan.Notifier:     arnOf(variable(deployment.NotifyFunction)),
		plan.Downloads:    strings.NewReplacer("https://", "", "RegionalDomainName}", "Arn}/*").Replace(variable(deployment.DownloadsURL)),
		plan.Connections:  "arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:" + socketAPI + "/" + plan.SocketStage,
	}
	if variable(deployment.EmailFrom) != "" {
		arns[plan.Email] = "arn:${AWS::Partition}:ses:${AWS::Region}:${AWS::AccountId}:identity/*"
	}
	logs := arnOf(text(t.at(t.function(function.Name), "LoggingConfig.LogGroup")))
	all := []string{"logs:CreateLogStream " + logs, "logs:PutLogEvents " + logs}
	for _, grant := range function.Grants {
		for _, action := range grant.Actions {
			switch arn := arns[grant.On]; {
			case grant.On == plan.Connections:
				all = append(all, "execute-api:ManageConnections "+arn+"/"+action+"/@connections/*")
			case arn != "" || grant.On != plan.UserPool && grant.On != plan.OIDCSecret && grant.On != plan.Email:
				all = append(all, action+" "+arn)
			}
		}
	}
	slices.Sort(all)
	return all
}

// The local stack holds every call of every test to the plan. This holds the template to it too.
func TestEachRoleAllowsExactlyWhatThePlanGrants(t *testing.T) {
	for _, name := range []string{"default", "own-issuer"} {
		tmpl := templates()[name]
		for _, function := range plan.Functions {
			if got, want := tmpl.allowed(function.Name), tmpl.planned(function); !slices.Equal(got, want) {
				t.Errorf("%s: %s may\n  %s\nwant\n  %s", name, function.Name, strings.Join(got, "\n  "), strings.Join(want, "\n  "))
			}
		}
		for _, id := range tmpl.ids("IAM::Role", "") {
			if tmpl.at(id, "ManagedPolicyArns") != nil || tmpl.at(id, "Policies") != nil {
				t.Errorf("%s: %s has policies besides its own", name, id)
			}
		}
	}
}

func TestWebReadsNoTableSecretOrKey(t *testing.T) {
	eachTemplate(t, func(t *testing.T, tmpl template) {
		for _, allowed := range tmpl.allowed(plan.Web) {
			if !strings.HasPrefix(allowed, "logs:") && !strings.HasPrefix(allowed, "s3:GetObject ") {
				t.Errorf("web may %s", allowed)
			}
		}
	})
}

func TestEveryPlannedVariableIsSet(t *testing.T) {
	cognito, own := templates()["default"], templates()["own-issuer"]
	for _, function := range plan.Functions {
		for _, name := range function.Variables {
			if cognito.variable(function.Name, name)+own.variable(function.Name, name) == "" {
				t.Errorf("the stack never sets %s for %s", name, function.Name)
			}
		}
	}
}
