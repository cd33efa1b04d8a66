package awscall_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	cognito "github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider"
	pool "github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider/types"
	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/sesv2"
	"github.com/aws/aws-sdk-go-v2/service/sfn"
	"github.com/aws/smithy-go"

	"github.com/beckon/beckon/shared/awscall"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/channel"
	"github.com/beckon/beckon/shared/deployment"
	"github.com/beckon/beckon/shared/directory"
	"github.com/beckon/beckon/shared/mail"
	"github.com/beckon/beckon/shared/notifier"
	"github.com/beckon/beckon/shared/secrets"
	"github.com/beckon/beckon/shared/timer"
)

// wire takes the place of the network, so nothing is ever sent.
type wire func(*http.Request) (*http.Response, error)

func (w wire) Do(r *http.Request) (*http.Response, error) { return w(r) }

func (w wire) in(region string) aws.Config {
	return aws.Config{Region: region, HTTPClient: w, Credentials: credentials.NewStaticCredentialsProvider("test", "test", "token"), RetryMaxAttempts: 1}
}

func reply(status int, errorType, body string) (*http.Response, error) {
	return &http.Response{StatusCode: status, Header: http.Header{"X-Amzn-Errortype": {errorType}}, Body: io.NopCloser(strings.NewReader(body))}, nil
}

// sent spells all that a service goes by in the request that call makes.
func sent(t *testing.T, region string, call func(aws.Config)) (text string) {
	call(wire(func(r *http.Request) (*http.Response, error) {
		var body any
		if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
			t.Error(err)
		}
		signedFor, _, _ := strings.Cut(r.Header.Get("Authorization"), ",")
		text = fmt.Sprintln(r.Method, r.URL, strings.Split(signedFor, "/")[2:], body)
		for _, name := range []string{"Content-Type", "X-Amz-Target", "X-Amz-Invocation-Type", "X-Amz-Security-Token"} {
			text += fmt.Sprintln(name, r.Header.Values(name))
		}
		return reply(http.StatusOK, "", "{}")
	}).in(region))
	return text
}

func TestEachRequestIsTheOneThatTheSDKWouldSend(t *testing.T) {
	const arn, address = "arn:aws:lambda:us-east-1:000000000000:function:notify", "zoë+x@acme.test"
	ctx := t.Context()
	env := func(c aws.Config) deployment.Env {
		return deployment.Env{AWS: c, Getenv: func(string) string { return arn }, Log: slog.New(slog.DiscardHandler)}
	}
	job, request := beckon.Job{WorkspaceID: "w"}, &beckon.Request{ID: "r", State: beckon.Open, Deadline: time.Unix(1e9, 0)}
	digest := channel.Digest{To: address, Subject: "One waits", UnsubscribeURL: "https://acme.test/u"}
	payload, _ := json.Marshal(job)
	for name, pair := range map[string][2]func(aws.Config){
		"GetSecretValue": {
			func(c aws.Config) { _, _ = secrets.Reader(c, arn)(ctx, true) },
			func(c aws.Config) {
				_, _ = secretsmanager.NewFromConfig(c).GetSecretValue(ctx, &secretsmanager.GetSecretValueInput{SecretId: new(arn), VersionStage: new("AWSPREVIOUS")})
			},
		},
		"StartExecution": {
			func(c aws.Config) { _ = timer.New(c, arn).Start(ctx, "w", request) },
			func(c aws.Config) {
				input := `{"at":"` + request.Due().UTC().Format(time.RFC3339) + `","request":"r","workspace":"w"}`
				_, _ = sfn.NewFromConfig(c).StartExecution(ctx, &sfn.StartExecutionInput{StateMachineArn: new(arn), Name: new(beckon.DeriveID("w", "r")), Input: &input})
			},
		},
		"Invoke": {
			func(c aws.Config) { _ = notifier.New(env(c))(ctx, job) },
			func(c aws.Config) {
				_, _ = lambda.NewFromConfig(c).Invoke(ctx, &lambda.InvokeInput{FunctionName: new(arn), InvocationType: "Event", Payload: payload})
			},
		},
		"SendEmail": {
			func(c aws.Config) { _ = mail.New(c, "b@acme.test")(ctx, digest) },
			func(c aws.Config) {
				// The SDK's own types take what was sent, so a field that they don't know is missing from theirs.
				var in sesv2.SendEmailInput
				_ = mail.New(wire(func(r *http.Request) (*http.Response, error) {
					_ = json.NewDecoder(r.Body).Decode(&in)
					return reply(http.StatusOK, "", "{}")
				}).in(c.Region), "b@acme.test")(ctx, digest)
				_, _ = sesv2.NewFromConfig(c).SendEmail(ctx, &in)
			},
		},
		"AdminCreateUser": {
			func(c aws.Config) { directory.New(env(c)).Invite(ctx, address, false) },
			func(c aws.Config) {
				_, _ = cognito.NewFromConfig(c).AdminCreateUser(ctx, &cognito.AdminCreateUserInput{
					UserPoolId: new(arn), Username: new(address), DesiredDeliveryMediums: []pool.DeliveryMediumType{"EMAIL"},
					UserAttributes: []pool.AttributeType{{Name: new("email"), Value: new(address)}, {Name: new("email_verified"), Value: new("true")}},
				})
			},
		},
	} {
		for _, region := range []string{"us-east-1", "ap-southeast-7", "us-gov-west-1", "cn-north-1", "eusc-de-east-1"} {
			if ours, theirs := sent(t, region, pair[0]), sent(t, region, pair[1]); ours != theirs || ours == "" {
				t.Errorf("%s in %s sends\n%s\nand the SDK\n%s", name, region, ours, theirs)
			}
		}
	}
}

