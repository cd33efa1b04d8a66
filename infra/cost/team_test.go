//go:build slow

package cost_test

import (
	"crypto/ecdh"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/localstack"
	"github.com/beckon/beckon/localstack/pushservice"
	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/localstack/tablemeter"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// What can't be measured without AWS.
const (
	// A function is billed for its own work and for each call that it waits on, as if none overlapped.
	ownSeconds, callSeconds = 0.003, 0.008
	// A push service takes longer, and each notification is padded to one size.
	notificationSeconds, notificationBytes = 0.1, 3500
	// A call's line in the access log. Functions log only failures and the two metrics.
	accessLogBytes = 250
	// The headers of a response, and a typical push.
	headerBytes, pushBytes = 350, 700
)

// team is a workspace in the middle of its day, and the developer in it whose doings are metered.
type team struct {
	*stacktest.Stack
	t         *testing.T
	tables    *tablemeter.Meter
	workspace string
	*developer
	used usage
}

type developer struct {
	browser, computer *stacktest.Client
	tab               *stacktest.Tab
	agent             protocol.Identity
	standing          protocol.Standing
	seq               int64
}

func newTeam(t *testing.T, developers int) *team {
	tm := &team{t: t, tables: tablemeter.Start(t), used: usage{}}
	tm.Stack = stacktest.Start(t, func(c *localstack.Config) { c.AWSEndpoint = tm.tables.URL })
	owner := tm.SignIn("owner@example.com")
	tm.workspace = owner.Post("/v1/workspaces", protocol.NewWorkspace{Name: "Acme"}).Want(201).String("id")
	owner.Patch(tm.path(""), protocol.WorkspaceChange{AgentChats: new(true)}).Want(200)
	var all []*developer
	for n := range developers {
		email := fmt.Sprintf("developer.%d@example.com", n)
		owner.Post(tm.path("/members"), map[string]any{"email": email, "role": "developer"}).Want(201)
		browser := tm.SignIn(email)
		key := browser.Post(tm.path("/keys"), protocol.NewKey{Name: "Laptop", Kind: beckon.ReportKey}).Want(201).String("secret")
		tm.developer = &developer{browser: browser, computer: tm.Bearer(key)}
		if *notified {
			tm.subscribe()
		}
		for range agentsEach {
			tm.startAgent(fmt.Sprint("project-", n%projects))
		}
		all = append(all, tm.developer)
	}
	// The sweep takes its first look at each person who is notified.
	tm.Advance(time.Minute)
	for _, tm.developer = range all {
		tm.openTab()
	}
	tm.listen()
	return tm
}

func (tm *team) path(rest string) string { return "/v1/workspaces/" + tm.workspace + rest }

// meter returns what AWS would bill for one activity.
func (tm *team) meter(activity func()) usage {
	tm.ClearCalls()
	tm.tables.Take()
	tm.used = usage{}
	before := tm.notifications()
	activity()
	tm.Advance(0)
	used, notifications := tm.used, tm.notifications()-before
	used[transferMB] += notifications * notificationBytes / million
	tables := tm.tables.Take()
	used.add(usage{readUnits: tables.ReadUnits, writeUnits: tables.WriteUnits, indexWrites: tables.IndexWrites}, 1)
	seconds := notifications * notificationSeconds
	for _, call := range tm.Calls() {
		if call.Service == "lambda" {
			used[invocations]++
		}
		switch call.Operation {
		case "PostToConnection":
			used.add(usage{messages: 1, transferMB: pushBytes / million}, 1)
		case "StartExecution":
			// A wait and a call for each step, with the start and the end.
			used.add(usage{transitions: float64(2*len(plan.Timer) + 2), invocations: float64(len(plan.Timer))}, 1)
		}
		seconds += callSeconds
	}
	used[gbSeconds] = (seconds + used[invocations]*ownSeconds) * float64(plan.Functions[0].MemoryMB) / 1024
	used[logMB] = used[httpCalls] * accessLogBytes / million
	tm.used = usage{}
	return used
}

func (tm *team) notifications() float64 {
	return float64(len(tm.browser.Get("/_local/pushes").Want(200).Items()))
}

func (tm *team) subscribe() {
	key, err := ecdh.P256().GenerateKey(rand.Reader)
	if err != nil {
		tm.t.Fatal(err)
	}
	spell := base64.RawURLEncoding.EncodeToString
	tm.browser.Get(tm.path("/notifications")).Want(200)
	tm.browser.Post(tm.path("/notifications/channels"), protocol.PushSubscription{
		Endpoint: "https://" + pushservice.Host + "/fcm/send/" + strings.Repeat(rand.Text(), 6),
		P256DH:   spell(key.PublicKey().Bytes()), Auth: spell(make([]byte, 16)), Label: "Chrome on Android",
	}).Want(201)
}

// http counts one call, which must succeed.
func (tm *team) http(response stacktest.Response) stacktest.Response {
	if response.Status >= 300 {
		response.Want(200)
	}
	tm.used.add(usage{httpCalls: 1, invocations: 1, transferMB: float64(len(response.Body)+headerBytes) / million}, 1)
	return response
}

func (tm *team) invoke(function string, event any) {
	tm.used[invocations]++
	tm.Invoke(function, event)
}

func (tm *team) report(events ...protocol.Event) {
	for i := range events {
		tm.seq++
		events[i].Seq = tm.seq
	}
	tm.http(tm.computer.Post("/v1/ingest/report", protocol.Report{Agent: tm.agent, Events: events})).Into(&tm.standing)
}

func state(s beckon.AgentState) protocol.Event {
	return protocol.Event{Type: protocol.EventState, State: s}
}

func (tm *team) startAgent(project string) {
	tm.agent = protocol.Identity{
		Kind: "claude-code", Session: rand.Text(), Life: rand.Text(), Branch: "fix-the-login-page", Remote: beckon.RemoteOwn,
		Project:   protocol.ProjectRef{Key: project, Name: project},
		Computer:  &protocol.ComputerRef{ID: "laptop", OS: "darwin", Detail: beckon.DetailFull},
		Abilities: []beckon.Ability{"requests", "messages", "stop"},
	}
	tm.report(state(beckon.Idle))
}

func (tm *team) listen() *stacktest.Tab {
	tm.used[invocations]++
	return tm.computer.Dial(tm.standing.SocketURL + "?" + tm.agent.Listen().Encode())
}

// hangUp returns once the socket function has written down the disconnect.
func (tm *team) hangUp(socket *stacktest.Tab) {
	before := tm.tables.WriteUnits()
	tm.used[invocations]++
	socket.Close()
	stacktest.Eventually(tm.t, "the disconnect", func() bool { return tm.tables.WriteUnits() > before })
}

// openTab leaves the tab hidden, as most are at any moment. It then hears only of its person's own agents.
func (tm *team) openTab() {
	tm.tab = tm.browser.Dial(tm.http(tm.browser.Post(tm.path("/socket"), nil)).String("url"))
	tm.used[invocations]++
	tm.watch(protocol.Watch{})
}

func (tm *team) watch(watch protocol.Watch) {
	replies := func() int {
		return strings.Count(strings.Join(tm.tab.Frames(), ""), `"`+string(protocol.FrameSubscribed)+`"`)
	}
	before := replies()
	tm.tab.Send(protocol.Subscribe{Action: "subscribe", Watch: &watch})
	stacktest.Eventually(tm.t, "the reply to subscribe", func() bool { return replies() > before })
	tm.used.add(usage{invocations: 1, messages: 2}, 1)
}
