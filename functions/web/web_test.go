package web_test

import (
	"net/http"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/beckon/beckon/localstack/stacktest"
)

const (
	page = "<!doctype html>the app"
	// Compressed files are not UTF-8, so they survive the gateway only in base64.
	brotli = "\xff\x00brotli"
	gzip   = "\x1f\x8bgzip"
)

func start(t *testing.T) *stacktest.Stack {
	t.Parallel()
	return stacktest.Start(t, stacktest.WithWeb(fstest.MapFS{
		"index.html":           {Data: []byte(page)},
		"openapi.json":         {Data: []byte("{}")},
		"manifest.webmanifest": {Data: []byte("{}")},
		"assets/app-1.js":      {Data: []byte("plain")},
		"assets/app-1.js.br":   {Data: []byte(brotli)},
		"assets/app-1.js.gz":   {Data: []byte(gzip)},
	}))
}

func TestAddressesInTheAppGetThePageAndMissingFilesDoNot(t *testing.T) {
	c := start(t).Stranger()
	for _, path := range []string{"/", "/index.html", "/w/abc/agents/def", "/w/abc/", "/connect?code=a.b", "/live"} {
		if got := c.Get(path).Want(http.StatusOK); string(got.Body) != page || got.Header.Get("Cache-Control") != "no-cache" {
			t.Errorf("%s: %q with %v, want the page, checked on every load", path, got.Body, got.Header)
		}
	}
	for _, path := range []string{"/assets/app-0.js", "/assets/", "/assets/app", "/favicon.ico", "/%2e%2e/go.mod"} {
		if got := c.Get(path).Want(http.StatusNotFound); strings.Contains(got.Header.Get("Cache-Control"), "immutable") {
			t.Errorf("%s: the 404 would be cached for good", path)
		}
	}
}

func TestTheBestAcceptedEncodingIsServed(t *testing.T) {
	c := start(t).Stranger()
	for accepted, want := range map[string][2]string{
		"gzip, deflate, br, zstd": {"br", brotli},
		"gzip":                    {"gzip", gzip},
		"br;q=0, GZIP; q=0.5":     {"gzip", gzip},
		"identity":                {"", "plain"},
	} {
		c.Header.Set("Accept-Encoding", accepted)
		got := c.Get("/assets/app-1.js").Want(http.StatusOK)
		if [2]string{got.Header.Get("Content-Encoding"), string(got.Body)} != want {
			t.Errorf("%s: got %q in %q, want %q", accepted, got.Body, got.Header.Get("Content-Encoding"), want)
		}
		for name, want := range map[string]string{"Content-Type": "javascript", "Vary": "Accept-Encoding", "Cache-Control": "immutable"} {
			if !strings.Contains(got.Header.Get(name), want) {
				t.Errorf("%s: %s is %q, want %s", accepted, name, got.Header.Get(name), want)
			}
		}
	}
}

func TestFilesWithoutAHashAreRevalidated(t *testing.T) {
	c := start(t).Stranger()
	for path, want := range map[string]string{"/openapi.json": "application/json", "/manifest.webmanifest": "application/manifest+json"} {
		c.Header.Del("If-None-Match")
		got := c.Get(path).Want(http.StatusOK)
		if got.Header.Get("Content-Type") != want || got.Header.Get("Cache-Control") != "no-cache" {
			t.Errorf("%s: %v, want %s and no-cache", path, got.Header, want)
		}
		c.Header.Set("If-None-Match", got.Header.Get("ETag"))
		c.Get(path).Want(http.StatusNotModified)
		c.Get("/").Want(http.StatusOK)
	}
}

func TestThePageMayRunOnlyTheBundleAndReachOnlyBeckon(t *testing.T) {
	s := start(t)
	policy := s.Stranger().Get("/").Header.Get("Content-Security-Policy") + ";"
	socket := strings.Replace(s.URL, "http", "ws", 1)
	for _, want := range []string{"default-src 'none';", "script-src 'self';", "frame-ancestors 'none';", "connect-src 'self' " + socket + ";"} {
		if !strings.Contains(policy, want) {
			t.Errorf("the policy %q lacks %q", policy, want)
		}
	}
}
