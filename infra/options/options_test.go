package options_test

import (
	"maps"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/beckon/beckon/infra/options"
)

func TestAWrongOptionIsNamed(t *testing.T) {
	type context = map[string]any
	const certificate = "arn:aws:acm:us-east-1:111122223333:certificate/abc"
	for _, c := range []struct {
		given context
		want  string
	}{
		{context{"owner": "me@example.com"}, "option owner: there is no such option"},
		{context{"owners": ""}, "option owners: name at least one"},
		{context{"owners": "*"}, `option owners: "*" is not an email address`},
		{context{"owners": strings.Repeat("someone@example.com,", 100)}, "option owners: the list is over"},
		{context{"stackName": "my_stack"}, "option stackName"},
		{context{"mfa": "perhaps"}, "option mfa"},
		{context{"logDays": "31"}, "option logDays"},
		{context{"auditDays": "1y"}, "option auditDays"},
		{context{"auditDays": 0.0}, "option auditDays"},
		{context{"requestsPerSecond": "0"}, "option requestsPerSecond"},
		{context{"emailFrom": "beckon"}, "option emailFrom"},
		{context{"alarmEmail": "ops"}, "option alarmEmail"},
		{context{"tags": "team"}, "option tags"},
		{context{"tags": "aws:team=x"}, "option tags"},
		{context{"domain": "beckon.example.com"}, "option certificateArn: a domain needs"},
		{context{"domain": "https://beckon.example.com", "certificateArn": certificate}, "option domain"},
		{context{"domain": "beckon.example.com", "certificateArn": certificate}, "option certificateArn: it must be in the stack's region"},
		{context{"kmsKeyArn": "alias/mine"}, "option kmsKeyArn"},
		{context{"permissionsBoundary": "two words"}, "option permissionsBoundary"},
		{context{"oidcClientId": "abc"}, "option oidcIssuer"},
		{context{"oidcIssuer": "https://id.example.com"}, "option oidcClientId"},
		{context{"oidcIssuer": "http://127.0.0.1:1", "oidcClientId": "abc"}, "option oidcIssuer"},
		{context{"oidcIssuer": "https://id.example.com/.well-known/openid-configuration", "oidcClientId": "abc"}, "not its discovery document"},
		{context{"oidcIssuer": "https://id.example.com", "oidcClientId": "abc", "oidcSecretArn": "okta"}, "option oidcSecretArn"},
		{context{"emulator": "http://127.0.0.1:4566"}, "option oidcIssuer"},
		{context{"emulator": "http://localhost"}, "option emulator"},
	} {
		given := context{"owners": "me@example.com"}
		maps.Copy(given, c.given)
		chosen, err := options.Parse(given)
		if err == nil {
			err = chosen.Check("eu-west-1")
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: got %v, want %q", c.given, err, c.want)
		}
	}
}

func TestAClientSecretPastedInPlaceOfItsARNIsNotPrinted(t *testing.T) {
	chosen := options.Defaults()
	chosen.OIDCSecretARN = "hunter2"
	if err := chosen.Check(""); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}

func TestTheCommandLineAndAFileMeanTheSame(t *testing.T) {
	want := options.Defaults()
	want.Owners, want.MFA, want.LogDays = []string{"a@example.com", "b@example.com"}, false, 90
	want.Tags = map[string]string{"team": "dev tools", "cost": "42"}
	for _, given := range []map[string]any{
		{"owners": " a@example.com; b@example.com,\n", "mfa": "FALSE", "logDays": "90 ", "tags": "team=dev tools, cost=42"},
		{
			"owners": []any{"a@example.com", "b@example.com"}, "mfa": false, "logDays": 90.0,
			"tags": map[string]any{"team": "dev tools", "cost": 42.0}, "@aws-cdk/core:flag": true, "aws:cdk:enable-path-metadata": true,
		},
	} {
		got, err := options.Parse(given)
		if err != nil || got.Check("") != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%v: got %+v, %v", given, got, err)
		}
	}
}

func TestEveryOptionIsDocumented(t *testing.T) {
	doc, err := os.ReadFile("../../docs/deploy.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range options.Names() {
		if !strings.Contains(string(doc), "`"+name+"`") {
			t.Errorf("docs/deploy.md doesn't describe %s", name)
		}
	}
}
