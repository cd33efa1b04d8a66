package gateway

import (
	"context"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/coder/websocket"

	"github.com/beckon/beckon/localstack/tap"
)

// CallbackURL is the management endpoint, which only the functions' AWS client can reach.
const CallbackURL = "https://connections.beckon.invalid" + SocketPath

// sendTimeout drops a client that has stopped reading, so that it holds up no function.
const sendTimeout = 5 * time.Second

type connection struct {
	id      string
	context events.APIGatewayWebsocketProxyRequestContext

	// opened is closed after the handshake, which sets the fields below if it succeeds.
	opened      chan struct{}
	socket      *websocket.Conn
	idle        *time.Timer
	idleTimeout time.Duration
}

func (c *connection) send(frame []byte) error {
	ctx, cancel := context.WithTimeout(context.Background(), sendTimeout)
	defer cancel()
	c.idle.Reset(c.idleTimeout)
	return c.socket.Write(ctx, websocket.MessageText, frame)
}

func (g *Gateway) register(c *connection) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.connections[c.id] = c
}

func (g *Gateway) unregister(c *connection) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.connections, c.id)
}

// drop closes a socket without waiting for the client to agree.
func (g *Gateway) drop(c *connection, status websocket.StatusCode) {
	g.unregister(c)
	go c.socket.Close(status, "") //nolint:errcheck // Its reader sees the result.
}

func (g *Gateway) open(id string) *connection {
	g.mu.Lock()
	c := g.connections[id]
	g.mu.Unlock()
	if c == nil {
		return nil
	}
	if <-c.opened; c.socket == nil {
		return nil
	}
	return c
}

// ServeConnections serves PostToConnection and DeleteConnection.
func (g *Gateway) ServeConnections(w http.ResponseWriter, r *http.Request) {
	id, ok := strings.CutPrefix(r.URL.Path, SocketPath+"/@connections/")
	if !ok || r.Method != http.MethodPost && r.Method != http.MethodDelete {
		tap.Refuse(w, http.StatusForbidden, "ForbiddenException")
		return
	}
	frame, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxMessage))
	switch c := g.open(id); {
	case err != nil:
		tap.Refuse(w, http.StatusRequestEntityTooLarge, "PayloadTooLargeException")
	case c != nil && r.Method == http.MethodDelete:
		g.drop(c, websocket.StatusNormalClosure)
		w.WriteHeader(http.StatusNoContent)
	case c == nil || c.send(frame) != nil:
		tap.Refuse(w, http.StatusGone, "GoneException")
	}
}
