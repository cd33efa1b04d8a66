package smoke

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"

	"github.com/beckon/beckon/shared/protocol"
)

// call sends JSON with a key, or as the browser if key is empty, and decodes the reply into out unless that is nil.
func (r *run) call(ctx context.Context, key, method, path string, in, out any) error {
	var body []byte
	if in != nil {
		var err error
		if body, err = json.Marshal(in); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, r.URL+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	client := r.script
	if key == "" {
		client = r.browser
		request.Header.Set("Origin", r.URL)
	} else {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	reply, _, err := send(client, request, http.StatusOK, http.StatusCreated)
	if err != nil || out == nil {
		return err
	}
	return json.Unmarshal(reply, out)
}

// get follows redirects as the browser, and also returns the address where they ended.
func (r *run) get(ctx context.Context, path string, want ...int) (body []byte, end *url.URL, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, r.URL+path, nil)
	if err != nil {
		return nil, nil, err
	}
	return send(r.browser, request, append(want, http.StatusOK)...)
}

func send(client *http.Client, request *http.Request, want ...int) (body []byte, end *url.URL, err error) {
	response, err := client.Do(request)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	last := response.Request.URL
	body, err = io.ReadAll(response.Body)
	if err == nil && !slices.Contains(want, response.StatusCode) {
		err = fmt.Errorf("%s %s%s gave %s: %s", request.Method, last.Host, last.Path, response.Status, words(body))
	}
	return body, last, err
}

var markup = regexp.MustCompile(`(?s)<style.*?</style>|<script.*?</script>|<[^>]*>`)

// words is what a page or a problem says, in a line.
func words(body []byte) string {
	return protocol.Line(string(markup.ReplaceAll(body, []byte(" "))), 400)
}
