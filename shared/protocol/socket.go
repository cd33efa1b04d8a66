package protocol

import (
	"net/url"
	"time"
)

// Listen returns the query with which an agent opens its socket.
func (i Identity) Listen() url.Values {
	query := url.Values{"kind": {i.Kind}, "session": {i.Session}}
	if i.Computer != nil {
		query.Set("computer", i.Computer.ID)
	}
	return query
}

// Listener reads the query that Listen gave.
func Listener(query map[string]string) Identity {
	who := Identity{Kind: query["kind"], Session: query["session"]}
	if id := query["computer"]; id != "" {
		who.Computer = &ComputerRef{ID: id}
	}
	return who
}

// Keepalive is the frame that keeps a socket from being closed as idle. It runs no function and gets no reply.
const Keepalive = `{"action":"ping"}`

// Ticket is an address that is good for one WebSocket connection, within a minute.
type Ticket struct {
	URL string `json:"url"`
}

// Subscribe is the frame that starts a tab's pushes, or changes what it watches.
type Subscribe struct {
	Action string `json:"action" enum:"subscribe"`
	// Watch narrows the pushes. Without it a tab gets all that its person may see.
	Watch *Watch `json:"watch,omitempty"`
}

// Watch is what a tab has on screen. Whatever it says, the tab also hears of its person's
// own agents, and of requests that they may answer.
type Watch struct {
	Everyone bool     `json:"everyone,omitempty" doc:"The states of all agents."`
	Projects []string `json:"projects,omitempty" maxItems:"50" doc:"The states of these projects' agents."`
	Agent    string   `json:"agent,omitempty" doc:"This agent's state, requests, chat and todos."`
}

// FrameType says which of a Frame's fields is set.
type FrameType string

// The types of frame.
const (
	// FrameSubscribed answers Subscribe. The tab then reads the state, and misses nothing after it.
	FrameSubscribed FrameType = "subscribed"
	FrameAgent      FrameType = "agent"
	FrameRequest    FrameType = "request"
	FrameEntry      FrameType = "entry"
	FrameTodos      FrameType = "todos"
	// FrameRefresh says that rights or settings changed, so everything should be read again.
	FrameRefresh FrameType = "refresh"
	// FrameRing is an agent's doorbell: something waits to be collected or claimed.
	FrameRing FrameType = "ring"
)

// Frame is a push. Pushes may be lost, repeated or out of order, so each thing carries its version.
type Frame struct {
	Type FrameType `json:"type" enum:"subscribed,agent,request,entry,todos,refresh,ring"`
	Now  time.Time `json:"now,omitzero"`
	// Partial says that content too large for a frame was left out, and must be read over HTTP.
	Partial bool `json:"partial,omitempty"`

	Agent   *Agent   `json:"agent,omitempty"`
	Request *Request `json:"request,omitempty"`
	Entry   *Entry   `json:"entry,omitempty"`
	Todos   *Todos   `json:"todos,omitempty"`
}

// WithoutContent returns the frame with what can be large left out.
func (f Frame) WithoutContent() Frame {
	f.Partial = true
	if f.Request != nil {
		request := *f.Request
		request.Call, request.Kept, request.Summary = nil, nil, ""
		f.Request = &request
	}
	if f.Entry != nil {
		entry := *f.Entry
		entry.Text = ""
		f.Entry = &entry
	}
	if f.Todos != nil {
		todos := *f.Todos
		todos.Items = []Todo{}
		f.Todos = &todos
	}
	return f
}
