package tests

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/beckon/beckon/localstack"
	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/localstack/tablemeter"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func TestAnEventCostsNoMoreInACrowd(t *testing.T) { testLoad(t, 4, 2) }

// watch opens a tab that has this on screen.
func (p *person) watch(watch protocol.Watch) *stacktest.Tab {
	p.t.Helper()
	tab := p.Dial(p.Post(p.path+"/socket", nil).Want(201).String("url"))
	tab.Send(protocol.Subscribe{Action: "subscribe", Watch: &watch})
	tab.Await(`"subscribed"`)
	return tab
}

// load is what one event came to.
type load struct {
	event                       string
	calls, pushes, items, bytes int
	written                     []tablemeter.Address
}

const (
	agentStarts = "an agent starts"
	agentEnds   = "it ends"
	teamRequest = "it asks the team"
)

// aLife plays each thing that happens to an agent, and meters it.
func aLife(runner, approver *person, tables *tablemeter.Meter) (loads []load) {
	meter := func(event string, do func()) {
		runner.stack.ClearCalls()
		tables.Take()
		do()
		used, calls := tables.Take(), runner.stack.Calls()
		l := load{event: event, calls: len(calls), items: int(used.ItemsRead), bytes: int(used.BytesRead), written: used.Written}
		l.pushes = len(slices.DeleteFunc(calls, func(c stacktest.Call) bool { return c.Operation != "PostToConnection" }))
		loads = append(loads, l)
	}
	var a *agent
	var id string
	meter(agentStarts, func() { a = runner.startAgent(beckon.RemoteTeam) })
	a.listen()
	watcher := approver.watch(protocol.Watch{Agent: a.id})
	meter("it checks in", func() { a.report() })
	meter(teamRequest, func() { id = a.ask(command("npm test")) })
	meter("a person answers", func() { approver.allow(id).Want(200) })
	meter("it collects", func() { a.collect(id) })
	meter("it confirms", func() { a.outcome(id, beckon.Delivered, "") })
	meter("it replies", func() { a.reply("Done.") })
	meter("it rests", func() { a.setState(beckon.Idle) })
	meter("a person writes to it", func() { approver.say(a, "Go on.").Want(201) })
	meter("it takes the message", func() { a.take() })
	meter(agentEnds, a.end)
	watcher.Await("Done.")
	tables.Take()
	watcher.Close()
	stacktest.Eventually(runner.t, "the disconnect", func() bool { return tables.WriteUnits() > 0 })
	return loads
}

// testLoad meters one agent's events before and after its workspace fills with people whom they don't concern.
func testLoad(t *testing.T, people, agentsEach int) {
	tables := tablemeter.Start(t)
	_, maya := startTeam(t, func(c *localstack.Config) { c.AWSEndpoint = tables.URL })
	noor, vic := maya.invite("noor@example.com", "developer"), maya.invite("vic@example.com", "viewer")
	noor.startAgent(beckon.RemoteTeam)
	noor.watch(protocol.Watch{})
	vic.watch(protocol.Watch{Everyone: true})
	vic.watch(protocol.Watch{Projects: []string{vic.Get(vic.path + "/projects").String("items.0.id")}})

	// The sweep, or a "last seen" that falls due, can only add to an event, so the least of a few lives counts.
	measure := func() (least []load) {
		least = aLife(noor, maya, tables)
		for range 2 {
			for i, l := range aLife(noor, maya, tables) {
				m := &least[i]
				m.calls, m.pushes, m.items, m.bytes = min(m.calls, l.calls), min(m.pushes, l.pushes), min(m.items, l.items), min(m.bytes, l.bytes)
				m.written = slices.DeleteFunc(m.written, func(at tablemeter.Address) bool { return !slices.Contains(l.written, at) })
			}
		}
		return least
	}
	alone := measure()

	var crowd []*person
	for n := range people {
		p, project := maya.invite(fmt.Sprintf("p%d@example.com", n), "developer"), fmt.Sprint("project-", n%10)
		var a *agent
		for range agentsEach {
			a = p.startAgent(beckon.RemoteOwn, func(who *protocol.Identity) { who.Project = protocol.ProjectRef{Key: project, Name: project} })
			a.listen()
		}
		a.ask(command("make"))
		crowd = append(crowd, p)
	}
	for _, p := range crowd {
		own := p.Get(p.path + "/requests?state=open").Want(200)
		p.watch(protocol.Watch{Agent: own.String("items.0.agent_id"), Projects: []string{own.String("items.0.project_id")}})
	}
	crowded := measure()

	report := fmt.Sprintf("alone → among %d agents and %d tabs:\n", people*agentsEach, people)
	for i, before := range alone {
		after, slack := crowded[i], before.bytes/50
		report += fmt.Sprintf("%-22s calls %2d → %2d, pushes %2d → %2d, items read %2d → %2d, bytes %5d → %5d\n",
			before.event, before.calls, after.calls, before.pushes, after.pushes, before.items, after.items, before.bytes, after.bytes)
		if before.event == agentStarts {
			// It tries up to 16 names at random, and in a crowd more of them are taken.
			before.items, slack = before.items+16, slack+16*200
		}
		if after.calls > before.calls || after.pushes != before.pushes || after.items > before.items || after.bytes > before.bytes+slack {
			t.Errorf("%s: it costs more in a crowd", before.event)
		}
		// What different agents all write, their transactions conflict on. The counts of open agents and of computers are exact, at that price.
		if len(after.written) > 0 && before.event != agentStarts && before.event != agentEnds {
			t.Errorf("%s: every agent then writes %q", before.event, after.written)
		}
	}
	t.Log(report)

	// Each who must be told adds a card and its agent, and the reading of their tab and sign-in.
	const promoted = 3
	for _, p := range crowd[:promoted] {
		maya.Patch(p.member(), obj{"role": "approver"}).Want(200)
	}
	i := slices.IndexFunc(crowded, func(l load) bool { return l.event == teamRequest })
	if before, after := crowded[i], measure()[i]; after.pushes != before.pushes+2*promoted || after.items != before.items+4*promoted {
		t.Errorf("%d more approvers took a request from %+v to %+v", promoted, before, after)
	}
}

