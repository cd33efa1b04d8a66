package command

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"runtime"

	sdk "github.com/beckon/beckon/clients/sdk/go"
	"github.com/beckon/beckon/shared/protocol"
)

func (c *computer) ref() *protocol.ComputerRef {
	return &protocol.ComputerRef{ID: c.config.Computer, OS: runtime.GOOS, Detail: c.config.Detail}
}

// checkIn tells the server how this computer is set, and learns how its gates stand.
func (c *computer) checkIn(ctx context.Context) (protocol.CheckedIn, error) {
	hooks := []string{}
	for _, agent := range installers() {
		if status := agent.Inspect(c.site); status.File != "" && len(status.Problems) == 0 {
			hooks = append(hooks, agent.Kind())
		}
	}
	return check(ctx, c.config.Server, c.config.Key, protocol.CheckIn{Computer: c.ref(), Remote: c.config.Remote, Hooks: &hooks})
}

func check(ctx context.Context, server, key string, in protocol.CheckIn) (out protocol.CheckedIn, err error) {
	client, err := sdk.New(server, key)
	if err != nil {
		return out, err
	}
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	err = client.Call(ctx, http.MethodPost, "/v1/ingest/check", in, &out)
	return out, err
}

// report makes one try at sending an agent's last events. If they are lost, the server ends it in time for its silence.
func (c *computer) report(ctx context.Context, agent protocol.Identity, events ...protocol.Event) {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	if client, err := sdk.New(c.config.Server, c.config.Key); err == nil {
		_, _ = client.Report(ctx, protocol.Report{Agent: agent, Events: events})
	}
}

// refused reports whether the server turned the call down, as opposed to being away or busy.
func refused(err error) bool {
	return !sdk.Temporary(err) && sdk.AsError(err).Status != http.StatusTooManyRequests
}

// keyRefused reports whether it was the key that Beckon turned down.
func keyRefused(err error) bool {
	e := sdk.AsError(err)
	return e != nil && e.Code != "" && (e.Status == http.StatusUnauthorized || e.Status == http.StatusForbidden)
}

// explain words a failed call for the person.
func explain(server string, err error) string {
	if e := sdk.AsError(err); e != nil && e.Code != "" {
		return e.Message
	} else if e != nil {
		return fmt.Sprintf("%s replied %d %s, which is not Beckon's reply.", server, e.Status, http.StatusText(e.Status))
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return server + " didn't reply in time."
	}
	if e, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Sprintf("%s has a certificate that this computer doesn't trust (%v). "+
			"If it is your company's, add its authority to the system's certificates or, on Linux, name it in SSL_CERT_FILE.", server, e.Err)
	}
	if e, ok := errors.AsType[*url.Error](err); ok {
		err = e.Err
	}
	return fmt.Sprintf("%s can't be reached: %v.", server, err)
}

// gates returns the server's checks, less those that are better made here.
func gates(in protocol.CheckedIn) (checks []protocol.Check) {
	for _, check := range in.Checks {
		if check.Name == "key" || check.Name == "seen" || check.Name == "hooks" {
			continue
		}
		switch next := check.Next; {
		case next == nil:
		case next.Command != "":
			check.Detail += " Run `" + next.Command + "`."
		case next.Setting != "":
			check.Detail += " " + in.AppURL + "/settings/" + next.Setting
		default:
			check.Detail += " " + in.AppURL
		}
		checks = append(checks, check)
	}
	return checks
}
