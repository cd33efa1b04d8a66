package construct_test

import (
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/aws/aws-cdk-go/awscdk/v2"
	"github.com/aws/jsii-runtime-go"
	"github.com/cdklabs/cdk-nag-go/cdknag/v2"

	"github.com/beckon/beckon/infra/bundle"
	"github.com/beckon/beckon/infra/construct"
	"github.com/beckon/beckon/infra/options"
)

const (
	keyARN    = "arn:aws:kms:eu-west-1:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab"
	clientARN = "arn:aws:secretsmanager:eu-west-1:111122223333:secret:okta-AbCdEf"
)

// choices are the deployments that the tests look at, as CDK context.
var choices = map[string]map[string]any{
	"default": {"owners": "me@example.com"},
	"cognito-with-options": {
		"owners": "Me@Example.com, you@example.com, me@example.com, old@example.com", "existingUsers": "OLD@example.com", "mfa": "false",
		"domain": "beckon.example.com", "certificateArn": "arn:aws:acm:eu-west-1:111122223333:certificate/12345678-1234-1234-1234-123456789012",
		"kmsKeyArn": keyARN, "permissionsBoundary": "platform/boundary", "tags": "team=platform", "logDays": "90", "auditDays": "730",
		"alarmEmail": "ops@example.com", "requestsPerSecond": "2000", "socketAccessLogs": "true",
	},
	"own-issuer": {
		"owners": "me@example.com", "oidcIssuer": "https://example.okta.com", "oidcClientId": "abc", "oidcSecretArn": clientARN,
		"oidcScopes": "groups", "oidcGroupsClaim": "roles", "oidcTrustEmails": "true", "emailFrom": "beckon@example.com",
	},
	"emulator": {"owners": "me@example.com", "oidcIssuer": "http://127.0.0.1:4567", "oidcClientId": "abc", "emulator": "http://127.0.0.1:4566"},
}

type resource struct {
	Type                                string
	Properties                          map[string]any
	DependsOn                           []string
	DeletionPolicy, UpdateReplacePolicy string
}

type template struct {
	Resources map[string]resource
	path      string
	findings  []string
}

var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "beckon-construct"); err != nil {
		log.Fatal(err)
	}
	if err := bundle.ForAWS(scratch).Sketch(); err != nil {
		log.Fatal(err)
	}
	code := m.Run()
	jsii.Close()
	_ = os.RemoveAll(scratch)
	os.Exit(code)
}

// templates synthesises each choice once.
var templates = sync.OnceValue(func() map[string]template {
	all := map[string]template{}
	for name, context := range choices {
		all[name] = synthesise(name, func(stack awscdk.Stack) { add(stack, "Beckon", context) })
	}
	return all
})

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func add(stack awscdk.Stack, id string, context map[string]any) {
	must(construct.New(stack, id, must(options.Parse(context)), bundle.ForAWS(scratch)))
}

// synthesise uses the feature flags of cdk.json, so the template is the one that is deployed.
func synthesise(name string, fill func(awscdk.Stack)) template {
	var settings struct{ Context map[string]any }
	must(0, json.Unmarshal(must(os.ReadFile("../../cdk.json")), &settings))
	app := awscdk.NewApp(&awscdk.AppProps{Outdir: jsii.String(filepath.Join(scratch, name)), Context: &settings.Context})
	stack := awscdk.NewStack(app, jsii.String("Beckon"), nil)
	fill(stack)
	awscdk.Aspects_Of(app).Add(cdknag.NewAwsSolutionsChecks(nil), nil)
	artifact := app.Synth(nil).GetStackByName(stack.StackName())
	t := template{path: *artifact.TemplateFullPath()}
	must(0, json.Unmarshal(must(os.ReadFile(t.path)), &t))
	for _, message := range *artifact.Messages() {
		t.findings = append(t.findings, fmt.Sprint(*message.Id, ": ", message.Entry.Data)) //nolint:staticcheck // A message has no other way to its text.
	}
	return t
}

func eachTemplate(t *testing.T, check func(*testing.T, template)) {
	for name, synthesised := range templates() {
		t.Run(name, func(t *testing.T) { check(t, synthesised) })
	}
}

// ids lists the logical ids of one type that contain part.
func (t template) ids(kind, part string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(t.Resources)), func(id string) bool {
		return t.Resources[id].Type != "AWS::"+kind || !strings.Contains(strings.ToLower(id), strings.ToLower(part))
	})
}

// id finds the one resource of a type whose logical id contains part.
func (t template) id(kind, part string) string {
	ids := t.ids(kind, part)
	if len(ids) != 1 {
		panic(fmt.Sprintf("want one %s named like %q, found %v", kind, part, ids))
	}
	return ids[0]
}

// at follows a dotted path into a resource's properties.
func (t template) at(id, path string) any {
	var value any = t.Resources[id].Properties
	for key := range strings.SplitSeq(path, ".") {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value
}

// text writes a value with its references in the style of Fn::Sub.
func text(value any) string {
	object, _ := value.(map[string]any)
	if ref, ok := object["Ref"]; ok {
		return fmt.Sprintf("${%s}", ref)
	}
	if get, ok := object["Fn::GetAtt"].([]any); ok {
		return fmt.Sprintf("${%s.%s}", get[0], get[1])
	}
	if join, ok := object["Fn::Join"].([]any); ok {
		return strings.Join(texts(join[1]), text(join[0]))
	}
	if plain, ok := value.(string); ok {
		return plain
	}
	return string(must(json.Marshal(value)))
}

// texts takes a list, or a lone value as a list of one.
func texts(value any) []string {
	items, isList := value.([]any)
	if !isList {
		return []string{text(value)}
	}
	var all []string
	for _, item := range items {
		all = append(all, text(item))
	}
	return all
}
