// Package proxytest puts a company's network between a client and a stack: the only way out
// is a CONNECT proxy that wants a password, and certificates come from the company's own authority.
package proxytest

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha1" //nolint:gosec // It is how OpenSSL names files.
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/binary"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// The names are reserved, so only this proxy leads to them. As on AWS, the socket has a host of its own.
const (
	// Server is the stack's address behind the proxy.
	Server     = "https://" + serverHost
	serverHost = "beckon.test"
	socketHost = "socket.beckon.test"
)

// Proxy ends with its test.
type Proxy struct {
	// URL is the value for HTTPS_PROXY, and Direct an HTTPS address of the stack that needs no proxy.
	URL, Direct string
	// CertFile holds the authority's certificate, in a folder that OpenSSL can search.
	CertFile string
	// Tunnels counts those asked for. Calls and Sockets count what has reached the stack.
	Tunnels, Calls, Sockets atomic.Int32
}

// Start runs a proxy that leads to the stack at this address, and nowhere else.
func Start(t testing.TB, stack string) *Proxy {
	target, err := url.Parse(stack)
	must(t, err)
	p := &Proxy{}
	front := httptest.NewUnstartedServer(&httputil.ReverseProxy{
		Rewrite:        func(r *httputil.ProxyRequest) { r.SetURL(target) },
		ModifyResponse: func(response *http.Response) error { return p.pass(response, target.Host) },
		ErrorHandler:   func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	})
	front.TLS = &tls.Config{Certificates: []tls.Certificate{p.certify(t)}, MinVersion: tls.VersionTLS12}
	front.Config.ErrorLog = log.New(io.Discard, "", 0) // Clients are meant to refuse some handshakes.
	front.StartTLS()
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { p.tunnel(w, r, front.Listener.Addr()) }))
	t.Cleanup(func() {
		proxy.Close()
		front.CloseClientConnections()
		front.Close()
	})
	p.URL, p.Direct = "http://ann:p%40ss@"+proxy.Listener.Addr().String(), front.URL
	return p
}

func (p *Proxy) tunnel(w http.ResponseWriter, r *http.Request, front net.Addr) {
	p.Tunnels.Add(1)
	switch {
	case r.Header.Get("Proxy-Authorization") != "Basic "+base64.StdEncoding.EncodeToString([]byte("ann:p@ss")):
		w.WriteHeader(http.StatusProxyAuthRequired)
		return
	case r.Method != http.MethodConnect, r.Host != serverHost+":443" && r.Host != socketHost+":443":
		w.WriteHeader(http.StatusForbidden)
		return
	}
	server, err := new(net.Dialer).DialContext(r.Context(), "tcp", front.String())
	if err != nil {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	defer server.Close()
	client, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer client.Close()
	_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")
	go func() {
		defer server.Close()
		_, _ = io.Copy(server, client)
	}()
	_, _ = io.Copy(client, server)
}

// pass counts a reply, and has it name the socket by its address behind the proxy.
func (p *Proxy) pass(response *http.Response, stackHost string) error {
	if response.StatusCode == http.StatusSwitchingProtocols {
		p.Sockets.Add(1)
		return nil
	}
	p.Calls.Add(1)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	body = bytes.ReplaceAll(body, []byte("ws://"+stackHost), []byte("wss://"+socketHost))
	response.Body = io.NopCloser(bytes.NewReader(body))
	response.Header.Set("Content-Length", strconv.Itoa(len(body)))
	return err
}

// certify makes the authority, and returns a certificate from it.
func (p *Proxy) certify(t testing.TB) tls.Certificate {
	issue := func(c, by *x509.Certificate, signer *ecdsa.PrivateKey) (*x509.Certificate, *ecdsa.PrivateKey) {
		key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
		must(t, err)
		if by == nil {
			by, signer = c, key
		}
		c.NotBefore, c.NotAfter = time.Now().Add(-time.Hour), time.Now().Add(24*time.Hour)
		der, err := x509.CreateCertificate(rand.Reader, c, by, key.Public(), signer)
		must(t, err)
		c, err = x509.ParseCertificate(der)
		must(t, err)
		return c, key
	}
	authority, signer := issue(&x509.Certificate{
		Subject: pkix.Name{CommonName: "authority_" + strings.ToLower(rand.Text())}, IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
	}, nil, nil)
	leaf, key := issue(&x509.Certificate{
		Subject: pkix.Name{CommonName: serverHost}, DNSNames: []string{serverHost, socketHost}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}, authority, signer)

	// OpenSSL looks a certificate up by a hash of its subject as lower-case UTF-8, which the underscore makes this one already.
	sum := sha1.Sum(authority.RawSubject[2:]) //nolint:gosec // See the import.
	p.CertFile = filepath.Join(t.TempDir(), fmt.Sprintf("%08x.0", binary.LittleEndian.Uint32(sum[:])))
	must(t, os.WriteFile(p.CertFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: authority.Raw}), 0o600))
	return tls.Certificate{Certificate: [][]byte{leaf.Raw}, PrivateKey: key}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
