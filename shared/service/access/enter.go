package access

import (
	"context"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/store"
)

// EnterAgent is Enter for a use case about one agent. The caller still has to ask what the actor may do.
func (g *Gates) EnterAgent(ctx context.Context, c Caller, id string, n Needs) (*Visit, beckon.Target, error) {
	v, err := g.Enter(ctx, c, n.Reading(AgentKeys(c.WorkspaceID, id)...).
		ThenReading(func(s *Scene) []store.Addr { return s.AroundAgent(s.Agent(id)) }))
	if err != nil {
		return nil, beckon.Target{}, err
	}
	if v.Agent(id) == nil {
		return nil, beckon.Target{}, beckon.Unknown("agent")
	}
	return v, v.Target(v.Agent(id)), nil
}

// EnterRequest is Enter for a use case about one request. The caller still has to ask what the actor may do.
func (g *Gates) EnterRequest(ctx context.Context, c Caller, id string, n Needs) (*Visit, beckon.Target, error) {
	key := store.Request(c.WorkspaceID, id)
	v, err := g.Enter(ctx, c, n.Reading(key).
		ThenReading(func(s *Scene) []store.Addr { return s.AroundRequest(key.In(s.Unit)) }))
	if err != nil {
		return nil, beckon.Target{}, err
	}
	t, ok := v.RequestTarget(key.In(v.Unit))
	if !ok {
		return nil, t, beckon.Unknown("request")
	}
	return v, t, nil
}

// IDs are what an agent's identity comes to. They derive from the key's member, so one member's key can't touch another's agent.
type IDs struct{ Agent, Computer, Project string }

// ComputerID returns the id of a member's computer, from the one that the computer knows itself by.
// It starts with the member's, so that their computers can be listed without reading everyone's.
func ComputerID(memberID, ownID string) string { return memberID + beckon.DeriveID("computer", ownID) }

// Locate returns the ids of the agent that the caller speaks for.
func Locate(c Caller, who protocol.Identity) IDs {
	ids := IDs{Project: beckon.DeriveID("project", c.WorkspaceID, who.Project.Key)}
	if who.Computer != nil {
		ids.Computer = ComputerID(c.Credential.MemberID, who.Computer.ID)
	}
	ids.Agent = beckon.DeriveID("agent", c.Credential.MemberID, ids.Computer, who.Kind, who.Session)
	return ids
}

// Reporting returns the needs of a call from an agent: with its identity, all its gates are read in one batch.
func Reporting(c Caller, ids IDs) Needs {
	ws := c.WorkspaceID
	return Reporters.Reading(AgentKeys(ws, ids.Agent)...).
		Reading(store.Computer(ws, ids.Computer), store.Project(ws, ids.Project), store.Salt(ws)).
		ThenReading(func(s *Scene) []store.Addr { return s.AroundAgent(s.Agent(ids.Agent)) })
}
