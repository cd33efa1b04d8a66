package conformance_test

import (
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/beckon/beckon/clients/sdk/conformance"
	"github.com/beckon/beckon/localstack/proxytest"
	"github.com/beckon/beckon/localstack/stacktest"
)

// behindAProxy runs the SDK's example on a company's network.
func behindAProxy(t *testing.T, stack *stacktest.Stack, sdk conformance.Installed) {
	if runtime.GOOS == "darwin" {
		t.Skip("on a Mac, Go trusts only the keychain, which a test mustn't change")
	}
	// The system's certificates are those in OpenSSL's default file and folder, which variables move.
	system := func(p *proxytest.Proxy) []string {
		other := proxytest.Start(t, stack.URL).CertFile
		return []string{"SSL_CERT_FILE=" + other, "SSL_CERT_DIR=" + filepath.Dir(p.CertFile), "NODE_OPTIONS=--use-openssl-ca"}
	}
	added := func(p *proxytest.Proxy) []string {
		return []string{"SSL_CERT_FILE=" + p.CertFile, "NODE_EXTRA_CA_CERTS=" + p.CertFile}
	}
	deploys := func(t *testing.T, ready func() bool, env ...string) {
		w, cmd := newTeam(stack.For(t)), sdk.Command(t, sdk.Example...)
		var out strings.Builder
		cmd.Env, cmd.Stdout, cmd.Stderr = append(append(cmd.Env, env...), "BECKON_KEY="+w.key("report")), &out, &out
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		stacktest.Eventually(t, "the SDK to get through", ready)
		_, err := w.answering(t, func() ([]byte, error) { return nil, cmd.Wait() }, object{"decision": "allow"})
		if err != nil || !strings.Contains(out.String(), "Deploying") {
			t.Errorf("it ended with %v:\n%s", err, &out)
		}
	}
	for variable, trust := range map[string]func(*proxytest.Proxy) []string{"HTTPS_PROXY": added, "https_proxy": system} {
		t.Run("calls and the socket go by "+variable, func(t *testing.T) {
			p := proxytest.Start(t, stack.URL)
			deploys(t, func() bool { return p.Sockets.Load() > 0 }, append(trust(p), variable+"="+p.URL, "BECKON_SERVER="+proxytest.Server)...)
		})
	}
	t.Run("an unknown authority gets no call", func(t *testing.T) {
		p, cmd := proxytest.Start(t, stack.URL), sdk.Command(t, sdk.Example...)
		cmd.Env = append(cmd.Env, "HTTPS_PROXY="+p.URL, "BECKON_SERVER="+proxytest.Server, "BECKON_KEY="+newTeam(stack.For(t)).key("report"))
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		stacktest.Eventually(t, "a third try", func() bool { return p.Tunnels.Load() >= 3 || p.Calls.Load() > 0 })
		_ = cmd.Process.Kill()
		if _ = cmd.Wait(); p.Calls.Load() > 0 {
			t.Error("the key went to a server that it couldn't trust")
		}
	})
	t.Run("a plain address never goes by a proxy", func(t *testing.T) {
		p := proxytest.Start(t, stack.URL)
		deploys(t, func() bool { return true }, "HTTPS_PROXY="+p.URL, "HTTP_PROXY="+p.URL, "ALL_PROXY="+p.URL, "BECKON_SERVER="+stack.URL)
		if p.Tunnels.Load() > 0 {
			t.Error("the proxy was sent something")
		}
	})
	t.Run("a SOCKS proxy in ALL_PROXY is passed over", func(t *testing.T) {
		p := proxytest.Start(t, stack.URL)
		key := newTeam(stack.For(t)).key("report")
		secret := strings.LastIndex(key, "_") + 1
		wrongKey := key[:secret] + strings.Repeat("a", len(key)-secret)
		cmd := sdk.Command(t, sdk.Example...)
		socks := strings.Replace(p.URL, "http:", "socks5:", 1)
		cmd.Env = append(append(cmd.Env, added(p)...), "ALL_PROXY="+socks, "BECKON_SERVER="+p.Direct, "BECKON_KEY="+wrongKey)
		// The key is refused, which ends the example before it looks for the socket's host.
		if out, _ := cmd.CombinedOutput(); p.Calls.Load() == 0 || p.Tunnels.Load() > 0 {
			t.Errorf("%d calls arrived, and the proxy was asked %d times:\n%s", p.Calls.Load(), p.Tunnels.Load(), out)
		}
	})
	t.Run("NO_PROXY spares a host", func(t *testing.T) {
		p := proxytest.Start(t, stack.URL)
		// The proxy doesn't lead to this address, and is still the only way to the socket.
		deploys(t, func() bool { return p.Sockets.Load() > 0 }, append(added(p), "HTTPS_PROXY="+p.URL, "NO_PROXY=127.0.0.1", "BECKON_SERVER="+p.Direct)...)
	})
}
