// Package sdk puts a person in a program's loop. An Agent reports, asks and waits, and Actions answers and messages.
// Both are built on Client, which makes single calls.
//
// The socket is only a doorbell. Everything that counts is read over HTTPS and every
// call can be repeated, so a lost push or a dropped connection costs time and nothing else.
package sdk

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/beckon/beckon/shared/protocol"
)

const (
	callTimeout   = 15 * time.Second
	maxReplyBytes = 8 << 20
)

// Client calls one server with one key. It honours the proxy variables and the system's certificates.
type Client struct {
	server string
	key    string
	http   *http.Client
}

// New returns a client for the server, which must be HTTPS unless it is on this computer.
func New(server, key string) (*Client, error) {
	if err := checkAddress(server, "https", "http"); err != nil {
		return nil, err
	}
	return &Client{
		server: strings.TrimRight(server, "/"),
		key:    key,
		http: &http.Client{
			Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, IdleConnTimeout: time.Minute},
			// A redirect could take the key, or a request's content, somewhere else.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}, nil
}

func checkAddress(address, secure, plain string) error {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || (u.Scheme != secure && u.Scheme != plain) {
		return fmt.Errorf("%q is not an address that starts with %s://", address, secure)
	}
	ip, _ := netip.ParseAddr(u.Hostname())
	if u.Scheme == plain && !ip.IsLoopback() && !strings.EqualFold(u.Hostname(), "localhost") {
		return fmt.Errorf("%s needs %s://, since %s:// is only for a server on this computer", u.Host, secure, plain)
	}
	return nil
}

// Report sends a batch of events, or with none a heartbeat.
func (c *Client) Report(ctx context.Context, report protocol.Report) (protocol.Standing, error) {
	return post[protocol.Standing](ctx, c, "/v1/ingest/report", report)
}

// Ask raises a request. Await does so too, and waits for the answer.
func (c *Client) Ask(ctx context.Context, ask protocol.Ask) (protocol.Progress, error) {
	return post[protocol.Progress](ctx, c, "/v1/ingest/requests", ask)
}

// Collect reads how a request stands. Confirm an answer with an outcome event.
func (c *Client) Collect(ctx context.Context, id string, agent protocol.Identity) (protocol.Progress, error) {
	return post[protocol.Progress](ctx, c, "/v1/ingest/requests/"+url.PathEscape(id)+"/collect", protocol.Collect{Agent: agent})
}

// Claim takes waiting messages. Confirm each with a receipt event.
func (c *Client) Claim(ctx context.Context, claim protocol.Claim) (protocol.Claimed, error) {
	return post[protocol.Claimed](ctx, c, "/v1/ingest/messages/claim", claim)
}

func post[T any](ctx context.Context, c *Client, path string, in any) (T, error) {
	var out T
	err := c.Call(ctx, http.MethodPost, path, in, &out)
	return out, err
}

// Call makes one try at any route. Either of in and out may be nil. A refusal is an *Error.
func (c *Client) Call(ctx context.Context, method, path string, in, out any) (err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	var body []byte
	if in != nil {
		if body, err = protocol.Encode(in); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, c.server+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header = c.header()
	request.Header.Set("Content-Type", "application/json")
	response, err := c.http.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	switch {
	case err != nil:
		return err
	case response.StatusCode >= http.StatusMultipleChoices:
		return refusal(response.StatusCode, reply)
	case out == nil || response.StatusCode == http.StatusNoContent:
		return nil
	}
	if err := json.Unmarshal(reply, out); err != nil {
		return fmt.Errorf("the reply from %s is not Beckon's: %w", c.server, err)
	}
	return nil
}

func (c *Client) header() http.Header {
	header := http.Header{}
	if c.key != "" {
		header.Set("Authorization", "Bearer "+c.key)
	}
	return header
}
