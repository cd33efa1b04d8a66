package chatapp

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/beckon/beckon/shared/channel"
	"github.com/beckon/beckon/shared/egress"
)

// Call is one call to a service's JSON API.
type Call struct {
	// Service names it in errors, which never hold the address: a token may be part of that.
	Service, URL string
	Bearer       string
	// Body is posted. Without one the call is a GET.
	Body any
}

const maxReplyBytes = 1 << 20

// Failf words a failure for the settings.
func Failf(format string, args ...any) error { return channel.Failure(fmt.Sprintf(format, args...)) }

// Do decodes the reply, whatever its status, and returns that. It follows no redirect.
func (c Call) Do(ctx context.Context, client *http.Client, reply any) (status int, err error) {
	status, header, body, err := c.send(ctx, egress.WithoutRedirects(client))
	switch {
	case errors.Is(err, egress.ErrNotPublic):
		return 0, Failf("%s isn't on the public internet.", c.Service)
	case err != nil:
		return 0, Failf("%s can't be reached.", c.Service)
	case status == http.StatusTooManyRequests:
		return status, askedWait(header, body)
	case json.Unmarshal(body, reply) != nil:
		return status, Failf("%s gave an unexpected reply (HTTP %d).", c.Service, status)
	}
	return status, nil
}

func (c Call) send(ctx context.Context, client *http.Client) (status int, header http.Header, body []byte, err error) {
	method := http.MethodGet
	if c.Body != nil {
		method = http.MethodPost
		if body, err = json.Marshal(c.Body); err != nil {
			return 0, nil, nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, c.URL, bytes.NewReader(body))
	if err != nil {
		return 0, nil, nil, err
	}
	request.Header.Set("Content-Type", "application/json; charset=utf-8")
	if c.Bearer != "" {
		request.Header.Set("Authorization", "Bearer "+c.Bearer)
	}
	response, err := client.Do(request)
	if err != nil {
		return 0, nil, nil, err
	}
	defer response.Body.Close()
	body, err = io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	return response.StatusCode, response.Header, body, err
}

// askedWait reads Slack's header or Telegram's field. The bridge names no time.
func askedWait(header http.Header, body []byte) channel.Wait {
	var told struct {
		Parameters struct {
			RetryAfter json.Number `json:"retry_after"`
		}
	}
	_ = json.Unmarshal(body, &told) // Only Telegram's has it.
	return channel.RetryAfter(cmp.Or(told.Parameters.RetryAfter.String(), header.Get("Retry-After")), time.Now())
}
