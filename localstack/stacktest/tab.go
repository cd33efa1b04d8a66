package stacktest

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"

	"github.com/beckon/beckon/shared/protocol"
)

// Tab is an open socket that collects the frames it gets.
type Tab struct {
	t      testing.TB
	socket *websocket.Conn
	closed atomic.Bool

	mu     sync.Mutex
	frames []string
}

// OpenTab gets a ticket, connects and subscribes, as the app does.
func (c *Client) OpenTab(workspace string) *Tab {
	c.t.Helper()
	ticket := c.Post("/v1/workspaces/"+workspace+"/socket", nil)
	if ticket.Status >= http.StatusMultipleChoices {
		ticket.Want(http.StatusCreated)
	}
	tab := c.Dial(ticket.String("url"))
	tab.Send(protocol.Subscribe{Action: "subscribe"})
	tab.Await(string(protocol.FrameSubscribed))
	return tab
}

// Dial opens a socket with the client's headers.
func (c *Client) Dial(url string) *Tab {
	c.t.Helper()
	tab, status := c.TryDial(url)
	if tab == nil {
		c.t.Fatalf("the socket was refused with status %d", status)
	}
	return tab
}

// TryDial returns nil and the status if the socket is refused.
func (c *Client) TryDial(url string) (*Tab, int) {
	c.t.Helper()
	socket, response, err := websocket.Dial(c.t.Context(), url, &websocket.DialOptions{HTTPHeader: c.Header}) //nolint:bodyclose // Dial closes it.
	if response == nil {
		c.t.Fatal(err)
	}
	if err != nil {
		return nil, response.StatusCode
	}
	socket.SetReadLimit(-1)
	tab := &Tab{t: c.t, socket: socket}
	c.t.Cleanup(func() { _ = socket.CloseNow() })
	go tab.collect()
	return tab, response.StatusCode
}

func (t *Tab) collect() {
	defer t.closed.Store(true)
	for {
		_, frame, err := t.socket.Read(context.Background())
		if err != nil {
			return
		}
		t.mu.Lock()
		t.frames = append(t.frames, string(frame))
		t.mu.Unlock()
	}
}

// Send sends a frame, given as for Client.Do.
func (t *Tab) Send(frame any) {
	t.t.Helper()
	must(t.t, t.socket.Write(t.t.Context(), websocket.MessageText, encode(t.t, frame)))
}

// Frames lists the frames so far.
func (t *Tab) Frames() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.frames)
}

// Await returns the first frame, past or future, that contains all of these texts.
func (t *Tab) Await(texts ...string) (found string) {
	t.t.Helper()
	defer func() {
		if found == "" {
			t.t.Logf("the tab's frames: %.4000s", strings.Join(t.Frames(), "\n"))
		}
	}()
	Eventually(t.t, fmt.Sprintf("a frame with %q", texts), func() bool {
		for _, frame := range t.Frames() {
			if !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(frame, text) }) {
				found = frame
				return true
			}
		}
		return false
	})
	return found
}

// AwaitClosed waits for the server to close the socket.
func (t *Tab) AwaitClosed() {
	t.t.Helper()
	Eventually(t.t, "the socket to close", t.closed.Load)
}

// Close closes the socket as a browser does.
func (t *Tab) Close() { _ = t.socket.Close(websocket.StatusGoingAway, "") }
