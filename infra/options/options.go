// Package options is what a team may choose about its deployment, read from the
// CDK's context and checked before anything is built. It imports no CDK.
package options

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Options holds the choices. Start from Defaults. docs/deploy.md describes each.
type Options struct {
	StackName string
	// Owners may create workspaces. With Cognito each gets a user and an
	// invitation, unless also in ExistingUsers.
	Owners        []string
	ExistingUsers []string
	MFA           bool

	// OIDCIssuer replaces Cognito.
	OIDCIssuer      string
	OIDCClientID    string
	OIDCSecretARN   string
	OIDCScopes      []string
	OIDCGroupsClaim string
	OIDCTrustEmails bool

	Domain              string
	CertificateARN      string
	KMSKeyARN           string
	PermissionsBoundary string
	Tags                map[string]string
	LogDays             int
	AuditDays           int
	AlarmEmail          string
	EmailFrom           string
	RequestsPerSecond   int
	SocketAccessLogs    bool

	// Emulator is the address of the emulator that the stack is for, if it isn't for AWS.
	Emulator string
}

// Defaults returns the options of a deployment that chooses nothing.
func Defaults() Options {
	return Options{StackName: "Beckon", MFA: true, LogDays: 30, AuditDays: 365, RequestsPerSecond: 500}
}

// fields maps each context key to where its value goes.
func (o *Options) fields() map[string]any {
	return map[string]any{
		"stackName": &o.StackName, "owners": &o.Owners, "existingUsers": &o.ExistingUsers, "mfa": &o.MFA,
		"oidcIssuer": &o.OIDCIssuer, "oidcClientId": &o.OIDCClientID, "oidcSecretArn": &o.OIDCSecretARN,
		"oidcScopes": &o.OIDCScopes, "oidcGroupsClaim": &o.OIDCGroupsClaim, "oidcTrustEmails": &o.OIDCTrustEmails,
		"domain": &o.Domain, "certificateArn": &o.CertificateARN, "kmsKeyArn": &o.KMSKeyARN,
		"permissionsBoundary": &o.PermissionsBoundary, "tags": &o.Tags, "logDays": &o.LogDays,
		"auditDays": &o.AuditDays, "alarmEmail": &o.AlarmEmail, "requestsPerSecond": &o.RequestsPerSecond,
		"socketAccessLogs": &o.SocketAccessLogs, "emailFrom": &o.EmailFrom, "emulator": &o.Emulator,
	}
}

// Names lists the context keys.
func Names() []string { return slices.Sorted(maps.Keys(new(Options).fields())) }

// Parse reads options from the CDK's context, where a value is text from the
// command line or any JSON from a file. It doesn't Check them.
func Parse(context map[string]any) (Options, error) {
	o := Defaults()
	fields := o.fields()
	var errs []error
	for _, key := range slices.Sorted(maps.Keys(context)) {
		field, known := fields[key]
		switch {
		case known:
			errs = append(errs, named(key, set(field, context[key])))
		case !belongsToCDK(key):
			errs = append(errs, named(key, fmt.Errorf("there is no such option; there are %s", strings.Join(Names(), ", "))))
		}
	}
	return o, errors.Join(errs...)
}

func belongsToCDK(key string) bool {
	return strings.ContainsAny(key, ":@") || key == "acknowledged-issue-numbers" || key == "cli-telemetry"
}

func named(key string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("option %s: %w", key, err)
}

func set(field, value any) (err error) {
	text := strings.TrimSpace(fmt.Sprint(value))
	switch field := field.(type) {
	case *string:
		*field = text
	case *bool:
		if *field, err = strconv.ParseBool(text); err != nil {
			return fmt.Errorf("%q is neither true nor false", text)
		}
	case *int:
		if *field, err = strconv.Atoi(text); err != nil {
			return fmt.Errorf("%q is not a whole number", text)
		}
	case *[]string:
		*field = list(value)
	case *map[string]string:
		*field, err = pairs(value)
	}
	return err
}

func list(value any) []string {
	items, isArray := value.([]any)
	if !isArray {
		items = []any{value}
	}
	return strings.FieldsFunc(fmt.Sprintln(items...), func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
}

func pairs(value any) (map[string]string, error) {
	found := map[string]string{}
	if object, isObject := value.(map[string]any); isObject {
		for key, item := range object {
			found[key] = fmt.Sprint(item)
		}
		return found, nil
	}
	for pair := range strings.SplitSeq(fmt.Sprint(value), ",") {
		key, item, ok := strings.Cut(pair, "=")
		if !ok {
			return nil, fmt.Errorf("%q is not KEY=VALUE", pair)
		}
		found[strings.TrimSpace(key)] = strings.TrimSpace(item)
	}
	return found, nil
}
