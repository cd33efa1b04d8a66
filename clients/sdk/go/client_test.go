package sdk_test

import (
	"context"
	"encoding/pem"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	sdk "github.com/beckon/beckon/clients/sdk/go"
	"github.com/beckon/beckon/shared/protocol"
)

func serve(t *testing.T, handler http.HandlerFunc) (*sdk.Client, string) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	client, err := sdk.New(server.URL, "key")
	if err != nil {
		t.Fatal(err)
	}
	return client, "ws" + strings.TrimPrefix(server.URL, "http")
}

func TestPlainHTTPIsForThisComputerOnly(t *testing.T) {
	for address, want := range map[string]bool{
		"https://beckon.example.com": true, "http://127.0.0.1:8": true, "http://[::1]:8": true, "http://localhost": true,
		"http://beckon.example.com": false, "http://127.0.0.1.example.com": false, "http://localhost@example.com": false, "beckon.example.com": false,
	} {
		if _, err := sdk.New(address, "key"); (err == nil) != want {
			t.Errorf("%s: %v", address, err)
		}
	}
	client, _ := sdk.New("https://beckon.invalid", "key")
	if _, err := client.Dial(t.Context(), "ws://beckon.invalid", protocol.Identity{}); err == nil || !strings.Contains(err.Error(), "needs wss://") {
		t.Errorf("dialling in the clear: %v", err)
	}
}

func TestARedirectIsNotFollowed(t *testing.T) {
	client, socket := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/elsewhere" {
			t.Error("it was followed")
			return
		}
		http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
	})
	_, reportErr := client.Report(t.Context(), protocol.Report{})
	_, dialErr := client.Dial(t.Context(), socket, protocol.Identity{})
	for _, err := range []error{reportErr, dialErr} {
		if refusal := sdk.AsError(err); refusal == nil || refusal.Status != http.StatusTemporaryRedirect {
			t.Errorf("the error is %v", err)
		}
	}
}

func TestAwaitRetriesAFailureAndStopsAtARefusal(t *testing.T) {
	var tries atomic.Int32
	client, _ := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		if tries.Add(1) == 1 {
			http.Error(w, "<html>", http.StatusBadGateway)
			return
		}
		http.Error(w, `{"code":"chats_off","detail":"It is off."}`, http.StatusForbidden)
	})
	_, err := client.Await(t.Context(), sdk.Wait{})
	if refusal := sdk.AsError(err); refusal == nil || refusal.Code != "chats_off" || refusal.Message != "It is off." || tries.Load() != 2 {
		t.Fatalf("after %d tries: %v", tries.Load(), err)
	}
}

func TestAnOpenRequestOutlastsARateLimitAndASignInPage(t *testing.T) {
	var tries atomic.Int32
	client, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch tries.Add(1) {
		case 1:
			_, _ = io.WriteString(w, `{"state":"open"}`)
		case 2:
			http.Error(w, `{"code":"rate_limit"}`, http.StatusTooManyRequests)
		case 3:
			http.Redirect(w, r, "/portal", http.StatusFound)
		default:
			_, _ = io.WriteString(w, `{"state":"answered"}`)
		}
	})
	if progress, err := client.Await(t.Context(), sdk.Wait{Poll: time.Millisecond}); err != nil || progress.State != "answered" {
		t.Fatalf("%+v, %v", progress, err)
	}
}

func TestAwaitGivesUpWhenItsPatienceEnds(t *testing.T) {
	client, _ := serve(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) })
	progress, err := client.Await(t.Context(), sdk.Wait{Patience: func(bool) time.Duration { return time.Millisecond }})
	if !errors.Is(err, sdk.ErrUnreachable) || progress.Answer != nil {
		t.Fatalf("%+v, %v", progress, err)
	}
}

func TestTheDoorbellDialsAgainWhenItIsDropped(t *testing.T) {
	dials := make(chan string, 10)
	client, socket := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if conn, err := websocket.Accept(w, r, nil); err == nil {
			dials <- r.Header.Get("Authorization") + " " + r.URL.RawQuery
			_ = conn.CloseNow()
		}
	})
	bell := client.Listen(t.Context(), socket, protocol.Identity{Kind: "k", Session: "a b"})
	for range 2 {
		if dial := <-dials; dial != "Bearer key kind=k&session=a+b" {
			t.Fatal(dial)
		}
		<-bell.Rings()
	}
}

// The proxy variables and the certificates are read once in a process, so the client runs in another.
func TestCallsAndTheSocketGoThroughTheCompanysProxyAndTrustItsCertificate(t *testing.T) {
	if os.Getenv("BEHIND_PROXY") != "" {
		callThroughProxy(t)
		return
	}
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			_, _ = io.WriteString(w, "{}")
		} else if conn, err := websocket.Accept(w, r, nil); err == nil {
			_ = conn.CloseNow()
		}
	}))
	defer server.Close()
	var tunnels atomic.Int32
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		tunnels.Add(1)
		far, err := net.Dial("tcp", server.Listener.Addr().String())
		if err != nil {
			t.Error(err)
			return
		}
		defer far.Close()
		near, _, _ := http.NewResponseController(w).Hijack()
		defer near.Close()
		_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(near, far) }()
		_, _ = io.Copy(far, near)
	}))
	defer proxy.Close()
	certificate := filepath.Join(t.TempDir(), "company.pem")
	if err := os.WriteFile(certificate, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	child := exec.Command(os.Args[0], "-test.run", t.Name())
	child.Env = []string{"BEHIND_PROXY=1", "HTTPS_PROXY=" + proxy.URL, "SSL_CERT_FILE=" + certificate}
	if out, err := child.CombinedOutput(); err != nil || tunnels.Load() != 2 {
		t.Fatalf("%d tunnels, %v: %s", tunnels.Load(), err, out)
	}
}

func callThroughProxy(t *testing.T) {
	// The test server's certificate is for this name, which only the proxy ever sees.
	const host = "example.com"
	for _, call := range []func(context.Context, *sdk.Client) error{
		func(ctx context.Context, c *sdk.Client) error { return c.Call(ctx, http.MethodPost, "/", nil, nil) },
		func(ctx context.Context, c *sdk.Client) error {
			_, err := c.Dial(ctx, "wss://"+host, protocol.Identity{})
			return err
		},
	} {
		client, _ := sdk.New("https://"+host, "key")
		// Other systems take certificates from their own store alone, so there the call gets as far as the check.
		if err := call(t.Context(), client); err != nil && (runtime.GOOS == "linux" || !strings.Contains(err.Error(), "x509")) {
			t.Error(err)
		}
	}
}
