package deployment

// The environment variables that the stack sets.
const (
	// RecordsTable and LiveTable are the names of the two DynamoDB tables.
	RecordsTable = "BECKON_RECORDS_TABLE"
	LiveTable    = "BECKON_LIVE_TABLE"
	// SecretARN names the Secrets Manager secret that content keys derive from.
	SecretARN = "BECKON_SECRET_ARN" //nolint:gosec // A variable's name, not a credential.
	// PublicURL is the app's origin, with no trailing slash.
	PublicURL = "BECKON_PUBLIC_URL"
	// SocketURL is where clients open a WebSocket.
	SocketURL = "BECKON_SOCKET_URL"
	// CallbackURL is the WebSocket stage's management endpoint, without /@connections.
	CallbackURL = "BECKON_CALLBACK_URL"
	// TimerARN names the state machine that expires a request.
	TimerARN = "BECKON_TIMER_ARN"
	// NotifyFunction is the name of the notify function.
	NotifyFunction = "BECKON_NOTIFY_FUNCTION"
	// EmailFrom is the address, verified in SES, that the daily email comes from. Unset means no email.
	EmailFrom = "BECKON_EMAIL_FROM"
	// DownloadsURL is the address of the S3 bucket of files too big for a response.
	DownloadsURL = "BECKON_DOWNLOADS_URL"
	// AuditDays is how long audit entries are kept. Unset means a year.
	AuditDays = "BECKON_AUDIT_DAYS"

	// Owners lists, with commas, the addresses that may create workspaces. "*" admits anyone.
	Owners = "BECKON_OWNERS"
	// OIDCIssuer and OIDCClientID name the OpenID Connect client.
	OIDCIssuer   = "BECKON_OIDC_ISSUER"
	OIDCClientID = "BECKON_OIDC_CLIENT_ID"
	// OIDCSecretARN names the secret that holds the client's secret. Unset means a public client.
	OIDCSecretARN = "BECKON_OIDC_SECRET_ARN" //nolint:gosec // A variable's name, not a credential.
	// OIDCTrustEmails is "true" when the issuer's addresses count as verified without its saying so.
	OIDCTrustEmails = "BECKON_OIDC_TRUST_EMAILS"
	// OIDCScopes lists, with spaces, scopes to ask for beyond openid, email and profile.
	OIDCScopes = "BECKON_OIDC_SCOPES"
	// OIDCGroupsClaim names the claim that lists a person's groups. Unset means "groups".
	OIDCGroupsClaim = "BECKON_OIDC_GROUPS_CLAIM"
	// UserPoolID is set when the issuer is the stack's own Cognito pool, in which an invitation creates the user.
	UserPoolID = "BECKON_USER_POOL_ID"
	// SignOutURL is where a browser goes to end its session at the issuer too. It may be unset.
	SignOutURL = "BECKON_SIGN_OUT_URL"
)
