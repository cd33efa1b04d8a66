// Package directory makes the accounts of invited people in the deployment's own Cognito pool.
package directory

import (
	"context"
	"crypto/rand"
	"strconv"
	"strings"

	"github.com/beckon/beckon/shared/awscall"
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
	err := d.create(ctx, newUser(address, true))
	if is(err, "UsernameExistsException") && resend {
		err = d.create(ctx, user{Username: address, MessageAction: "RESEND"})
	} else if is(err, "LimitExceededException") {
		silent := newUser(address, false)
		silent.MessageAction, silent.TemporaryPassword = "SUPPRESS", newPassword()
		if err = d.create(ctx, silent); err == nil {
			return protocol.MailCapped, silent.TemporaryPassword
		}
		d.env.Log.WarnContext(ctx, "no account could be made past Cognito's cap on email", "error", err)
		return protocol.MailFailed, ""
	}
	switch {
	case err == nil:
		return protocol.MailSent, ""
	case is(err, "UsernameExistsException"), is(err, "UnsupportedUserStateException"):
		return protocol.MailNone, ""
	}
	d.env.Log.WarnContext(ctx, "Cognito did not invite a user", "error", err)
	return protocol.MailFailed, ""
}

// user is the input of AdminCreateUser.
type user struct {
	Pool                   string `json:"UserPoolId"`
	Username               string
	DesiredDeliveryMediums []string
	MessageAction          string      `json:",omitempty"`
	TemporaryPassword      string      `json:",omitempty"`
	UserAttributes         []attribute `json:",omitempty"`
}

type attribute struct{ Name, Value string }

func newUser(address string, verified bool) user {
	return user{Username: address, UserAttributes: []attribute{{"email", address}, {"email_verified", strconv.FormatBool(verified)}}}
}

func (d Directory) create(ctx context.Context, u user) error {
	// Left to itself, Cognito sends a text message.
	u.Pool, u.DesiredDeliveryMediums = d.pool, []string{"EMAIL"}
	return awscall.New(d.env.AWS, "cognito-idp").JSON(ctx, "1.1", "AWSCognitoIdentityProviderService.AdminCreateUser", u, nil)
}

// newPassword has every class of character that a pool's policy can ask for.
func newPassword() string { return "B7-" + strings.ToLower(rand.Text()) + "-k" }

func is(err error, code string) bool { return awscall.Refusal(err).Code == code }
