package localstack

import (
	"net"
	"net/http"
	"slices"
	"strings"
)

func (s *Stack) routes() http.Handler {
	local := http.NewServeMux()
	s.Issuer.Mount(local)
	// The bucket of files too big for a function's response.
	local.Handle("GET /_local/downloads/", http.StripPrefix("/_local", http.FileServerFS(s.config.Web)))
	if s.config.Test {
		s.mountControls(local)
	}
	ownPages := http.NewCrossOriginProtection().Handler(local)

	_, public, _ := strings.Cut(s.URL, "://")
	listening := s.config.Listener.Addr().String()
	_, port, _ := net.SplitHostPort(listening)
	hosts := []string{public, listening, "localhost:" + port}

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch host := strings.ToLower(r.Host); {
		case !slices.Contains(hosts, host):
			// A web page can point a name of its own at loopback, and then read what is served there.
			http.Error(w, "This Beckon answers only at "+s.URL+". Behind a tunnel, start it with --public-url.", http.StatusForbidden)
		case host != public && s.config.PublicURL == "" && r.Header.Get("Sec-Fetch-Mode") == "navigate":
			// The app's cookie and its origin check belong to one name.
			http.Redirect(w, r, s.URL+r.URL.RequestURI(), http.StatusTemporaryRedirect) //nolint:gosec // The origin is the stack's own.
		case strings.HasPrefix(r.URL.Path, "/_local/"):
			ownPages.ServeHTTP(w, r)
		default:
			s.gateway.ServeHTTP(w, r)
		}
	})
}
