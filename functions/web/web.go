// Package web serves the built app. It reads no table and has no grants.
package web

import (
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"strings"

	"github.com/aws/aws-lambda-go/lambda"

	"github.com/beckon/beckon/functions/web/install"
	"github.com/beckon/beckon/shared/deployment"
	"github.com/beckon/beckon/shared/lambdahttp"
)

// New returns the function, which serves the bundle in files.
func New(env deployment.Env, files fs.FS) (lambda.Handler, error) {
	if err := env.Require(deployment.PublicURL, deployment.SocketURL); err != nil {
		return nil, err
	}
	headers, err := securityHeaders(env)
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.Handle("GET /", app{files})
	install.Mount(mux, env, files)
	return lambdahttp.Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range headers {
			w.Header().Set(name, value)
		}
		if strings.HasPrefix(r.URL.Path, voiceScripts) {
			w.Header().Set("Content-Security-Policy", voicePolicy(env))
		}
		mux.ServeHTTP(w, r)
	})), nil
}

// securityHeaders confine a page that shows agents' text next to an Allow button:
// it runs only the bundle, talks only to Beckon, and can't be framed.
func securityHeaders(env deployment.Env) (map[string]string, error) {
	socket, err := url.Parse(env.Getenv(deployment.SocketURL))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", deployment.SocketURL, err)
	}
	headers := map[string]string{
		"Content-Security-Policy": strings.Join([]string{
			"default-src 'none'", "script-src 'self'", "style-src 'self'", "img-src 'self' data:",
			"font-src 'self'", "manifest-src 'self'", "worker-src 'self'",
			"connect-src 'self' " + socket.Scheme + "://" + socket.Host,
			"base-uri 'none'", "form-action 'self'", "frame-ancestors 'none'",
		}, "; "),
		// Together these isolate the page, which browsers ask before they give dictation more than one thread.
		"Cross-Origin-Embedder-Policy": "require-corp",
		"Cross-Origin-Opener-Policy":   "same-origin",
		"Permissions-Policy":           "camera=(), geolocation=(), microphone=(self)",
		// With no-referrer, a browser would send "Origin: null" on the app's own writes.
		"Referrer-Policy":        "same-origin",
		"X-Content-Type-Options": "nosniff",
		"X-Frame-Options":        "DENY",
	}
	if strings.HasPrefix(env.Getenv(deployment.PublicURL), "https:") {
		headers["Strict-Transport-Security"] = "max-age=31536000"
	}
	return headers, nil
}

// voiceScripts holds the dictation worker. A worker runs under the policy that came with its own script, so the pages' stays as it is.
const voiceScripts = "/assets/voice/"

// voicePolicy lets the worker compile WebAssembly, and follow a download to the deployment's own bucket.
func voicePolicy(env deployment.Env) string {
	return "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src " +
		env.Getenv(deployment.PublicURL) + "/downloads/voice/ " + env.Getenv(deployment.DownloadsURL) + "/voice/"
}
