package gateway_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/coder/websocket"

	"github.com/beckon/beckon/localstack/clock"
	"github.com/beckon/beckon/localstack/gateway"
)

// session is one client's socket to a gateway whose function echoes frames.
type session struct {
	*gateway.Gateway
	t      *testing.T
	ctx    context.Context
	clock  *clock.Clock
	socket *websocket.Conn
	// id and earlyPost are set by $connect, which tries to post to its own connection.
	id        string
	earlyPost int
	// routes gets the route of each event after $connect.
	routes chan string
}

func (s *session) handle(_ string, e events.APIGatewayWebsocketProxyRequest) (any, error) {
	if e.RequestContext.RouteKey != "$connect" {
		s.routes <- e.RequestContext.RouteKey
		return events.APIGatewayProxyResponse{StatusCode: http.StatusOK, Body: "echo " + e.Body}, nil
	}
	if e.QueryStringParameters["ticket"] != "good" {
		return events.APIGatewayProxyResponse{StatusCode: http.StatusUnauthorized}, nil
	}
	s.id = e.RequestContext.ConnectionID
	s.earlyPost = s.manage(http.MethodPost, "too early")
	return events.APIGatewayProxyResponse{StatusCode: http.StatusOK}, nil
}

func dial(t *testing.T, ticket string, idle time.Duration) (*session, int) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	s := &session{t: t, ctx: ctx, clock: clock.New(0), routes: make(chan string, 10)}
	s.Gateway = over(s.clock, s.handle)
	s.IdleTimeout = idle
	server := httptest.NewServer(s.Gateway)
	t.Cleanup(s.Close)
	t.Cleanup(server.Close)

	socket, response, err := websocket.Dial(ctx, server.URL+gateway.SocketPath+"?ticket="+ticket, nil) //nolint:bodyclose // Dial closes it.
	if response == nil {
		t.Fatal(err)
	}
	if s.socket = socket; socket != nil {
		socket.SetReadLimit(-1)
	}
	return s, response.StatusCode
}

func open(t *testing.T) *session {
	s, _ := dial(t, "good", time.Hour)
	return s
}

func (s *session) manage(method, body string) int {
	recorder := httptest.NewRecorder()
	s.ServeConnections(recorder, httptest.NewRequest(method, gateway.CallbackURL+"/@connections/"+url.QueryEscape(s.id), strings.NewReader(body)))
	return recorder.Code
}

func (s *session) send(kind websocket.MessageType, frame string) {
	if err := s.socket.Write(s.ctx, kind, []byte(frame)); err != nil {
		s.t.Fatal(err)
	}
}

func (s *session) next() string {
	_, frame, err := s.socket.Read(s.ctx)
	if err != nil {
		s.t.Fatal(err)
	}
	return string(frame)
}

func TestConnectDecidesWhoGetsASocket(t *testing.T) {
	if _, status := dial(t, "bad", time.Hour); status != http.StatusUnauthorized {
		t.Errorf("status %d, want the function's 401", status)
	}
}

func TestPostsWorkOnlyOnceConnectHasReturnedAndUpTo128KB(t *testing.T) {
	s := open(t)
	if s.earlyPost != http.StatusGone {
		t.Errorf("a post from $connect got %d, want 410", s.earlyPost)
	}
	largest := strings.Repeat("x", 128<<10)
	if status := s.manage(http.MethodPost, largest+"x"); status != http.StatusRequestEntityTooLarge {
		t.Errorf("a post past 128 KB got %d, want 413", status)
	}
	go s.manage(http.MethodPost, largest)
	if frame := s.next(); frame != largest {
		t.Errorf("the first frame is %.20q, want the post of 128 KB", frame)
	}
}

func TestFramesFollowThePlansRoutes(t *testing.T) {
	s := open(t)
	s.send(websocket.MessageText, `{"action":"ping"}`)
	s.send(websocket.MessageText, `{"action":"subscribe"}`)
	if frame := s.next(); frame != `echo {"action":"subscribe"}` {
		t.Errorf("got %s, want no reply to the ping and then the function's", frame)
	}
	for _, unrouted := range []string{`{"action":"nope"}`, `{"action":"$disconnect"}`, `not JSON`} {
		s.send(websocket.MessageText, unrouted)
		if frame := s.next(); !strings.Contains(frame, "Forbidden") {
			t.Errorf("%s got %s, want Forbidden", unrouted, frame)
		}
	}
	if len(s.routes) != 1 {
		t.Errorf("the function ran %d times, want only for subscribe", len(s.routes))
	}
}

func TestSocketsCloseAsOnAWS(t *testing.T) {
	for _, c := range []struct {
		name string
		idle time.Duration
		do   func(*session)
		want websocket.StatusCode
	}{
		{"idle", time.Millisecond, func(*session) {}, websocket.StatusGoingAway},
		{"after two hours", time.Hour, func(s *session) { s.clock.Advance(2 * time.Hour) }, websocket.StatusGoingAway},
		{"deleted", time.Hour, func(s *session) { s.manage(http.MethodDelete, "") }, websocket.StatusNormalClosure},
		{"a binary frame", time.Hour, func(s *session) { s.send(websocket.MessageBinary, "x") }, websocket.StatusUnsupportedData},
		{"a frame past 32 KB", time.Hour, func(s *session) { s.send(websocket.MessageText, strings.Repeat("x", 32<<10+1)) }, websocket.StatusMessageTooBig},
	} {
		t.Run(c.name, func(t *testing.T) {
			s, _ := dial(t, "good", c.idle)
			c.do(s)
			if _, _, err := s.socket.Read(s.ctx); websocket.CloseStatus(err) != c.want {
				t.Fatalf("got %v, want a close with %v", err, c.want)
			}
			if route := <-s.routes; route != "$disconnect" {
				t.Errorf("the function got %s, want $disconnect", route)
			}
			if status := s.manage(http.MethodPost, "late"); status != http.StatusGone {
				t.Errorf("a post afterwards got %d, want 410", status)
			}
		})
	}
}
