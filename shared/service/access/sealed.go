package access

import (
	"context"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/store"
)

// KeptLabel and WordsLabel bind the two sealed parts of a request's record, so that neither can pass for the other.
func KeptLabel(workspaceID string, r *beckon.Request) string {
	return store.Request(workspaceID, r.ID).String() + "\x00kept"
}

func WordsLabel(workspaceID string, r *beckon.Request) string {
	return store.Request(workspaceID, r.ID).String() + "\x00words"
}

// Unseal opens some of an agent's content. It returns nil if that has been erased.
func Unseal[T any](ctx context.Context, s *Scene, a *beckon.Agent, label string, sealed []byte) (*T, error) {
	value := new(T)
	if ok, err := s.Box(a).Open(ctx, label, sealed, value); !ok || err != nil {
		return nil, err
	}
	return value, nil
}

// Call opens the content of the target's open request. It returns nil if that has been deleted or erased.
func (s *Scene) Call(ctx context.Context, t beckon.Target) (*protocol.Call, error) {
	key := store.Content(s.ID, t.Request)
	content := key.In(s.Unit)
	if content == nil {
		return nil, nil
	}
	return Unseal[protocol.Call](ctx, s, t.Agent, key.String(), content.Sealed)
}
