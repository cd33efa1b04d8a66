// Package smoke tries a running Beckon from outside, as a browser and an agent would.
package smoke

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/beckon/beckon/shared/protocol"
)

// stepTimeout is under the minute between sweeps, so that a broken timer usually shows.
const stepTimeout = 30 * time.Second

// Target is the Beckon to try.
type Target struct {
	URL string
	// ReportKey and ActionsKey belong to one member, in a workspace with Agent chats on.
	// Without them the run signs in by itself, which only an issuer for tests allows.
	ReportKey, ActionsKey string
	// NoSockets is for an emulator that delivers no WebSocket events.
	NoSockets bool
	// Transport is http.DefaultTransport if nil.
	Transport http.RoundTripper
}

type run struct {
	Target
	browser, script *http.Client
	workspace       string
	agent           protocol.Identity
	seq             int64
	request         string
	tab, doorbell   *websocket.Conn
}

// Run writes a line for each step, and stops at the first that fails, which its error names.
func Run(ctx context.Context, target Target, out io.Writer) error {
	jar, err := cookiejar.New(nil)
	if err != nil {
		return err
	}
	target.URL = strings.TrimRight(target.URL, "/")
	r := &run{Target: target, agent: newAgent(), browser: &http.Client{Transport: target.Transport, Jar: jar}, script: &http.Client{Transport: target.Transport}}
	defer r.leave(ctx)
	for _, step := range []struct {
		name string
		try  func(context.Context) error
	}{
		{"app", r.loadApp},
		{"sign-in", r.reachSignIn},
		{"download", r.download},
		{"keys", r.getKeys},
		{"socket", r.openSockets},
		{"request", r.raise},
		{"answer", r.answer},
		{"expiry", r.expire},
	} {
		if step.name == "socket" && r.NoSockets {
			fmt.Fprintf(out, "--  %-9s not tried: this emulator has no WebSockets\n", step.name)
			continue
		}
		began := time.Now()
		ctx, cancel := context.WithTimeout(ctx, stepTimeout)
		err := step.try(ctx)
		cancel()
		if err != nil {
			return fmt.Errorf("the step %q failed: %w", step.name, err)
		}
		fmt.Fprintf(out, "ok  %-9s %.1f s\n", step.name, time.Since(began).Seconds())
	}
	return nil
}
