package construct

import (
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-cdk-go/awscdk/v2"
	"github.com/aws/aws-cdk-go/awscdk/v2/awscognito"
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/jsii-runtime-go"

	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/shared/deployment"
)

const callbackPath = "/auth/callback"

// addSignIn sets up Cognito or the team's own issuer. It returns the scope of the owners' users.
func (b *Beckon) addSignIn() constructs.Construct {
	o := b.options
	b.variables[deployment.Owners] = strings.ToLower(strings.Join(o.Owners, ","))
	owners := b.group("Owners")
	if o.OIDCIssuer == "" {
		pool := b.addUserPool()
		b.addManagedLogin(pool)
		b.seedOwners(owners, pool)
		return owners
	}
	b.Outputs["RedirectUri"] = b.URL + callbackPath
	b.variables[deployment.OIDCIssuer] = o.OIDCIssuer
	b.variables[deployment.OIDCClientID] = o.OIDCClientID
	b.variables[deployment.OIDCScopes] = strings.Join(o.OIDCScopes, " ")
	b.variables[deployment.OIDCGroupsClaim] = o.OIDCGroupsClaim
	b.variables[deployment.OIDCTrustEmails] = strconv.FormatBool(o.OIDCTrustEmails)
	if o.OIDCSecretARN != "" {
		b.variables[deployment.OIDCSecretARN] = o.OIDCSecretARN
		b.arns[plan.OIDCSecret] = o.OIDCSecretARN
	}
	return owners
}

func (b *Beckon) addUserPool() awscognito.UserPool {
	yes := jsii.Bool(true)
	props := &awscognito.UserPoolProps{
		// Managed login, which alone honours prompt=login, needs this plan.
		FeaturePlan:         awscognito.FeaturePlan_ESSENTIALS,
		SelfSignUpEnabled:   jsii.Bool(false),
		SignInAliases:       &awscognito.SignInAliases{Email: yes},
		SignInCaseSensitive: jsii.Bool(false),
		AutoVerify:          &awscognito.AutoVerifiedAttrs{Email: yes},
		KeepOriginal:        &awscognito.KeepOriginalAttrs{Email: yes},
		AccountRecovery:     awscognito.AccountRecovery_EMAIL_ONLY,
		PasswordPolicy: &awscognito.PasswordPolicy{
			MinLength: jsii.Number(12), RequireLowercase: yes, RequireUppercase: yes, RequireDigits: yes, RequireSymbols: yes,
			TempPasswordValidity: awscdk.Duration_Days(jsii.Number(30)),
		},
		Mfa:             awscognito.Mfa_OPTIONAL,
		MfaSecondFactor: &awscognito.MfaSecondFactor{Otp: yes, Sms: jsii.Bool(false)},
		UserInvitation: &awscognito.UserInvitationConfig{
			EmailSubject: jsii.String("You are invited to Beckon"),
			// Nothing follows the password on its line, so that nobody copies a full stop with it.
			EmailBody: jsii.String("<p>You are invited to Beckon, where you answer your coding agents.</p>" +
				`<p>Sign in at <a href="` + b.URL + `">` + b.URL + "</a> as {username} with this temporary password:</p>" +
				"<p><code>{####}</code></p><p>It works for 30 days.</p>"),
		},
		DeletionProtection: yes,
		RemovalPolicy:      awscdk.RemovalPolicy_RETAIN,
	}
	if b.options.MFA {
		props.Mfa = awscognito.Mfa_REQUIRED
	}
	pool := awscognito.NewUserPool(b.Construct, jsii.String("Users"), props)
	if !b.options.MFA {
		accept(pool, "AwsSolutions-COG2", "The deployment chose mfa=false.")
	}
	for _, rule := range []string{"AwsSolutions-COG3", "AwsSolutions-COG8"} {
		accept(pool, rule, "Threat protection needs the Plus plan. Nobody can sign up, and a team that needs it can bring its own issuer.")
	}
	b.variables[deployment.UserPoolID] = *pool.UserPoolId()
	b.variables[deployment.OIDCIssuer] = *pool.UserPoolProviderUrl()
	b.arns[plan.UserPool] = *pool.UserPoolArn()
	b.Outputs["UserPoolId"] = *pool.UserPoolId()
	return pool
}

