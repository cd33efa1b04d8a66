// Package directory makes the accounts of invited people in the deployment's own Cognito pool.
package directory

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	cognito "github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider"
	"github.com/aws/aws-sdk-go-v2/service/cognitoidentityprovider/types"

	"github.com/beckon/beckon/shared/deployment"
	"github.com/beckon/beckon/shared/protocol"
)

// Directory is the pool. With the team's own issuer there is none, and it does nothing.
type Directory struct {
	env  deployment.Env
	pool string
}

// New returns the directory that the environment describes.
func New(env deployment.Env) Directory {
	return Directory{env: env, pool: env.Getenv(deployment.UserPoolID)}
}

// OwnIssuer reports whether people sign in at the team's own issuer.
func (d Directory) OwnIssuer() bool { return d.pool == "" }

// Invite makes sure that the address has an account, and says what became of its email.
// With resend, someone who never used their temporary password is sent a new one.
//
// Past Cognito's daily cap on email the account is made without one, and its password is returned.
// Whoever invites then knows that password, so the address is left unverified: the account
// can accept a link, but can't claim another workspace's invitation to the same address.
func (d Directory) Invite(ctx context.Context, address string, resend bool) (mail protocol.Mail, password string) {
	if d.OwnIssuer() {
		return protocol.MailNone, ""
	}
	client := cognito.NewFromConfig(d.env.AWS, func(o *cognito.Options) { o.Retryer = retry.NewStandard(stopAtCap) })
	_, err := client.AdminCreateUser(ctx, d.newUser(address, true))
	if is[*types.UsernameExistsException](err) && resend {
		_, err = client.AdminCreateUser(ctx, &cognito.AdminCreateUserInput{
			UserPoolId: &d.pool, Username: &address,
			MessageAction: types.MessageActionTypeResend, DesiredDeliveryMediums: byEmail,
		})
	} else if is[*types.LimitExceededException](err) {
		input := d.newUser(address, false)
		input.MessageAction, input.TemporaryPassword = types.MessageActionTypeSuppress, aws.String(newPassword())
		if _, err = client.AdminCreateUser(ctx, input); err == nil {
			return protocol.MailCapped, *input.TemporaryPassword
		}
		d.env.Log.WarnContext(ctx, "no account could be made past Cognito's cap on email", "error", err)
		return protocol.MailFailed, ""
	}
	switch {
	case err == nil:
		return protocol.MailSent, ""
	case is[*types.UsernameExistsException](err), is[*types.UnsupportedUserStateException](err):
		return protocol.MailNone, ""
	}
	d.env.Log.WarnContext(ctx, "Cognito did not invite a user", "error", err)
	return protocol.MailFailed, ""
}

// stopAtCap keeps the SDK from taking the daily cap for throttling, and spending seconds on each address.
func stopAtCap(o *retry.StandardOptions) {
	o.Retryables = slices.Insert(o.Retryables, 0, retry.IsErrorRetryable(retry.IsErrorRetryableFunc(func(err error) aws.Ternary {
		if is[*types.LimitExceededException](err) {
			return aws.FalseTernary
		}
		return aws.UnknownTernary
	})))
}

// Left to itself, Cognito sends a text message.
var byEmail = []types.DeliveryMediumType{types.DeliveryMediumTypeEmail}

func (d Directory) newUser(address string, verified bool) *cognito.AdminCreateUserInput {
	return &cognito.AdminCreateUserInput{
		UserPoolId: &d.pool, Username: &address, DesiredDeliveryMediums: byEmail,
		UserAttributes: []types.AttributeType{
			{Name: aws.String("email"), Value: &address},
			{Name: aws.String("email_verified"), Value: aws.String(strconv.FormatBool(verified))},
		},
	}
}

// newPassword has every class of character that a pool's policy can ask for.
func newPassword() string { return "B7-" + strings.ToLower(rand.Text()) + "-k" }

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}
