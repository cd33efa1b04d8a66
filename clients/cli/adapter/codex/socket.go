package codex

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/beckon/beckon/shared/beckon"
)

// How long the daemon is given for each reply. Codex waits for a hook, but not for the line.
const (
	hookPatience = 3 * time.Second
	linePatience = 30 * time.Second
)

var errNotServed = errors.New("the session doesn't run in Codex's daemon")

// frame is a JSON-RPC request, notification or response.
type frame struct {
	ID     json.RawMessage `json:"id,omitempty"`
	Method string          `json:"method,omitempty"`
	Params json.RawMessage `json:"params,omitempty"`
	Result json.RawMessage `json:"result,omitempty"`
	Error  json.RawMessage `json:"error,omitempty"`
}

// socket is a connection to the daemon's control socket.
type socket struct {
	conn     *websocket.Conn
	patience time.Duration
	// heard has the daemon's requests and notifications, and is closed when the connection ends.
	heard   chan frame
	callers sync.Map
	// loaded has the threads that were in the daemon at first.
	loaded []string
}

// join connects, for as long as the context lasts, to the daemon in which the session runs.
func join(ctx context.Context, session string, getenv func(string) string, patience time.Duration) (*socket, error) {
	home, _ := os.UserHomeDir()
	// It is a link to a path that is short enough for a socket.
	path, err := filepath.EvalSymlinks(filepath.Join(codexHome(home, getenv), "app-server-control", "app-server-control.sock"))
	if err != nil {
		return nil, errNotServed
	}
	client := &http.Client{Timeout: patience, Transport: &http.Transport{DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", path)
	}}}
	conn, _, err := websocket.Dial(ctx, "ws://localhost/", &websocket.DialOptions{HTTPClient: client}) //nolint:bodyclose // The connection owns it.
	if err != nil {
		return nil, errNotServed
	}
	conn.SetReadLimit(2 * beckon.MaxHookInputBytes)
	s := &socket{conn: conn, patience: patience, heard: make(chan frame, 1024)}
	go s.read(ctx)
	hello := object{"clientInfo": object{"name": "beckon", "version": "1"}, "capabilities": object{
		"experimentalApi": true,
		"optOutNotificationMethods": []string{
			"item/agentMessage/delta", "item/plan/delta", "item/commandExecution/outputDelta", "item/reasoning/summaryTextDelta",
			"item/reasoning/textDelta", "turn/diff/updated", "thread/tokenUsage/updated", "hook/started", "hook/completed",
		},
	}}
	if err := errors.Join(s.call("initialize", hello, nil), s.send(frame{Method: "initialized"})); err != nil {
		return nil, err
	}
	var loaded struct{ Data []string }
	if err := s.call("thread/loaded/list", object{}, &loaded); err != nil {
		return nil, err
	}
	if s.loaded = loaded.Data; !slices.Contains(s.loaded, session) {
		return nil, errNotServed
	}
	return s, nil
}

func (s *socket) read(ctx context.Context) {
	defer close(s.heard)
	defer func() { _ = s.conn.CloseNow() }()
	for {
		_, data, err := s.conn.Read(ctx)
		var f frame
		switch {
		case err != nil:
			return
		case json.Unmarshal(data, &f) != nil:
		case f.Method != "":
			select {
			case s.heard <- f:
			case <-ctx.Done():
			}
		default:
			if caller, ok := s.callers.LoadAndDelete(string(f.ID)); ok {
				caller.(chan frame) <- f
			}
		}
	}
}

func (s *socket) send(f frame) error {
	ctx, cancel := context.WithTimeout(context.Background(), s.patience)
	defer cancel()
	return s.conn.Write(ctx, websocket.MessageText, encode(f))
}

func request(method string, params object) frame {
	return frame{ID: json.RawMessage(`"` + beckon.NewID() + `"`), Method: method, Params: encode(params)}
}

// call waits for the result. Its errors leave out the daemon's words, which may quote content.
func (s *socket) call(method string, params object, result any) error {
	f, response := request(method, params), make(chan frame, 1)
	s.callers.Store(string(f.ID), response)
	defer s.callers.Delete(string(f.ID))
	if err := s.send(f); err != nil {
		return err
	}
	select {
	case f = <-response:
	case <-time.After(s.patience):
		return fmt.Errorf("%s got no reply from Codex's daemon", method)
	}
	if f.Error != nil || (result != nil && json.Unmarshal(f.Result, result) != nil) {
		return fmt.Errorf("%s failed in Codex's daemon", method)
	}
	return nil
}
