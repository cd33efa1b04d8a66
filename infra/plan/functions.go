package plan

import (
	"time"

	"github.com/beckon/beckon/shared/deployment"
)

// The functions' names. Each has its main package in functions/NAME/cmd.
const (
	Ingest = "ingest"
	API    = "api"
	Web    = "web"
	Socket = "socket"
	Expire = "expire"
	Notify = "notify"
)

// Resource is a part of the deployment that a function may be granted.
type Resource string

// The resources that grants name.
const (
	Records      Resource = "records"
	Live         Resource = "live"
	DueIndex     Resource = "live/index/due"
	Secret       Resource = "secret"
	StateMachine Resource = "timer"
	// Notifier is the notify function. Email is SES, and exists only with an address to send from.
	Notifier Resource = "notifier"
	Email    Resource = "email"
	// Connections is the WebSocket stage's @connections. Its actions are HTTP methods.
	Connections Resource = "connections"
	// Downloads is the bucket of files too big for a Lambda response.
	Downloads Resource = "downloads"
	// UserPool exists only with Cognito, and OIDCSecret only with an issuer that needs one.
	UserPool   Resource = "user-pool"
	OIDCSecret Resource = "oidc-secret" //nolint:gosec // A resource's name, not a credential.
)

// Grant allows IAM actions on one resource.
type Grant struct {
	On      Resource
	Actions []string
}

// Function is a Lambda function with a role of its own.
type Function struct {
	Name     string
	MemoryMB int
	Timeout  time.Duration
	// Variables are all that the function may read. One with no value in a deployment stays unset.
	Variables []string
	Grants    []Grant
}

// A transaction has no IAM action of its own: each of its parts needs the
// action of the single call, and a condition check needs ConditionCheckItem.
const (
	batchGet = "dynamodb:BatchGetItem"
	query    = "dynamodb:Query"
	put      = "dynamodb:PutItem"
	remove   = "dynamodb:DeleteItem"
	check    = "dynamodb:ConditionCheckItem"

	invoke     = "lambda:InvokeFunction"
	readSecret = "secretsmanager:GetSecretValue" //nolint:gosec // An action's name, not a credential.
)

// gatewayTimeout is just under API Gateway's 30 s (29 s for a WebSocket route),
// so that a slow call is logged by the function that was slow.
const gatewayTimeout = 28 * time.Second

// Functions lists the deployment's functions.
var Functions = []Function{
	{
		Name: Ingest, MemoryMB: 256, Timeout: gatewayTimeout,
		Variables: withCore(deployment.TimerARN, deployment.NotifyFunction),
		Grants: []Grant{
			{Records, []string{batchGet, put, check}},
			{Live, []string{batchGet, query, put, remove}},
			{Secret, []string{readSecret}},
			{Connections, []string{"POST", "DELETE"}},
			{Notifier, []string{invoke}},
			{StateMachine, []string{"states:StartExecution"}},
		},
	},
	{
		Name: API, MemoryMB: 256, Timeout: gatewayTimeout,
		Variables: withCore(
			deployment.Owners, deployment.OIDCIssuer, deployment.OIDCClientID, deployment.OIDCSecretARN,
			deployment.OIDCTrustEmails, deployment.OIDCScopes, deployment.OIDCGroupsClaim,
			deployment.UserPoolID, deployment.SignOutURL, deployment.NotifyFunction, deployment.EmailFrom,
		),
		Grants: []Grant{
			{Records, []string{batchGet, query, put, remove, check}},
			{Live, []string{batchGet, query, put, remove}},
			{Secret, []string{readSecret}},
			{Connections, []string{"POST", "DELETE"}},
			{Notifier, []string{invoke}},
			{UserPool, []string{"cognito-idp:AdminCreateUser"}},
			{OIDCSecret, []string{readSecret}},
		},
	},
	{
		Name: Web, MemoryMB: 256, Timeout: 10 * time.Second,
		Variables: []string{deployment.PublicURL, deployment.SocketURL, deployment.DownloadsURL},
		Grants:    []Grant{{Downloads, []string{"s3:GetObject"}}},
	},
	{
		Name: Socket, MemoryMB: 256, Timeout: 10 * time.Second,
		Variables: withCore(),
		Grants: []Grant{
			{Records, []string{batchGet, put}},
			{Live, []string{batchGet, put, remove}},
		},
	},
	{
		Name: Expire, MemoryMB: 256, Timeout: 50 * time.Second,
		Variables: withCore(deployment.NotifyFunction),
		Grants: []Grant{
			{Records, []string{batchGet}},
			{Live, []string{batchGet, query, put, remove}},
			{DueIndex, []string{query}},
			{Secret, []string{readSecret}},
			{Connections, []string{"POST", "DELETE"}},
			{Notifier, []string{invoke}},
		},
	},
	{
		Name: Notify, MemoryMB: 256, Timeout: 90 * time.Second,
		Variables: withCore(deployment.EmailFrom),
		Grants: []Grant{
			{Records, []string{batchGet, query, put, remove}},
			{Live, []string{batchGet, query, put, remove}},
			{Secret, []string{readSecret}},
			{Email, []string{"ses:SendEmail"}},
		},
	},
}

// withCore adds to the variables that every function with a store gets.
func withCore(more ...string) []string {
	return append([]string{
		deployment.RecordsTable, deployment.LiveTable, deployment.SecretARN, deployment.AuditDays,
		deployment.PublicURL, deployment.SocketURL, deployment.CallbackURL,
	}, more...)
}
