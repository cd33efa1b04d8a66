package rehearsal

import (
	"context"
	"errors"
	"net"
	"net/http"

	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager/types"
	"github.com/oauth2-proxy/mockoidc"

	"github.com/beckon/beckon/infra/smoke"
	"github.com/beckon/beckon/localstack/emulator"
)

type issuer struct {
	// context has the options that point the stack at the issuer.
	context []string
	stop    func()
}

// startIssuer serves an issuer that signs anyone in as the smoke test's owner. It stands
// in for a team's own, since an emulator's Cognito names an issuer that is at AWS.
func (r Rehearsal) startIssuer(ctx context.Context) (issuer, error) {
	server, err := mockoidc.NewServer(nil)
	if err != nil {
		return issuer{}, err
	}
	server.ClientID, server.ClientSecret = "beckon", "rehearsal"
	arn, err := r.storeSecret(ctx, server.ClientSecret)
	if err != nil {
		return issuer{}, err
	}
	err = server.AddMiddleware(func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			if request.URL.Path == mockoidc.AuthorizationEndpoint {
				server.QueueUser(&mockoidc.MockUser{Subject: "smoke", Email: smoke.Email, EmailVerified: true})
			}
			next.ServeHTTP(w, request)
		})
	})
	if err != nil {
		return issuer{}, err
	}
	listener, err := net.Listen("tcp", r.IssuerAddress)
	if err != nil {
		return issuer{}, err
	}
	if err := server.Start(listener, nil); err != nil {
		return issuer{}, err
	}
	return issuer{
		context: []string{"oidcIssuer=" + server.Issuer(), "oidcClientId=" + server.ClientID, "oidcSecretArn=" + arn},
		stop:    func() { _ = server.Shutdown() },
	}, nil
}

func (r Rehearsal) storeSecret(ctx context.Context, value string) (arn string, err error) {
	client, name := secretsmanager.NewFromConfig(emulator.Config(r.Endpoint)), "beckon-rehearsal-client"
	_, err = client.CreateSecret(ctx, &secretsmanager.CreateSecretInput{Name: &name, SecretString: &value})
	if _, exists := errors.AsType[*types.ResourceExistsException](err); err != nil && !exists {
		return "", err
	}
	found, err := client.DescribeSecret(ctx, &secretsmanager.DescribeSecretInput{SecretId: &name})
	if err != nil {
		return "", err
	}
	return *found.ARN, nil
}