func TestARefusalsCodeIsReadAsTheSDKReadsIt(t *testing.T) {
	for _, c := range [][2]string{
		{"ExecutionAlreadyExists", ""},
		{"ExecutionAlreadyExists:http://internal.example/coral/", `{"__type":"Other"}`},
		{"", `{"__type":"com.amazonaws.swf.service.v2.model#ExecutionAlreadyExists","message":"It does."}`},
		{"", `{"code":"ExecutionAlreadyExists"}`},
	} {
		config := wire(func(*http.Request) (*http.Response, error) { return reply(http.StatusBadRequest, c[0], c[1]) }).in("us-east-1")
		_, err := sfn.NewFromConfig(config).StartExecution(t.Context(), &sfn.StartExecutionInput{StateMachineArn: new("a")})
		theirs, ok := errors.AsType[smithy.APIError](err)
		if ours := awscall.Refusal(awscall.New(config, "states").JSON(t.Context(), "1.0", "T", nil, nil)); !ok || ours.Code != theirs.ErrorCode() {
			t.Errorf("of %q we read %q, and the SDK %v", c, ours.Code, err)
		}
	}
}

func TestOnlyWhatMayPassIsTriedAgain(t *testing.T) {
	for _, c := range []struct {
		status int
		code   string
		tries  int
	}{
		{200, "", 1}, {0, "", 3}, {503, "", 3}, {429, "", 3}, {400, "ThrottlingException", 3}, {400, "TooManyRequestsException", 3},
		{400, "AccessDeniedException", 1}, {400, "LimitExceededException", 1},
	} {
		t.Run(fmt.Sprint(c.status, c.code), func(t *testing.T) {
			t.Parallel()
			tries := 0
			config := wire(func(*http.Request) (*http.Response, error) {
				if tries++; c.status == 0 {
					return nil, context.DeadlineExceeded
				}
				return reply(c.status, c.code, "")
			}).in("us-east-1")
			if _, err := awscall.New(config, "states").Post(t.Context(), "/", nil, nil); tries != c.tries || (err == nil) != (c.status == 200) {
				t.Errorf("%d tries, and then %v", tries, err)
			}
		})
	}
}
