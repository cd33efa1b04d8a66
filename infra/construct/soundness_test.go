package construct_test

import (
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-cdk-go/awscdk/v2"
	"github.com/aws/aws-cdk-go/awscdk/v2/awss3"
	"github.com/aws/jsii-runtime-go"
)

var reference = regexp.MustCompile(`"(?:Ref":|Fn::GetAtt":\[)"(\w+)"`)

// cycle returns a path of resources that need each other, if there is one.
func cycle(t template) []string {
	done := map[string]bool{}
	var visit func(path, next []string) []string
	visit = func(path, next []string) []string {
		for _, id := range next {
			if slices.Contains(path, id) {
				return append(path, id)
			}
			if done[id] {
				continue
			}
			needs := slices.Clone(t.Resources[id].DependsOn)
			for _, match := range reference.FindAllStringSubmatch(text(t.Resources[id].Properties), -1) {
				needs = append(needs, match[1])
			}
			if found := visit(append(path, id), needs); found != nil {
				return found
			}
			done[id] = true
		}
		return nil
	}
	return visit(nil, slices.Sorted(maps.Keys(t.Resources)))
}

func TestNoResourceNeedsItself(t *testing.T) {
	eachTemplate(t, func(t *testing.T, tmpl template) {
		if found := cycle(tmpl); found != nil {
			t.Errorf("a cycle: %v", found)
		}
	})

	// What would happen if the function that the timer calls knew the timer.
	tmpl := templates()["default"]
	tmpl.Resources = maps.Clone(tmpl.Resources)
	tmpl.Resources[tmpl.id("Lambda::Function", "expire")] = resource{
		Properties: map[string]any{"Timer": map[string]any{"Ref": tmpl.id("StepFunctions::StateMachine", "")}},
	}
	if cycle(tmpl) == nil {
		t.Error("a planted cycle was not found")
	}
}

func TestCDKNagFindsNothing(t *testing.T) {
	eachTemplate(t, func(t *testing.T, tmpl template) {
		for _, finding := range tmpl.findings {
			t.Error(finding)
		}
	})
	planted := synthesise("planted", func(stack awscdk.Stack) { awss3.NewBucket(stack, jsii.String("Open"), nil) })
	if len(planted.findings) == 0 {
		t.Error("cdk-nag passed a bucket with no logs and no TLS")
	}
}

func TestCfnLintFindsNothing(t *testing.T) {
	// W3005: the CDK makes each function depend on the role that it also refers to.
	args := []string{"--regions", "eu-west-1", "--ignore-checks", "W3005", "--template"}
	for _, tmpl := range templates() {
		args = append(args, tmpl.path)
	}
	if output, err := exec.CommandContext(t.Context(), "../../.tools/cfn-lint/bin/cfn-lint", args...).CombinedOutput(); err != nil {
		t.Errorf("cfn-lint, which make test installs: %v\n%s", err, output)
	}
}

func TestTwoDeploymentsFitInAnotherAppsStack(t *testing.T) {
	tmpl := synthesise("two", func(stack awscdk.Stack) {
		add(stack, "Staging", choices["default"])
		add(stack, "Production", choices["default"])
	})
	domains := tmpl.ids("Cognito::UserPoolDomain", "")
	if len(domains) != 2 || text(tmpl.at(domains[0], "Domain")) == text(tmpl.at(domains[1], "Domain")) {
		t.Errorf("want two different sign-in domains, got %v", domains)
	}
	if found := cycle(tmpl); found != nil {
		t.Errorf("a cycle: %v", found)
	}
}

func TestNoResourceHasAFixedName(t *testing.T) {
	tmpl := templates()["default"]
	for id, r := range tmpl.Resources {
		for _, property := range []string{"TableName", "FunctionName", "RoleName", "BucketName", "LogGroupName", "StateMachineName", "TopicName", "AlarmName", "Name"} {
			// An API's name is only a label.
			if name, fixed := r.Properties[property].(string); fixed && !strings.HasSuffix(r.Type, "::Api") {
				t.Errorf("%s is always called %q, so a second stack would collide", id, name)
			}
		}
	}
}

// A change to a logical id or to one of these properties makes CloudFormation start
// again with an empty resource, or fail. Changing this test is the last resort.
func TestUpgradesKeepTheRecordsTheSecretAndTheUsers(t *testing.T) {
	kept := map[string]map[string]string{
		"BeckonRecords4E0E6918": {
			"TableName": "null", "LocalSecondaryIndexes": "null", "ImportSourceSpecification": "null",
			"KeySchema":            `[{"AttributeName":"pk","KeyType":"HASH"},{"AttributeName":"sk","KeyType":"RANGE"}]`,
			"AttributeDefinitions": `[{"AttributeName":"pk","AttributeType":"S"},{"AttributeName":"sk","AttributeType":"S"}]`,
		},
		"BeckonSecretA972D78F": {
			"Name": "null", "SecretString": "null", "GenerateSecretString": `{"ExcludePunctuation":true,"PasswordLength":64}`,
		},
		"BeckonUsers3F922E7B": {
			"UsernameAttributes": `["email"]`, "AliasAttributes": "null", "Schema": "null", "UsernameConfiguration": `{"CaseSensitive":false}`,
		},
	}
	for _, name := range []string{"default", "cognito-with-options"} {
		tmpl := templates()[name]
		for id, properties := range kept {
			if r := tmpl.Resources[id]; r.DeletionPolicy != "Retain" || r.UpdateReplacePolicy != "Retain" {
				t.Errorf("%s: %s is gone, or no longer retained", name, id)
			}
			for property, want := range properties {
				if got := text(tmpl.at(id, property)); got != want {
					t.Errorf("%s: %s of %s changed from %s to %s", name, property, id, want, got)
				}
			}
		}
	}
}
