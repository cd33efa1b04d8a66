package options

import (
	"errors"
	"fmt"
	"net"
	"net/mail"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

var (
	stackName   = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9-]{0,39}$`)
	hostName    = regexp.MustCompile(`^([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]+$`)
	certificate = regexp.MustCompile(`^arn:aws[a-z-]*:acm:[a-z0-9-]+:\d{12}:certificate/[\w-]+$`)
	kmsKey      = regexp.MustCompile(`^arn:aws[a-z-]*:kms:[a-z0-9-]+:\d{12}:key/[\w-]+$`)
	secret      = regexp.MustCompile(`^arn:aws[a-z-]*:secretsmanager:[a-z0-9-]+:\d{12}:secret:[\w/+=.@-]+-[A-Za-z0-9]{6}$`)
	policy      = regexp.MustCompile(`^(arn:aws[a-z-]*:iam::(\d{12}|aws):policy/)?[\w+=,.@/-]+$`)
	origin      = regexp.MustCompile(`^http://[\w.-]+:\d+$`)
	// tagText is what every service in the stack accepts in a tag.
	tagText = regexp.MustCompile(`^[\pL\pN _.:/=+@-]*$`)
)

// logPeriods are the retention periods that CloudWatch Logs offers.
var logPeriods = []int{1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653}

// maxOwnersLength leaves room for the rest of Lambda's 4 KB of variables.
const maxOwnersLength = 1500

type findings []error

func (f *findings) unless(ok bool, option, format string, args ...any) {
	if !ok {
		*f = append(*f, named(option, fmt.Errorf(format, args...)))
	}
}

func (f *findings) shape(option, value string, pattern *regexp.Regexp, what string) {
	f.unless(value == "" || pattern.MatchString(value), option, "%q is not %s", value, what)
}

func (f *findings) addresses(option string, addresses ...string) {
	for _, address := range addresses {
		parsed, err := mail.ParseAddress(address)
		f.unless(err == nil && parsed.Address == address, option, "%q is not an email address", address)
	}
}

// Check reports every option that is wrong, by name. The region may be empty if it isn't known yet.
func (o Options) Check(region string) error {
	var f findings
	f.unless(stackName.MatchString(o.StackName), "stackName", "%q is not a letter and up to 39 letters, digits or hyphens", o.StackName)
	f.unless(len(o.Owners) > 0, "owners", "name at least one, as in -c owners=me@example.com")
	f.unless(len(strings.Join(o.Owners, ",")) <= maxOwnersLength, "owners",
		"the list is over %d characters; name a few, who invite the rest", maxOwnersLength)
	f.addresses("owners", o.Owners...)
	f.addresses("existingUsers", o.ExistingUsers...)
	if o.EmailFrom != "" {
		f.addresses("emailFrom", o.EmailFrom)
	}
	if o.AlarmEmail != "" {
		f.addresses("alarmEmail", o.AlarmEmail)
	}
	o.checkIssuer(&f)

	f.shape("domain", o.Domain, hostName, "a lower-case host name such as beckon.example.com")
	f.unless(o.Domain == "" || o.CertificateARN != "", "certificateArn", "a domain needs a certificate")
	f.unless(o.Domain != "" || o.CertificateARN == "", "domain", "a certificate needs a domain")
	f.shape("certificateArn", o.CertificateARN, certificate, "an ACM certificate's ARN")
	f.shape("kmsKeyArn", o.KMSKeyARN, kmsKey, "a KMS key's ARN (an alias won't do)")
	// Not quoted, since it may be the secret itself.
	f.unless(o.OIDCSecretARN == "" || secret.MatchString(o.OIDCSecretARN), "oidcSecretArn", "give a secret's whole ARN, with its six-character suffix")
	f.shape("permissionsBoundary", o.PermissionsBoundary, policy, "a managed policy's name or ARN")
	for option, arn := range map[string]string{"certificateArn": o.CertificateARN, "kmsKeyArn": o.KMSKeyARN, "oidcSecretArn": o.OIDCSecretARN} {
		f.unless(arn == "" || region == "" || strings.Contains(arn, ":"+region+":"), option, "it must be in the stack's region, %s", region)
	}

	for key, value := range o.Tags {
		f.unless(key != "" && len(key) <= 128 && len(value) <= 256 && tagText.MatchString(key+value) && !strings.HasPrefix(strings.ToLower(key), "aws:"),
			"tags", "%q is not a tag that AWS accepts", key+"="+value)
	}
	f.unless(slices.Contains(logPeriods, o.LogDays), "logDays", "%d is not one of %v", o.LogDays, logPeriods)
	f.unless(o.AuditDays >= 1 && o.AuditDays <= 3653, "auditDays", "%d is not between 1 and 3653", o.AuditDays)
	f.unless(o.RequestsPerSecond >= 10, "requestsPerSecond", "%d is under 10", o.RequestsPerSecond)
	if o.Emulator != "" {
		f.unless(origin.MatchString(o.Emulator), "emulator", "%q is not an address such as http://127.0.0.1:4566", o.Emulator)
		f.unless(o.OIDCIssuer != "", "oidcIssuer", "an emulator needs one, since Cognito's issuer is at AWS")
	}
	return errors.Join(f...)
}

func (o Options) checkIssuer(f *findings) {
	if o.OIDCIssuer == "" {
		unused := o.OIDCClientID+o.OIDCSecretARN+o.OIDCGroupsClaim == "" && len(o.OIDCScopes) == 0 && !o.OIDCTrustEmails
		f.unless(unused, "oidcIssuer", "the other oidc options need it")
		return
	}
	f.unless(isWebAddress(o.OIDCIssuer, o.Emulator != ""), "oidcIssuer", "%q is not an https:// address", o.OIDCIssuer)
	f.unless(!strings.Contains(o.OIDCIssuer, "/.well-known/"), "oidcIssuer", "give the issuer, not its discovery document")
	f.unless(o.OIDCClientID != "", "oidcClientId", "an issuer needs a client id")
}

func isWebAddress(text string, orLoopback bool) bool {
	u, err := url.Parse(text)
	if err != nil || u.Host == "" || u.RawQuery != "" || u.Fragment != "" {
		return false
	}
	local := u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback()
	return u.Scheme == "https" || u.Scheme == "http" && orLoopback && local
}
