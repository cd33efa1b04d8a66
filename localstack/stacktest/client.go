package stacktest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strconv"
	"strings"
	"testing"
)

// Client calls a stack as one person or program.
type Client struct {
	// Header is sent with every request.
	Header http.Header
	HTTP   *http.Client

	t    testing.TB
	base string
}

// Stranger has no credentials.
func (s *Stack) Stranger() *Client { return NewClient(s.t, s.URL) }

// NewClient is a stranger to the Beckon at base, which may be another process.
func NewClient(t testing.TB, base string) *Client {
	transport := &http.Transport{}
	t.Cleanup(transport.CloseIdleConnections)
	return &Client{Header: http.Header{}, HTTP: &http.Client{Transport: transport, Timeout: patience}, t: t, base: base}
}

// Bearer calls with a key.
func (s *Stack) Bearer(key string) *Client {
	c := s.Stranger()
	c.Header.Set("Authorization", "Bearer "+key)
	return c
}

// Browser keeps cookies and sends Origin, and is not signed in yet.
func (s *Stack) Browser() *Client { return s.Stranger().AsBrowser() }

// AsBrowser makes the client keep cookies and send Origin.
func (c *Client) AsBrowser() *Client {
	c.HTTP.Jar, _ = cookiejar.New(nil)
	c.Header.Set("Origin", c.base)
	return c
}

// SignIn is a new browser that has gone through the real sign-in as this address.
func (s *Stack) SignIn(email string) *Client {
	s.t.Helper()
	c := s.SignInWith(email, nil)
	c.Get("/v1/me").Want(http.StatusOK)
	return c
}

// SignInWith lays claims over those of the ID token; a nil value removes one.
// It leaves it to the test to see whether the person got in.
func (s *Stack) SignInWith(email string, claims map[string]any) *Client {
	s.t.Helper()
	s.stack.Issuer.SetClaims(email, claims)
	c := s.Browser()
	c.Get("/auth/login?login_hint=" + url.QueryEscape(email))
	return c
}

// Get is Do with GET.
func (c *Client) Get(path string) Response {
	c.t.Helper()
	return c.Do(http.MethodGet, path, nil)
}

// Post is Do with POST.
func (c *Client) Post(path string, body any) Response {
	c.t.Helper()
	return c.Do(http.MethodPost, path, body)
}

// Put is Do with PUT.
func (c *Client) Put(path string, body any) Response {
	c.t.Helper()
	return c.Do(http.MethodPut, path, body)
}

// Patch is Do with PATCH.
func (c *Client) Patch(path string, body any) Response {
	c.t.Helper()
	return c.Do(http.MethodPatch, path, body)
}

// Delete is Do with DELETE.
func (c *Client) Delete(path string) Response {
	c.t.Helper()
	return c.Do(http.MethodDelete, path, nil)
}

// Do calls a path or a whole URL, and follows redirects. The body is sent as JSON, or as it is if it is a []byte.
func (c *Client) Do(method, path string, body any) Response {
	c.t.Helper()
	if strings.HasPrefix(path, "/") {
		path = c.base + path
	}
	request, err := http.NewRequestWithContext(c.t.Context(), method, path, bytes.NewReader(encode(c.t, body)))
	must(c.t, err)
	request.Header = c.Header.Clone()
	if body != nil && request.Header.Get("Content-Type") == "" {
		request.Header.Set("Content-Type", "application/json")
	}
	response, err := c.HTTP.Do(request)
	must(c.t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	must(c.t, err)
	return Response{
		Status: response.StatusCode, Header: response.Header, Body: data, URL: response.Request.URL,
		t: c.t, request: method + " " + path,
	}
}

// Response is a reply, read whole.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
	// URL is where the redirects ended.
	URL *url.URL

	t       testing.TB
	request string
}

// Want ends the test unless the response has this status.
func (r Response) Want(status int) Response {
	r.t.Helper()
	if r.Status != status {
		r.t.Fatalf("%s: status %d, want %d: %.1000s", r.request, r.Status, status, r.Body)
	}
	return r
}

// Into decodes the body.
func (r Response) Into(v any) {
	r.t.Helper()
	if err := json.Unmarshal(r.Body, v); err != nil {
		r.t.Fatalf("%s: %v in the reply (%d) %.1000q", r.request, err, r.Status, r.Body)
	}
}

// Value is the JSON value at a path such as "items.0.id", or nil if there is none.
func (r Response) Value(path string) any {
	r.t.Helper()
	var value any
	r.Into(&value)
	for step := range strings.SplitSeq(path, ".") {
		list, _ := value.([]any)
		object, _ := value.(map[string]any)
		if i, err := strconv.Atoi(step); err == nil && i < len(list) {
			value = list[i]
		} else {
			value = object[step]
		}
	}
	return value
}

// String is Value as text, and empty if there is none.
func (r Response) String(path string) string {
	r.t.Helper()
	if value := r.Value(path); value != nil {
		return fmt.Sprint(value)
	}
	return ""
}

// Items are a list's items. The response must be a list, so that a refusal never passes for an empty one.
func (r Response) Items() []map[string]any {
	r.t.Helper()
	var list struct{ Items []map[string]any }
	r.Want(http.StatusOK).Into(&list)
	return list.Items
}

// Code is an error's stable code.
func (r Response) Code() string {
	r.t.Helper()
	return r.String("code")
}
