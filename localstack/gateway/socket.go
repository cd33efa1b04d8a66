package gateway

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/coder/websocket"

	"github.com/beckon/beckon/infra/plan"
)

// SocketPath is where a client opens a WebSocket.
const SocketPath = "/" + plan.SocketStage

func socketRoute(key string) (plan.Route, bool) {
	i := slices.IndexFunc(plan.SocketRoutes, func(route plan.Route) bool { return route.Key == key })
	if i < 0 {
		return plan.Route{}, false
	}
	return plan.SocketRoutes[i], true
}

func (g *Gateway) serveSocket(w http.ResponseWriter, r *http.Request) *refusal {
	if strings.TrimSuffix(r.URL.Path, "/") != SocketPath {
		return errForbidden
	}
	g.sockets.Add(1)
	defer g.sockets.Done()

	c := &connection{id: newID(), opened: make(chan struct{}), context: events.APIGatewayWebsocketProxyRequestContext{
		Stage: plan.SocketStage, DomainName: r.Host, MessageDirection: "IN", ConnectedAt: g.clock.Now().UnixMilli(),
		Identity: events.APIGatewayRequestIdentity{SourceIP: sourceIP(r), UserAgent: r.UserAgent()},
	}}
	if refused := g.connect(c, r); refused != nil {
		return refused
	}
	// Only now can it be posted to: on AWS a post from $connect fails too.
	g.register(c)
	defer g.disconnect(c)
	// A connection's item expires on the functions' clock, so its socket must too.
	defer g.clock.At(g.clock.Now().Add(maxLifetime), func() {
		if g.open(c.id) != nil {
			g.drop(c, websocket.StatusGoingAway)
		}
	})()

	// API Gateway accepts any origin, and leaves that check to $connect.
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		close(c.opened)
		return nil //nolint:nilerr // Accept has written the response.
	}
	defer socket.CloseNow() //nolint:errcheck // It is usually closed by then.
	goAway := func() { _ = socket.Close(websocket.StatusGoingAway, "Going away") }
	c.socket, c.idle, c.idleTimeout = socket, time.AfterFunc(g.IdleTimeout, goAway), g.IdleTimeout
	close(c.opened)
	defer c.idle.Stop()
	g.read(c)
	return nil
}

func (g *Gateway) connect(c *connection, r *http.Request) *refusal {
	event := g.socketEvent(c, "$connect", "CONNECT")
	event.MultiValueHeaders, event.MultiValueQueryStringParameters = r.Header.Clone(), r.URL.Query()
	event.MultiValueHeaders["Host"] = []string{r.Host}
	event.Headers, event.QueryStringParameters = lastValues(event.MultiValueHeaders), lastValues(r.URL.Query())

	route, _ := socketRoute("$connect")
	var response events.APIGatewayProxyResponse
	if refused := g.call(route.Function, event, &response); refused != nil {
		return refused
	}
	switch status := response.StatusCode; {
	case status < 200:
		return errFunction
	case status > 299:
		return &refusal{status, http.StatusText(status)}
	}
	return nil
}

func (g *Gateway) disconnect(c *connection) {
	g.unregister(c)
	route, _ := socketRoute("$disconnect")
	_ = g.call(route.Function, g.socketEvent(c, route.Key, "DISCONNECT"), new(any)) // Best effort, as on AWS.
}

// read handles frames side by side, as AWS does, until the socket closes.
func (g *Gateway) read(c *connection) {
	var frames sync.WaitGroup
	defer frames.Wait()
	// Clients send a message as one frame, so a frame's limit is the one they meet.
	c.socket.SetReadLimit(maxFrame)
	for {
		kind, frame, err := c.socket.Read(g.closing)
		if err != nil {
			g.unregister(c)
			return
		}
		if kind != websocket.MessageText {
			g.drop(c, websocket.StatusUnsupportedData)
			continue
		}
		c.idle.Reset(c.idleTimeout)
		frames.Go(func() {
			if reply := g.route(c, frame); reply != "" {
				_ = c.send([]byte(reply)) // The next read reports a dead socket.
			}
		})
	}
}

// route hands a frame to its function, and returns what goes back to the client.
func (g *Gateway) route(c *connection, frame []byte) string {
	var fields map[string]any
	_ = json.Unmarshal(frame, &fields) // What isn't JSON has no route.
	key, _ := fields[strings.TrimPrefix(plan.SocketRouteSelection, "$request.body.")].(string)
	event := g.socketEvent(c, key, "MESSAGE")
	event.Body = string(frame)
	failure := func(message string) string {
		return fmt.Sprintf(`{"message": %q, "connectionId":%q, "requestId":%q}`, message, c.id, event.RequestContext.RequestID)
	}

	route, known := socketRoute(key)
	var response events.APIGatewayProxyResponse
	switch {
	case !known || strings.HasPrefix(key, "$"):
		return failure("Forbidden")
	case route.Function == "":
		return ""
	case g.call(route.Function, event, &response) != nil || len(response.Body) > maxMessage:
		return failure("Internal server error")
	case route.TwoWay:
		return response.Body
	}
	return ""
}

func (g *Gateway) socketEvent(c *connection, routeKey, eventType string) events.APIGatewayWebsocketProxyRequest {
	event := events.APIGatewayWebsocketProxyRequest{RequestContext: c.context}
	event.RequestContext.ConnectionID, event.RequestContext.RequestID = c.id, newID()
	event.RequestContext.RouteKey, event.RequestContext.EventType = routeKey, eventType
	event.RequestContext.RequestTimeEpoch = g.clock.Now().UnixMilli()
	return event
}

func lastValues(all map[string][]string) map[string]string {
	last := map[string]string{}
	for name, values := range all {
		last[name] = values[len(values)-1]
	}
	return last
}
