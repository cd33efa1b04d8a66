package conformance_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// faults is what goes wrong between an SDK and the server. A route goes by its path's last word, or is "socket".
type faults struct {
	// Reply has a route, or "*" for all, answered by something in between: with this status and a page of HTML.
	Reply map[string]int
	// Lose counts the replies of a route that are lost after the server has done the work.
	Lose map[string]int
	// Forge replaces fields of a request's progress, once it is answered.
	Forge object
	// CutSockets drops those that are open.
	CutSockets bool `json:"cut_sockets"`
}

// network stands between one case's SDK calls and the stack.
type network struct {
	*httptest.Server
	stack *url.URL

	mu      sync.Mutex
	faults  faults
	seen    map[string]int
	sockets []context.CancelFunc
}

func newNetwork(t *testing.T, stack string) *network {
	n := &network{seen: map[string]int{}}
	n.stack, _ = url.Parse(stack)
	n.Server = httptest.NewServer(n)
	t.Cleanup(func() {
		n.set(faults{CutSockets: true})
		n.Close()
	})
	return n
}

func (n *network) set(f faults) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.faults = f; f.CutSockets {
		for _, cut := range n.sockets {
			cut()
		}
	}
}

func (n *network) count(route string) int {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.seen[route]
}

func routeOf(r *http.Request) string {
	if r.Header.Get("Upgrade") != "" {
		return "socket"
	}
	return path.Base(r.URL.Path)
}

func (n *network) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	route := routeOf(r)
	n.mu.Lock()
	status := max(n.faults.Reply[route], n.faults.Reply["*"])
	if status != 0 {
		n.seen["blocked"]++
	} else if route == "socket" {
		n.sockets = append(n.sockets, cancel)
	}
	n.mu.Unlock()
	if status != 0 {
		w.Header().Set("Location", n.stack.String()+r.URL.Path)
		w.WriteHeader(status)
		_, _ = io.WriteString(w, "<h1>Welcome to our Wi-Fi</h1>")
		return
	}
	(&httputil.ReverseProxy{
		Rewrite:        func(r *httputil.ProxyRequest) { r.SetURL(n.stack) },
		ModifyResponse: func(response *http.Response) error { return n.meddle(route, response) },
		ErrorHandler:   func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
	}).ServeHTTP(w, r.WithContext(ctx))
}

func (n *network) meddle(route string, response *http.Response) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.seen[route]++; route == "socket" {
		return nil
	}
	if n.faults.Lose[route] > 0 {
		n.faults.Lose[route]--
		return errors.New("lost")
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	// The socket, too, must come this way.
	body = []byte(strings.ReplaceAll(string(body), "ws://"+n.stack.Host, "ws://"+n.Listener.Addr().String()))
	var progress object
	if route == "collect" && json.Unmarshal(body, &progress) == nil && progress["state"] == "answered" {
		maps.Copy(progress, n.faults.Forge)
		body, err = json.Marshal(progress)
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	response.Header.Set("Content-Length", strconv.Itoa(len(body)))
	return err
}
