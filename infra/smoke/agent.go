package smoke

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func newAgent() protocol.Identity {
	return protocol.Identity{
		Kind: "smoke", Session: rand.Text(), Life: rand.Text(), Remote: beckon.RemoteOwn,
		Project: protocol.ProjectRef{Key: "beckon-smoke", Name: "Smoke test"},
	}
}

func (r *run) report(ctx context.Context, event protocol.Event) (standing protocol.Standing, err error) {
	r.seq++
	event.Seq = r.seq
	err = r.call(ctx, r.ReportKey, http.MethodPost, "/v1/ingest/report", protocol.Report{Agent: r.agent, Events: []protocol.Event{event}}, &standing)
	return standing, err
}

// leave ends the agent, which erases what the run stored.
func (r *run) leave(ctx context.Context) {
	for _, socket := range []*websocket.Conn{r.tab, r.doorbell} {
		if socket != nil {
			_ = socket.CloseNow()
		}
	}
	if r.seq > 0 {
		ctx, cancel := context.WithTimeout(ctx, stepTimeout)
		defer cancel()
		_, _ = r.report(ctx, protocol.Event{Type: protocol.EventEnd}) // Failing that, the sweep ends it.
	}
}

func (r *run) openSockets(ctx context.Context) error {
	standing, err := r.report(ctx, protocol.Event{Type: protocol.EventState, State: beckon.Working})
	if err != nil {
		return err
	}
	if r.doorbell, err = r.dial(ctx, standing.SocketURL+"?"+r.agent.Listen().Encode(), "Authorization", "Bearer "+r.ReportKey); err != nil {
		return fmt.Errorf("the agent's socket: %w", err)
	}
	var ticket protocol.Ticket
	if err := r.call(ctx, r.ActionsKey, http.MethodPost, r.workspace+"/socket", nil, &ticket); err != nil {
		return err
	}
	if r.tab, err = r.dial(ctx, ticket.URL, "Origin", r.URL); err != nil {
		return fmt.Errorf("a tab's socket: %w", err)
	}
	// A broken keepalive route answers with an error frame, which the next wait reports.
	for _, frame := range []string{protocol.Keepalive, `{"action":"subscribe"}`} {
		if err := r.tab.Write(ctx, websocket.MessageText, []byte(frame)); err != nil {
			return err
		}
	}
	return await(ctx, r.tab, "the reply to subscribe", func(f protocol.Frame) bool { return f.Type == protocol.FrameSubscribed })
}

func (r *run) dial(ctx context.Context, url, header, value string) (*websocket.Conn, error) {
	//nolint:bodyclose // Dial closes it.
	socket, _, err := websocket.Dial(ctx, url, &websocket.DialOptions{HTTPClient: r.script, HTTPHeader: http.Header{header: {value}}})
	return socket, err
}

func await(ctx context.Context, socket *websocket.Conn, what string, matches func(protocol.Frame) bool) error {
	for socket != nil {
		var frame struct {
			protocol.Frame
			// Message is set in API Gateway's own errors.
			Message string
		}
		switch err := wsjson.Read(ctx, socket, &frame); {
		case err != nil:
			return fmt.Errorf("waiting for %s: %w", what, err)
		case frame.Message != "":
			return fmt.Errorf("waiting for %s, the gateway said: %s", what, frame.Message)
		case matches(frame.Frame):
			return nil
		}
	}
	return nil
}

// reaches waits until a tab is told that the request is in a state, and a read agrees.
func (r *run) reaches(ctx context.Context, state beckon.RequestState) error {
	err := await(ctx, r.tab, "a push of the "+string(state)+" request", func(f protocol.Frame) bool {
		return f.Request != nil && f.Request.ID == r.request && f.Request.State == state
	})
	var request protocol.Request
	for err == nil {
		if err = r.call(ctx, r.ActionsKey, http.MethodGet, r.workspace+"/requests/"+r.request, nil, &request); request.State == state {
			return nil
		}
		time.Sleep(time.Second / 2)
	}
	return err
}

func (r *run) ask(ctx context.Context, waitSeconds int) error {
	r.seq++
	r.request = rand.Text()
	return r.call(ctx, r.ReportKey, http.MethodPost, "/v1/ingest/requests", protocol.Ask{
		Agent: r.agent, ID: r.request, Seq: r.seq, WaitSeconds: waitSeconds,
		Call: protocol.Call{Kind: beckon.Permission, Tool: "Smoke", Action: protocol.Run, Summary: "echo smoke test"},
	}, nil)
}

func (r *run) raise(ctx context.Context) error {
	if err := r.ask(ctx, 120); err != nil {
		return err
	}
	return r.reaches(ctx, beckon.Open)
}

func (r *run) answer(ctx context.Context) error {
	if err := r.call(ctx, r.ActionsKey, http.MethodPost, r.workspace+"/requests/"+r.request+"/answer", protocol.Answer{Decision: beckon.Allow}, nil); err != nil {
		return err
	}
	if err := await(ctx, r.doorbell, "the agent's doorbell", func(f protocol.Frame) bool { return f.Type == protocol.FrameRing }); err != nil {
		return err
	}
	var progress protocol.Progress
	if err := r.call(ctx, r.ReportKey, http.MethodPost, "/v1/ingest/requests/"+r.request+"/collect", protocol.Collect{Agent: r.agent}, &progress); err != nil {
		return err
	}
	if progress.Answer == nil || progress.Answer.Decision != beckon.Allow {
		return fmt.Errorf("the agent got no Allow; its request is %s", progress.State)
	}
	if _, err := r.report(ctx, protocol.Event{Type: protocol.EventOutcome, Request: r.request, Outcome: beckon.Delivered}); err != nil {
		return err
	}
	return r.reaches(ctx, beckon.Delivered)
}

// expire reads nothing until the push has come, so it is the server's timer that closes the request.
func (r *run) expire(ctx context.Context) error {
	if err := r.ask(ctx, 3); err != nil {
		return err
	}
	return r.reaches(ctx, beckon.Expired)
}
