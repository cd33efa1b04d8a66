// Package signin is Beckon's OpenID Connect client: the code flow with PKCE,
// against Cognito or a team's own issuer.
//
// It keeps nothing between the two halves of a sign-in. The browser carries the
// Attempt in a cookie, which is what binds the issuer's answer to that browser.
package signin

import (
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/deployment"
	"github.com/beckon/beckon/shared/secrets"
)

// CallbackPath is where the issuer sends the browser back.
const CallbackPath = "/auth/callback"

// The ways in which a sign-in fails. Each is joined with its cause, which is for the log.
var (
	ErrUnreachable = beckon.Errorf(beckon.Unavailable, "issuer_unreachable",
		"Beckon can't reach your sign-in service. Try again in a moment. If it keeps happening, whoever runs Beckon should check the issuer's address.")
	ErrCodeRefused = beckon.Errorf(beckon.Unauthenticated, "code_refused",
		"Your sign-in service didn't confirm this sign-in. Try again. If it keeps happening, whoever runs Beckon should check the client's id and secret.")
	ErrBadToken = beckon.Errorf(beckon.Unauthenticated, "bad_token",
		"Your sign-in service's answer was out of date, or wasn't meant for this sign-in. Try again.")
)

// Client signs people in at one issuer.
type Client struct {
	env deployment.Env

	// The issuer is looked up at the first sign-in, so that its outage delays no other call.
	mu       sync.Mutex
	provider *oidc.Provider
}

// New returns the client that the environment describes.
func New(env deployment.Env) *Client { return &Client{env: env} }

// Begin returns the issuer's page for this attempt.
func (c *Client) Begin(ctx context.Context, attempt Attempt, loginHint string) (string, error) {
	provider, err := c.discover(ctx)
	if err != nil {
		return "", err
	}
	options := []oauth2.AuthCodeOption{oidc.Nonce(attempt.Nonce), oauth2.S256ChallengeOption(attempt.Verifier)}
	if loginHint != "" {
		options = append(options, oauth2.SetAuthURLParam("login_hint", loginHint))
	}
	if attempt.Again {
		options = append(options, oauth2.SetAuthURLParam("prompt", "login"))
	}
	return c.config(provider).AuthCodeURL(attempt.State, options...), nil
}

// Finish redeems the code that the browser came back with, and returns who the issuer says it is.
func (c *Client) Finish(ctx context.Context, attempt Attempt, code string) (beckon.Identity, error) {
	provider, err := c.discover(ctx)
	if err != nil {
		return beckon.Identity{}, err
	}
	ctx = oidc.ClientContext(ctx, c.env.HTTP)
	tokens, err := c.redeem(ctx, provider, attempt, code)
	if err != nil {
		return beckon.Identity{}, err
	}
	raw, _ := tokens.Extra("id_token").(string)
	token, err := provider.Verifier(&oidc.Config{ClientID: c.env.Getenv(deployment.OIDCClientID), Now: c.env.Now}).Verify(ctx, raw)
	if err != nil {
		return beckon.Identity{}, errors.Join(ErrBadToken, err)
	}
	if token.Subject == "" || subtle.ConstantTimeCompare([]byte(token.Nonce), []byte(attempt.Nonce)) != 1 {
		return beckon.Identity{}, errors.Join(ErrBadToken, errors.New("the token has no subject, or another attempt's nonce"))
	}
	said, err := c.claims(ctx, provider, token, tokens)
	if err != nil {
		return beckon.Identity{}, err
	}
	return said.identity(c.env, token.Subject), nil
}

func (c *Client) discover(ctx context.Context) (*oidc.Provider, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.provider == nil {
		if err := c.env.Require(deployment.OIDCIssuer, deployment.OIDCClientID); err != nil {
			return nil, err
		}
		provider, err := oidc.NewProvider(oidc.ClientContext(ctx, c.env.HTTP), c.env.Getenv(deployment.OIDCIssuer))
		if err != nil {
			return nil, errors.Join(ErrUnreachable, err)
		}
		c.provider = provider
	}
	return c.provider, nil
}

func (c *Client) config(provider *oidc.Provider) *oauth2.Config {
	return &oauth2.Config{
		ClientID:    c.env.Getenv(deployment.OIDCClientID),
		Endpoint:    provider.Endpoint(),
		RedirectURL: c.env.Getenv(deployment.PublicURL) + CallbackPath,
		Scopes:      append([]string{oidc.ScopeOpenID, "email", "profile"}, strings.Fields(c.env.Getenv(deployment.OIDCScopes))...),
	}
}

// redeem reads the client's secret each time, so that a new one needs no redeploy.
func (c *Client) redeem(ctx context.Context, provider *oidc.Provider, attempt Attempt, code string) (*oauth2.Token, error) {
	config := c.config(provider)
	if arn := c.env.Getenv(deployment.OIDCSecretARN); arn == "" {
		config.Endpoint.AuthStyle = oauth2.AuthStyleInParams
	} else {
		secret, err := secrets.Reader(c.env.AWS, arn)(ctx, false)
		if err != nil {
			return nil, fmt.Errorf("reading the OIDC client's secret: %w", err)
		}
		config.ClientSecret = strings.TrimSpace(secret)
	}
	tokens, err := config.Exchange(ctx, code, oauth2.VerifierOption(attempt.Verifier))
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok && refusal.ErrorCode != "" {
		return nil, errors.Join(ErrCodeRefused, errors.New(refusal.ErrorCode))
	}
	if err != nil {
		return nil, errors.Join(ErrUnreachable, err)
	}
	return tokens, nil
}
