package tests

import (
	"sync/atomic"

	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// agent speaks to the ingest function as a hook does.
type agent struct {
	*stacktest.Client
	runner   *person
	who      protocol.Identity
	seq      atomic.Int64
	id, path string
}

// startAgent reports a working agent, on a computer of its own, in the project "shop".
func (p *person) startAgent(remote beckon.Remote, changes ...func(*protocol.Identity)) *agent {
	p.t.Helper()
	if p.key == "" {
		p.key = p.newKey("report")
	}
	a := &agent{Client: p.stack.Bearer(p.key), runner: p, who: protocol.Identity{
		Kind: "claude-code", Session: beckon.NewID(), Life: beckon.NewID(), Branch: "main", Remote: remote,
		Project:   protocol.ProjectRef{Key: "shop", Name: "shop"},
		Computer:  &protocol.ComputerRef{ID: beckon.NewID(), OS: "linux"},
		Abilities: []beckon.Ability{beckon.CanAsk, beckon.CanMessage, beckon.CanStop},
	}}
	for _, change := range changes {
		change(&a.who)
	}
	a.id = a.setState(beckon.Working).AgentID
	a.path = p.path + "/agents/" + a.id
	return a
}

// report numbers those of the events that have no number, and sends them.
func (a *agent) report(events ...protocol.Event) (standing protocol.Standing) {
	a.runner.t.Helper()
	for i := range events {
		if events[i].Seq == 0 {
			events[i].Seq = a.seq.Add(1)
		}
	}
	a.Post("/v1/ingest/report", protocol.Report{Agent: a.who, Events: events}).Want(200).Into(&standing)
	return standing
}

func (a *agent) setState(state beckon.AgentState) protocol.Standing {
	a.runner.t.Helper()
	return a.report(protocol.Event{Type: protocol.EventState, State: state})
}

func (a *agent) reply(text string) { a.report(protocol.Event{Type: protocol.EventReply, Text: text}) }

func (a *agent) end() { a.report(protocol.Event{Type: protocol.EventEnd}) }

func (a *agent) outcome(requestID string, state beckon.RequestState, why beckon.Why) {
	a.runner.t.Helper()
	a.report(protocol.Event{Type: protocol.EventOutcome, Request: requestID, Outcome: state, Why: why})
}

func command(line string) protocol.Call {
	return protocol.Call{Kind: beckon.Permission, Tool: "Bash", Action: protocol.Run, Summary: line}
}

func question(text string, labels ...string) protocol.Call {
	q := protocol.Question{Text: text}
	for _, label := range labels {
		q.Options = append(q.Options, protocol.Option{Label: label})
	}
	return protocol.Call{Kind: beckon.Question, Questions: []protocol.Question{q}}
}

// tryAsk fills in what the ask leaves out, and sends it.
func (a *agent) tryAsk(ask protocol.Ask) stacktest.Response {
	a.runner.t.Helper()
	if ask.Agent, ask.Seq = a.who, a.seq.Add(1); ask.ID == "" {
		ask.ID = beckon.NewID()
	}
	return a.Post("/v1/ingest/requests", ask)
}

// ask raises a request and returns its id.
func (a *agent) ask(call protocol.Call) string {
	a.runner.t.Helper()
	id := beckon.NewID()
	expect(a.runner.t, a.tryAsk(protocol.Ask{ID: id, Call: call}).Want(200), "state", "open")
	return id
}

func (a *agent) collect(requestID string) (progress protocol.Progress) {
	a.runner.t.Helper()
	a.Post("/v1/ingest/requests/"+requestID+"/collect", protocol.Collect{Agent: a.who}).Want(200).Into(&progress)
	return progress
}

func (a *agent) claim() []protocol.Delivery {
	a.runner.t.Helper()
	var claimed protocol.Claimed
	a.Post("/v1/ingest/messages/claim", protocol.Claim{Agent: a.who}).Want(200).Into(&claimed)
	return claimed.Items
}

// take claims the waiting messages, confirms them, and returns their texts.
func (a *agent) take() (texts []string) {
	a.runner.t.Helper()
	for _, item := range a.claim() {
		a.report(protocol.Event{Type: protocol.EventReceipt, Message: item.ID, Receipt: beckon.Handed})
		texts = append(texts, item.Text)
	}
	return texts
}

// listen opens the agent's doorbell.
func (a *agent) listen() *stacktest.Tab {
	a.runner.t.Helper()
	return a.Dial(a.report().SocketURL + "?" + a.who.Listen().Encode())
}
