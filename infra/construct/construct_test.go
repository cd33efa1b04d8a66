package construct_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-cdk-go/awscdk/v2"
	"github.com/aws/jsii-runtime-go"

	"github.com/beckon/beckon/infra/bundle"
	"github.com/beckon/beckon/infra/construct"
	"github.com/beckon/beckon/infra/options"
	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/shared/deployment"
)

func TestPropertiesThatBehaviourRestsOn(t *testing.T) {
	const with = "cognito-with-options"
	for _, c := range []struct{ template, kind, id, path, want string }{
		{"default", "DynamoDB::Table", "records", "PointInTimeRecoverySpecification.PointInTimeRecoveryEnabled", "true"},
		{"default", "DynamoDB::Table", "records", "DeletionProtectionEnabled", "true"},
		{"default", "DynamoDB::Table", "live", "PointInTimeRecoverySpecification", "null"},
		{"default", "DynamoDB::Table", "live", "StreamSpecification", "null"},
		{"default", "DynamoDB::Table", "live", "TimeToLiveSpecification", `{"AttributeName":"ttl","Enabled":true}`},
		{"default", "Cognito::UserPool", "", "AdminCreateUserConfig.AllowAdminCreateUserOnly", "true"},
		{"default", "Cognito::UserPool", "", "MfaConfiguration", "ON"},
		{"default", "Cognito::UserPoolClient", "", "AllowedOAuthFlows", `["code"]`},
		{"default", "Cognito::UserPoolDomain", "", "ManagedLoginVersion", "2"},
		{"default", "Cognito::ManagedLoginBranding", "", "UseCognitoProvidedValues", "true"},
		{"default", "ApiGatewayV2::Stage", "socket", "AutoDeploy", "true"},
		{"default", "ApiGatewayV2::Stage", "socket", "AccessLogSettings", "null"},
		{"default", "ApiGatewayV2::Route", "subscribe", "RouteResponseSelectionExpression", "$default"},
		{"default", "ApiGatewayV2::RouteResponse", "subscribe", "RouteResponseKey", "$default"},
		{"default", "ApiGatewayV2::IntegrationResponse", "", "IntegrationResponseKey", "$default"},
		{"default", "ApiGatewayV2::Route", "ping", "RouteResponseSelectionExpression", "null"},
		{"default", "Lambda::Function", "ingest", "Architectures", `["arm64"]`},
		{"default", "Lambda::Function", "ingest", "ReservedConcurrentExecutions", "null"},
		{with, "Cognito::UserPool", "", "MfaConfiguration", "OPTIONAL"},
		{with, "Cognito::UserPoolClient", "", "CallbackURLs", `["https://beckon.example.com/auth/callback"]`},
		{with, "ApiGatewayV2::Stage", "http", "DefaultRouteSettings", `{"ThrottlingBurstLimit":2000,"ThrottlingRateLimit":2000}`},
		{with, "DynamoDB::Table", "records", "SSESpecification.KMSMasterKeyId", keyARN},
		{with, "DynamoDB::Table", "live", "SSESpecification.KMSMasterKeyId", keyARN},
		{with, "SecretsManager::Secret", "", "KmsKeyId", keyARN},
		{with, "SNS::Subscription", "", "Endpoint", "ops@example.com"},
		{with, "Lambda::Function", "BeckonApi", "Environment.Variables." + deployment.AuditDays, "730"},
		{"own-issuer", "Lambda::Function", "BeckonApi", "Environment.Variables." + deployment.UserPoolID, "null"},
	} {
		tmpl := templates()[c.template]
		if got := text(tmpl.at(tmpl.id(c.kind, c.id), c.path)); got != c.want {
			t.Errorf("%s: %s of %s %s is %s, want %s", c.template, c.path, c.kind, c.id, got, c.want)
		}
	}
}

