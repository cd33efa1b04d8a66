package settle

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/fanout"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// postsAtOnce bounds a function's open connections to API Gateway.
const postsAtOnce = 64

// opening is how long a socket may be gone merely because its connect hasn't returned.
const opening = 10 * time.Second

type framer func(context.Context, *beckon.Socket, beckon.Actor) ([]protocol.Frame, error)

// pushToTabs sends each concerned tab its own frames. Its credential is checked again first, and a tab that fails gets nothing more.
func (s *Settler) pushToTabs(ctx context.Context, scene *access.Scene, topics []beckon.Topic, concerns func(*beckon.Socket) bool, framesFor framer) {
	tabs, err := s.DB.Tabs(ctx, scene.ID, topics...)
	tabs = slices.DeleteFunc(tabs, func(tab *beckon.Socket) bool { return !concerns(tab) })
	var keys []store.Addr
	for _, tab := range tabs {
		keys = append(keys, scene.CredentialKeys(tab.Credential, tab.MemberID)...)
	}
	if err = errors.Join(err, scene.Load(ctx, keys...)); err != nil {
		s.lost(ctx, err)
		return
	}
	var posts errgroup.Group
	posts.SetLimit(postsAtOnce)
	for _, tab := range tabs {
		actor, err := s.tabActor(scene, tab)
		if err != nil {
			posts.Go(func() error { return s.evict(ctx, tab) })
			continue
		}
		frames, err := framesFor(ctx, tab, actor)
		s.lost(ctx, err)
		for _, frame := range frames {
			posts.Go(func() error { return s.post(ctx, tab, frame) })
		}
	}
	s.lost(ctx, posts.Wait())
}

// tabActor refuses a person who was removed and has joined again: their socket was another member's.
func (s *Settler) tabActor(scene *access.Scene, tab *beckon.Socket) (beckon.Actor, error) {
	if !tab.Credential.IsKey() {
		if person := store.Person(tab.Credential.PersonID).In(scene.Unit); person == nil || person.Members[scene.ID] != tab.MemberID {
			return beckon.Actor{}, beckon.ErrSignedOut
		}
	}
	return scene.Actor(tab.Credential)
}

// followRole moves a tab to the topics of its member's new role.
func (s *Settler) followRole(ctx context.Context, tab *beckon.Socket, role beckon.Role) error {
	if !tab.FollowRole(role) {
		return nil
	}
	return store.Try(ctx, func() error {
		u := s.DB.Begin()
		stored, err := store.Subscription(tab).Get(ctx, u)
		if stored == nil {
			return err
		}
		moved := *stored
		moved.FollowRole(role)
		store.Subscribe(u, &moved)
		return u.Commit(ctx)
	})
}

// RingLater starts finding an agent's sockets, or all agents' if agentID is empty, and returns the function that rings them.
// Finding them while an answer is being written takes a call off the agent's wait.
func (s *Settler) RingLater(ctx context.Context, workspaceID, agentID string) (ring func()) {
	var listeners []*beckon.Socket
	var found sync.WaitGroup
	found.Go(func() {
		var err error
		listeners, err = store.Listeners(workspaceID, agentID).All(ctx, s.DB.Begin())
		s.lost(ctx, err)
	})
	return func() {
		found.Wait()
		var posts errgroup.Group
		posts.SetLimit(postsAtOnce)
		for _, listener := range listeners {
			posts.Go(func() error { return s.post(ctx, listener, protocol.Frame{Type: protocol.FrameRing}) })
		}
		s.lost(ctx, posts.Wait())
	}
}

func (s *Settler) post(ctx context.Context, socket *beckon.Socket, frame protocol.Frame) error {
	frame.Now = s.Now().UTC()
	body, err := protocol.Encode(frame)
	if len(body) > fanout.MaxFrameBytes {
		body, err = protocol.Encode(frame.WithoutContent())
	}
	if err != nil {
		return err
	}
	if err = s.Connections.Post(ctx, socket.ID, body); !errors.Is(err, fanout.ErrGone) {
		return err
	}
	if frame.Now.Sub(socket.OpenedAt) < opening {
		return nil
	}
	return DropSocket(ctx, s.DB, socket)
}

func (s *Settler) evict(ctx context.Context, tab *beckon.Socket) error {
	if err := s.Connections.Close(ctx, tab.ID); err != nil && !errors.Is(err, fanout.ErrGone) {
		return err
	}
	return DropSocket(ctx, s.DB, tab)
}

// DropSocket forgets a connection.
func DropSocket(ctx context.Context, db *store.DB, socket *beckon.Socket) error {
	return store.Try(ctx, func() error {
		u := db.Begin()
		store.Socket(socket.ID).Delete(u)
		if err := store.Unsubscribe(ctx, u, socket); err != nil {
			return err
		}
		return u.Commit(ctx)
	})
}

// lost logs a failure that comes after the write, and so mustn't fail the call.
func (s *Settler) lost(ctx context.Context, err error) {
	if err != nil && !errors.Is(err, context.Canceled) {
		s.Log.WarnContext(ctx, "not everyone was told of a change", "error", err)
	}
}
