// Package egress keeps a call to an address that someone typed from reaching anything but the internet.
package egress

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"syscall"
)

// ErrNotPublic refuses a call whose host is, or resolves to, an address inside a network.
var ErrNotPublic = errors.New("the address isn't on the public internet")

type publicOnly struct{}

// PublicOnly marks the calls made under the context, for a Transport to hold them to it.
func PublicOnly(ctx context.Context) context.Context {
	return context.WithValue(ctx, publicOnly{}, true)
}

// Transport judges the very address that it is about to dial, so a name that resolves differently the second time gains nothing.
func Transport() *http.Transport {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	dialer := net.Dialer{ControlContext: func(ctx context.Context, _, address string, _ syscall.RawConn) error {
		if to, _ := netip.ParseAddrPort(address); ctx.Value(publicOnly{}) != nil && !Public(to.Addr()) {
			return ErrNotPublic
		}
		return nil
	}}
	transport.DialContext = dialer.DialContext
	return transport
}

// Public reports whether the address is outside every private, shared, local and translated range.
func Public(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	reserved := []string{"0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "198.18.0.0/15", "240.0.0.0/4", "::/96", "64:ff9b::/32", "2002::/16"}
	return address.IsGlobalUnicast() && !address.IsPrivate() &&
		!slices.ContainsFunc(reserved, func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(address) })
}

// WithoutRedirects returns a copy of the client that hands back a redirect, so that a call stays at the address that was checked.
func WithoutRedirects(client *http.Client) *http.Client {
	direct := *client
	direct.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &direct
}