func TestTheTeamsPoliciesReachEveryResource(t *testing.T) {
	tmpl := templates()["cognito-with-options"]
	every := func(kind, path, want string) {
		ids := tmpl.ids(kind, "")
		if len(ids) == 0 {
			t.Errorf("there is no %s", kind)
		}
		for _, id := range ids {
			if got := text(tmpl.at(id, path)); !strings.Contains(got, want) {
				t.Errorf("%s of %s is %s, want %s", path, id, got, want)
			}
		}
	}
	every("IAM::Role", "PermissionsBoundary", ":iam::${AWS::AccountId}:policy/platform/boundary")
	every("Logs::LogGroup", "RetentionInDays", "90")
	every("Lambda::Function", "LoggingConfig.LogGroup", "${")
	for _, kind := range []string{"Lambda::Function", "DynamoDB::Table", "ApiGatewayV2::Api", "StepFunctions::StateMachine", "Logs::LogGroup", "S3::Bucket"} {
		every(kind, "Tags", `"platform"`)
	}
	if !slices.Contains(tmpl.allowed(plan.Socket), "kms:Decrypt "+keyARN) {
		t.Error("socket can't read tables that the team's key encrypts")
	}
}

func TestEachNewOwnerIsInvitedOnceTheAppAnswers(t *testing.T) {
	tmpl := templates()["cognito-with-options"]
	var invited []string
	for _, id := range tmpl.ids("Cognito::UserPoolUser", "") {
		invited = append(invited, text(tmpl.at(id, "Username")))
		if !slices.Contains(tmpl.Resources[id].DependsOn, tmpl.id("ApiGatewayV2::Stage", "http")) {
			t.Errorf("%s doesn't wait for the stage", id)
		}
	}
	if want := []string{"me@example.com", "you@example.com"}; !slices.Equal(invited, want) {
		t.Errorf("invited %v, want %v", invited, want)
	}
}

func TestAccessLogsHoldNoPathQueryOrHeader(t *testing.T) {
	tmpl := templates()["cognito-with-options"]
	harmless := strings.Fields("requestId integration.requestId routeKey status identity.sourceIp integration.error httpMethod responseLatency connectionId")
	for _, id := range tmpl.ids("ApiGatewayV2::Stage", "") {
		format := text(tmpl.at(id, "AccessLogSettings.Format"))
		if !strings.Contains(format, "$context.requestId") || tmpl.at(id, "DefaultRouteSettings.DataTraceEnabled") != nil {
			t.Errorf("%s traces data or logs no request id: %s", id, format)
		}
		for _, field := range regexp.MustCompile(`\$(?:context\.)?([\w.]+)`).FindAllStringSubmatch(format, -1) {
			if !slices.Contains(harmless, field[1]) {
				t.Errorf("%s logs %s", id, field[0])
			}
		}
	}
}

// What deploy-local can't show is exactly what docs/deploy.md says.
func TestTheEmulatorsStackLacksOnlyTheSocketsResponsesAndTheCopier(t *testing.T) {
	emulated := templates()["emulator"]
	for id, r := range templates()["own-issuer"].Resources {
		copier := strings.Contains(id, "CDKBucketDeployment") || strings.Contains(id, "Downloads") && !strings.Contains(id, "DownloadsBucket")
		if _, ok := emulated.Resources[id]; !ok && !copier && !strings.HasSuffix(r.Type, "Response") {
			t.Errorf("the emulator's stack lacks %s", id)
		}
	}
}

func TestTheConstructRefusesAWrongOptionByName(t *testing.T) {
	stack := awscdk.NewStack(awscdk.NewApp(nil), jsii.String("Other"), &awscdk.StackProps{Env: &awscdk.Environment{Region: jsii.String("us-east-2")}})
	chosen := options.Defaults()
	chosen.Owners, chosen.KMSKeyARN = []string{"me@example.com"}, keyARN
	if _, err := construct.New(stack, "Beckon", chosen, bundle.ForAWS(scratch)); err == nil || !strings.Contains(err.Error(), "kmsKeyArn") {
		t.Errorf("a key in another region: %v", err)
	}
}
