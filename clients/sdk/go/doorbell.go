package sdk

import (
	"context"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/beckon/beckon/shared/protocol"
)

const (
	// Ping frames find a dead connection and aren't billed, but only a text frame keeps API Gateway from closing an idle one.
	pingEvery      = 30 * time.Second
	pongWithin     = 10 * time.Second
	keepaliveEvery = 8 * time.Minute
	// settling is how long after a dial the server may still miss the new connection.
	settling = time.Second
	// LongestPoll is the longest that a waiting caller goes without asking the server.
	LongestPoll = 15 * time.Second
)

// Dial makes one try at opening the agent's socket.
func (c *Client) Dial(ctx context.Context, socketURL string, agent protocol.Identity) (*websocket.Conn, error) {
	if err := checkAddress(socketURL, "wss", "ws"); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	//nolint:bodyclose // The library owns the body.
	conn, response, err := websocket.Dial(ctx, socketURL+"?"+agent.Listen().Encode(), &websocket.DialOptions{HTTPClient: c.http, HTTPHeader: c.header()})
	if err != nil && response != nil && response.StatusCode >= http.StatusMultipleChoices {
		return nil, refusal(response.StatusCode, nil)
	}
	return conn, err
}

// Doorbell says when it is worth asking the server again.
type Doorbell struct {
	rings     chan struct{}
	connected atomic.Bool
}

// Listen keeps the agent's socket open until the context ends.
func (c *Client) Listen(ctx context.Context, socketURL string, agent protocol.Identity) *Doorbell {
	bell := &Doorbell{rings: make(chan struct{}, 1)}
	go func() {
		redial := Backoff{First: 250 * time.Millisecond, Longest: LongestPoll}
		for {
			conn, err := c.Dial(ctx, socketURL, agent)
			redial.Longest = LongestPoll
			switch began := time.Now(); {
			case err == nil:
				bell.attend(ctx, conn)
				if time.Since(began) > pingEvery {
					redial.Reset()
				}
			case !Temporary(err):
				redial.Longest = keepaliveEvery
			}
			if pause(ctx, redial.Next(), nil) != nil {
				return
			}
		}
	}()
	return bell
}

// Rings gets a value on every push, and whenever one may have been missed. A nil Doorbell never rings.
func (d *Doorbell) Rings() <-chan struct{} {
	if d == nil {
		return nil
	}
	return d.rings
}

// Connected reports whether the socket is open.
func (d *Doorbell) Connected() bool { return d != nil && d.connected.Load() }

func (d *Doorbell) ring() {
	select {
	case d.rings <- struct{}{}:
	default:
	}
}

// attend returns when the connection is lost.
func (d *Doorbell) attend(ctx context.Context, conn *websocket.Conn) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer func() { _ = conn.CloseNow() }()
	d.connected.Store(true)
	defer d.ring()
	defer d.connected.Store(false)
	d.ring()
	defer time.AfterFunc(settling, d.ring).Stop()
	go func() {
		defer cancel()
		keepOpen(ctx, conn)
	}()
	for {
		if _, _, err := conn.Read(ctx); err != nil {
			return
		}
		d.ring()
	}
}

func keepOpen(ctx context.Context, conn *websocket.Conn) {
	for spoke := time.Now(); pause(ctx, pingEvery, nil) == nil; {
		try, cancel := context.WithTimeout(ctx, pongWithin)
		err := conn.Ping(try)
		if err == nil && time.Since(spoke) >= keepaliveEvery {
			spoke, err = time.Now(), conn.Write(try, websocket.MessageText, []byte(protocol.Keepalive))
		}
		cancel()
		if err != nil {
			return
		}
	}
}
