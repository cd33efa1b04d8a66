package adapter

import "context"

// Follower is an Adapter whose agent can also be reached outside its hooks, as by a socket.
type Follower interface {
	// Follow emits a session's events, in order, until the context or the connection ends. One of them may be
	// Listening, whose Say and Halt then serve at any time. Emit doesn't wait for the answer to a request.
	Follow(ctx context.Context, session string, getenv func(string) string, emit func(Event)) error
}
