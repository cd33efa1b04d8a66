package access

import (
	"context"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/seal"
	"github.com/beckon/beckon/shared/store"
)

// Scene is one unit of work in one workspace, at one moment.
type Scene struct {
	*store.Unit
	// ID is the workspace's.
	ID      string
	Now     time.Time
	keyring *seal.Keyring
}

// Scene starts work that no caller asked for, such as a timer's. Use cases get theirs from Enter.
func (g *Gates) Scene(workspaceID string) *Scene {
	return &Scene{g.DB.Begin(), workspaceID, g.Now().UTC(), g.Keyring}
}

// The two tables are restored apart, so an agent can outlive the records round it.
// A missing one reads as a stand-in whose gate is shut.
func orShut[T any](record *T, shut T) *T {
	if record == nil {
		return &shut
	}
	return record
}

// Workspace returns the workspace, which must be loaded.
func (s *Scene) Workspace() *beckon.Workspace {
	return orShut(store.Workspace(s.ID).In(s.Unit), beckon.Workspace{ID: s.ID})
}

// AgentKeys are the two places where an agent may be.
func AgentKeys(workspaceID, agentID string) []store.Addr {
	return []store.Addr{store.OpenAgent(workspaceID, agentID), store.EndedAgent(workspaceID, agentID)}
}

// Agent returns the agent, open or ended, or nil.
func (s *Scene) Agent(id string) *beckon.Agent {
	if agent := store.OpenAgent(s.ID, id).In(s.Unit); agent != nil {
		return agent
	}
	return store.EndedAgent(s.ID, id).In(s.Unit)
}

// AroundAgent is what Target and Box read.
func (s *Scene) AroundAgent(a *beckon.Agent) []store.Addr {
	if a == nil {
		return nil
	}
	return s.around(a.ProjectID, a.ComputerID, a.RunnerID)
}

// AroundRequest is what RequestTarget and RequestView read.
func (s *Scene) AroundRequest(r *beckon.Request) []store.Addr {
	if r == nil {
		return nil
	}
	keys := append(s.around(r.ProjectID, r.ComputerID, r.RunnerID), AgentKeys(s.ID, r.AgentID)...)
	if r.State == beckon.Open {
		keys = append(keys, store.Content(s.ID, r))
	}
	return keys
}

func (s *Scene) around(projectID, computerID, runnerID string) []store.Addr {
	return []store.Addr{store.Project(s.ID, projectID), store.Computer(s.ID, computerID), store.Member(s.ID, runnerID), store.Salt(s.ID)}
}

// Target returns the agent with the records round it.
func (s *Scene) Target(a *beckon.Agent) beckon.Target { return s.target(a, a.ProjectID) }

// RequestTarget returns the request with the records round it. It reports false for one that nobody should be shown.
func (s *Scene) RequestTarget(r *beckon.Request) (beckon.Target, bool) {
	if r == nil || r.IsTombstone() || s.Agent(r.AgentID) == nil {
		return beckon.Target{}, false
	}
	t := s.target(s.Agent(r.AgentID), r.ProjectID)
	t.Request = r
	return t, true
}

func (s *Scene) target(a *beckon.Agent, projectID string) beckon.Target {
	t := beckon.Target{
		Workspace: s.Workspace(), Agent: a, Runner: store.Member(s.ID, a.RunnerID).In(s.Unit),
		Project: orShut(store.Project(s.ID, projectID).In(s.Unit), beckon.Project{ID: projectID, OwnApprovers: true, Approvers: []string{}}),
	}
	if a.ComputerID != "" {
		t.Computer = orShut(store.Computer(s.ID, a.ComputerID).In(s.Unit), beckon.Computer{ID: a.ComputerID, Remote: beckon.RemoteOff})
	}
	return t
}

// LoadRequests loads requests with all that is round them, and returns those that exist.
func (s *Scene) LoadRequests(ctx context.Context, ids []string) ([]beckon.Target, error) {
	if err := s.Load(ctx, RequestKeys(s.ID, ids)...); err != nil {
		return nil, err
	}
	var around []store.Addr
	for _, id := range ids {
		around = append(around, s.AroundRequest(store.Request(s.ID, id).In(s.Unit))...)
	}
	if err := s.Load(ctx, around...); err != nil {
		return nil, err
	}
	var targets []beckon.Target
	for _, id := range ids {
		if t, ok := s.RequestTarget(store.Request(s.ID, id).In(s.Unit)); ok {
			targets = append(targets, t)
		}
	}
	return targets, nil
}

// RequestKeys are the keys of these requests.
func RequestKeys(workspaceID string, ids []string) []store.Addr {
	keys := make([]store.Addr, len(ids))
	for i, id := range ids {
		keys[i] = store.Request(workspaceID, id)
	}
	return keys
}

// Box seals and opens the agent's content. Nothing opens while Agent chats is off.
func (s *Scene) Box(a *beckon.Agent) seal.Box {
	salt, w := store.Salt(s.ID).In(s.Unit), s.Workspace()
	if salt == nil || salt.Epoch != w.Epoch || !w.AgentChats {
		return seal.Box{}
	}
	return s.keyring.Box(salt.Bytes, a.Salt)
}

// EnsureSalt stages a salt if Agent chats is on and this epoch has none, as after the first switch-on or a restore.
func (s *Scene) EnsureSalt() {
	if salt, w := store.Salt(s.ID).In(s.Unit), s.Workspace(); w.AgentChats && (salt == nil || salt.Epoch != w.Epoch) {
		store.Salt(s.ID).Put(s.Unit, &beckon.Salt{Epoch: w.Epoch, Bytes: seal.NewSalt()})
		store.Workspace(s.ID).Hold(s.Unit)
	}
}

// LoadMembers loads the members that some records belong to.
func LoadMembers[T any](ctx context.Context, s *Scene, records []*T, memberID func(*T) string) error {
	keys := make([]store.Addr, len(records))
	for i, record := range records {
		keys[i] = store.Member(s.ID, memberID(record))
	}
	return s.Load(ctx, keys...)
}
