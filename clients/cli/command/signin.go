package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/pkg/browser"
	"golang.org/x/term"

	sdk "github.com/beckon/beckon/clients/sdk/go"
	"github.com/beckon/beckon/shared/protocol"
)

// signIn gets a report key by a short code, which the person confirms in a browser on any device.
func (c *computer) signIn(ctx context.Context, server string) (key string, err error) {
	client, err := sdk.New(server, "")
	if err != nil {
		return "", err
	}
	var code protocol.ConnectionCode
	if err := client.Call(ctx, http.MethodPost, "/v1/connect", protocol.NewConnection{OS: runtime.GOOS}, &code); err != nil {
		return "", fmt.Errorf("%s Nothing was changed", explain(server, err))
	}
	c.say("To sign in, open this address on any device:\n\n    %s\n\nand check that it shows the code %s. Waiting…", code.URL, code.Code)
	openBrowser(server, code.URL)

	ctx, cancel := context.WithTimeout(ctx, time.Duration(code.ExpiresSeconds)*time.Second)
	defer cancel()
	interval := time.Duration(max(code.IntervalSeconds, 1)) * time.Second
	for wait := interval; ; {
		result := protocol.ConnectionResult{State: "expired"}
		select {
		case <-ctx.Done():
		case <-time.After(wait):
			err := client.Call(ctx, http.MethodPost, "/v1/connect/collect", protocol.ConnectionPoll{Token: code.Token}, &result)
			if err != nil && refused(err) {
				return "", fmt.Errorf("%s Nothing was changed", explain(server, err))
			} else if err != nil {
				wait += interval
				continue
			}
		}
		switch result.State {
		case "approved":
			c.say("Signed in to %s as %s.", result.Workspace, result.Email)
			return parseReportKey(result.Key)
		case "denied":
			return "", errors.New("the sign-in was refused in the browser. Nothing was changed")
		case "expired":
			return "", errors.New("the code has expired. Run `beckon setup` for a new one")
		}
		wait = interval
	}
}

// openBrowser opens one of the server's pages, if the person is at this computer's own screen.
// The address is always printed too, so a failure needs no word.
func openBrowser(server, page string) {
	hasScreen := runtime.GOOS != "linux" || os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
	if hasScreen && os.Getenv("SSH_CONNECTION") == "" && term.IsTerminal(int(os.Stdin.Fd())) && strings.HasPrefix(page, server+"/") { //nolint:gosec // A descriptor fits an int.
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		go func() { _ = browser.OpenURL(page) }()
	}
}