// addManagedLogin adds the sign-in pages and a public client, which PKCE protects.
func (b *Beckon) addManagedLogin(pool awscognito.UserPool) {
	scope := b.group("Login")
	// The prefix must be unique in the region and can't contain "aws". The stack's id ends in random hex.
	random := awscdk.Fn_Select(jsii.Number(4), awscdk.Fn_Split(jsii.String("-"),
		awscdk.Fn_Select(jsii.Number(2), awscdk.Fn_Split(jsii.String("/"), b.stack.StackId(), nil)), nil))
	domain := awscognito.NewUserPoolDomain(scope, jsii.String("Domain"), &awscognito.UserPoolDomainProps{
		UserPool:            pool,
		CognitoDomain:       &awscognito.CognitoDomainOptions{DomainPrefix: jsii.String("beckon-" + *random + (*scope.Node().Addr())[2:6])},
		ManagedLoginVersion: awscognito.ManagedLoginVersion_NEWER_MANAGED_LOGIN,
	})
	client := awscognito.NewUserPoolClient(scope, jsii.String("Client"), &awscognito.UserPoolClientProps{
		UserPool:                   pool,
		AuthFlows:                  &awscognito.AuthFlow{UserSrp: jsii.Bool(true)},
		PreventUserExistenceErrors: jsii.Bool(true),
		OAuth: &awscognito.OAuthSettings{
			Flows:        &awscognito.OAuthFlows{AuthorizationCodeGrant: jsii.Bool(true)},
			Scopes:       &[]awscognito.OAuthScope{awscognito.OAuthScope_OPENID(), awscognito.OAuthScope_EMAIL(), awscognito.OAuthScope_PROFILE()},
			CallbackUrls: jsii.Strings(b.URL + callbackPath),
			LogoutUrls:   jsii.Strings(b.URL),
		},
	})
	// A client with no style has no sign-in page.
	awscognito.NewCfnManagedLoginBranding(scope, jsii.String("Style"), &awscognito.CfnManagedLoginBrandingProps{
		UserPoolId: pool.UserPoolId(), ClientId: client.UserPoolClientId(), UseCognitoProvidedValues: jsii.Bool(true),
	}).Node().AddDependency(domain)
	b.variables[deployment.OIDCClientID] = *client.UserPoolClientId()
	b.variables[deployment.SignOutURL] = *domain.BaseUrl(nil) + "/logout?client_id=" + *client.UserPoolClientId() +
		"&logout_uri=https%3A%2F%2F" + strings.TrimPrefix(b.URL, "https://")
}

func (b *Beckon) seedOwners(scope constructs.Construct, pool awscognito.UserPool) {
	for _, owner := range b.options.Owners {
		owner = strings.ToLower(owner)
		exists := slices.ContainsFunc(b.options.ExistingUsers, func(user string) bool { return strings.EqualFold(user, owner) })
		if exists || scope.Node().TryFindChild(&owner) != nil {
			continue
		}
		// Retained, so that taking someone off the list doesn't delete who they are.
		awscognito.NewCfnUserPoolUser(scope, &owner, &awscognito.CfnUserPoolUserProps{
			UserPoolId: pool.UserPoolId(), Username: &owner, DesiredDeliveryMediums: jsii.Strings("EMAIL"),
			UserAttributes: []any{
				&awscognito.CfnUserPoolUser_AttributeTypeProperty{Name: jsii.String("email"), Value: &owner},
				&awscognito.CfnUserPoolUser_AttributeTypeProperty{Name: jsii.String("email_verified"), Value: jsii.String("true")},
			},
		}).ApplyRemovalPolicy(awscdk.RemovalPolicy_RETAIN, nil)
	}
}