func TestATabHearsOfWhatItTurnsToAndLeavesNothingBehind(t *testing.T) {
	stack, maya := startTeam(t)
	noor, vic := maya.invite("noor@example.com", "developer"), maya.invite("vic@example.com", "viewer")
	ada := noor.startAgent(beckon.RemoteTeam)
	project, tab := noor.Get(ada.path).String("project_id"), vic.watch(protocol.Watch{})
	count := func(text string) int { return strings.Count(strings.Join(tab.Frames(), ""), text) }
	many := []string{project}
	for n := range 49 {
		many = append(many, fmt.Sprint("#", n))
	}
	for n, c := range []struct {
		watch protocol.Watch
		hears bool
	}{
		{protocol.Watch{Projects: []string{project, project}}, true},
		{protocol.Watch{Projects: []string{"another"}}, false},
		{protocol.Watch{Projects: many}, true},
		{protocol.Watch{Agent: "unknown"}, false},
		{protocol.Watch{Agent: ada.id}, true},
		{protocol.Watch{}, false},
		{protocol.Watch{Agent: ada.id, Everyone: true}, true},
		{protocol.Watch{Agent: ada.id, Projects: []string{project}}, true},
	} {
		tab.Send(protocol.Subscribe{Action: "subscribe", Watch: &c.watch})
		stacktest.Eventually(t, "the subscription", func() bool { return count(`"subscribed"`) == n+2 })
		stack.ClearCalls()
		ada.setState([]beckon.AgentState{beckon.Idle, beckon.Working}[n%2])
		pushes := slices.DeleteFunc(stack.Calls(), func(c stacktest.Call) bool { return c.Operation != "PostToConnection" })
		if len(pushes) > 1 || (len(pushes) == 1) != c.hears {
			t.Errorf("watching %+v, a change of state made %d pushes", c.watch, len(pushes))
		}
	}

	hidden := vic.watch(protocol.Watch{})
	noor.Patch(ada.path, obj{"collaborators": []string{vic.id}}).Want(200)
	ada.ask(command("as a collaborator"))
	hidden.Await("as a collaborator")
	maya.Patch(vic.member(), obj{"role": "approver"}).Want(200)
	noor.startAgent(beckon.RemoteTeam).ask(command("as an approver"))
	hidden.Await("as an approver")
	tab.Await(`"type":"entry"`, ada.ask(command("and on screen")))

	tab.Close()
	hidden.Close()
	stacktest.Eventually(t, "the tabs to be forgotten", func() bool { return !strings.Contains(stack.Dump(), "tabs#") })
}
