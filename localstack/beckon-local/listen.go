package main

import (
	"fmt"
	"net"
	"os"
)

// listen takes port 0 to mean the port noted in portFile, if that is still free,
// so that a restart is found by the hooks and browsers that knew the last one.
func listen(address, portFile string) (net.Listener, error) {
	host, port, _ := net.SplitHostPort(address)
	if last, err := os.ReadFile(portFile); err == nil && port == "0" {
		if listener, err := net.Listen("tcp", net.JoinHostPort(host, string(last))); err == nil {
			return listener, nil
		}
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w: choose another port with --listen, or `make dev PORT=…`", err)
	}
	_, port, _ = net.SplitHostPort(listener.Addr().String())
	return listener, os.WriteFile(portFile, []byte(port), 0o600)
}
