package signin

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/deployment"
	"github.com/beckon/beckon/shared/protocol"
)

const googleIssuer = "https://accounts.google.com"

// claims is what an issuer said of a person.
type claims map[string]any

// claims reads the ID token. Okta leaves email_verified and groups out of one that comes
// with an access token, so a token without the first is filled in from the UserInfo endpoint.
func (c *Client) claims(ctx context.Context, provider *oidc.Provider, token *oidc.IDToken, tokens *oauth2.Token) (claims, error) {
	var signed claims
	if err := token.Claims(&signed); err != nil {
		return nil, errors.Join(ErrBadToken, err)
	}
	if signed["email_verified"] != nil || provider.UserInfoEndpoint() == "" {
		return signed, nil
	}
	info, err := provider.UserInfo(ctx, oauth2.StaticTokenSource(tokens))
	if err != nil {
		return nil, errors.Join(ErrUnreachable, err)
	}
	var all claims
	if err := info.Claims(&all); err != nil || info.Subject != token.Subject {
		return nil, errors.Join(ErrBadToken, errors.New("UserInfo describes another subject"), err)
	}
	// Its word on whether an address is verified holds only for the address that it gave.
	delete(signed, "email_verified")
	if info.Email != "" {
		delete(signed, "email")
	} else {
		delete(all, "email_verified")
	}
	maps.Copy(all, signed)
	return all, nil
}

func (c claims) identity(env deployment.Env, subject string) beckon.Identity {
	issuer := env.Getenv(deployment.OIDCIssuer)
	who := beckon.Identity{
		PersonID: beckon.DeriveID("person", issuer, subject),
		Name:     protocol.Line(cmp.Or(c.text("name"), c.text("given_name")+" "+c.text("family_name")), beckon.MaxLabelChars),
		Groups:   c.list(cmp.Or(env.Getenv(deployment.OIDCGroupsClaim), "groups")),
		At:       env.Now(),
	}
	if seconds, ok := c["auth_time"].(float64); ok && who.At.Sub(time.Unix(int64(seconds), 0)) > time.Minute {
		who.At = time.Unix(int64(seconds), 0).UTC()
	}

	// Entra has no address for someone without a mailbox, but their user name is spelled as one.
	address, err := beckon.ParseAddress(cmp.Or(c.text("email"), c.text("preferred_username")))
	if err != nil {
		return who
	}
	who.Email = address
	switch verified := c["email_verified"]; verified {
	case true, "true": // Cognito spells it as a string for some people.
		who.Verified = c.text("email") != ""
	case nil:
		who.Verified = env.Getenv(deployment.OIDCTrustEmails) == "true"
	}
	// Anyone who once had a company's address can keep a private Google account under it. Only hd says that the company still manages it.
	if who.Verified && (issuer != googleIssuer || c.text("hd") != "") {
		who.Domain = address[strings.LastIndex(address, "@")+1:]
	}
	return who
}

func (c claims) text(name string) string {
	text, _ := c[name].(string)
	return text
}

// list reads a claim that is an array or, from some issuers when there is one value, a string.
func (c claims) list(name string) []string {
	if one := c.text(name); one != "" {
		return []string{one}
	}
	var texts []string
	values, _ := c[name].([]any)
	for _, value := range values {
		if text, ok := value.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}
