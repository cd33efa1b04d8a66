package command

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/clients/cli/install"
	sdk "github.com/beckon/beckon/clients/sdk/go"
	"github.com/beckon/beckon/shared/protocol"
)

// checkTimeout leaves room for a function's cold start, and doesn't keep a person waiting for a server that hangs.
const checkTimeout = 8 * time.Second

// computer is what the commands that look after this computer share.
type computer struct {
	console
	config config.Config
	site   install.Site
}

func thisComputer(cmd *cobra.Command) (*computer, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return nil, err
	}
	binary, err := install.Binary()
	if err != nil {
		return nil, err
	}
	c := config.Load()
	return &computer{newConsole(cmd), c, install.Site{Home: home, Dir: c.Dir, Binary: binary, Getenv: os.Getenv}}, nil
}

// save writes values to config.env. A new file ends the environment's say, so what that held goes into it too.
func (c *computer) save(values config.Values) (changed bool, err error) {
	carried := c.config.Source == config.FromEnvironment
	if carried {
		for name, value := range c.config.Own {
			if _, set := values[name]; !set {
				values[name] = value
			}
		}
	}
	if changed, err = c.config.Save(values); err != nil {
		return false, fmt.Errorf("the settings can't be saved: %w", err)
	}
	c.config = config.Load()
	if carried {
		c.say("The settings in the environment were copied to %s, which alone counts from now on.", c.config.File())
	}
	return changed, nil
}

// caps names each setting of which the person gets less than they chose.
func (c *computer) caps() (capped []string) {
	const format = "%s caps %s, so it is %s here, not %s."
	if remote, err := config.ParseRemote(c.config.Own[config.RemoteName]); err == nil && remote != c.config.Remote {
		capped = append(capped, fmt.Sprintf(format, c.config.Policy.File, config.RemoteName, c.config.Remote, remote))
	}
	if detail, err := config.ParseDetail(c.config.Own[config.DetailName]); err == nil && detail != c.config.Detail {
		capped = append(capped, fmt.Sprintf(format, c.config.Policy.File, config.DetailName, c.config.Detail, detail))
	}
	return capped
}

// sayNotes tells the person what is wrong with the settings, or caps them.
func (c *computer) sayNotes() {
	for _, note := range append(c.caps(), c.config.Problems...) {
		c.say("Note: %s", note)
	}
}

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
