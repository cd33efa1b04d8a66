package tests

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

const day = 24 * time.Hour

// situation is one cell of the gate table.
type situation struct {
	role, remote, approvers                string
	runs, switchOn, chats, lockdown, stale bool
}

// shut says in the manual's words, and with none of the server's code, which gates are shut.
func (s situation) shut() (codes []string) {
	isOwner := s.role == "creator" || s.role == "owner"
	for code, shut := range map[string]bool{
		"chats_off":     !s.chats,
		"viewer":        s.role == "viewer",
		"not_runner":    s.role == "developer" && !s.runs,
		"not_approver":  !isOwner && s.approvers == "others",
		"remote_off":    s.remote == "off",
		"only_runner":   s.remote == "own" && !s.runs,
		"computer_off":  !s.switchOn,
		"lockdown":      s.lockdown && s.role != "creator",
		"sign_in_stale": s.stale,
	} {
		if shut {
			codes = append(codes, code)
		}
	}
	return codes
}

func (s situation) mayRead() bool {
	s.switchOn, s.lockdown, s.stale = true, false, false
	return len(s.shut()) == 0
}

// gated is an agent on a computer with one setting and switch, and its latest request.
type gated struct {
	*agent
	remote   string
	switchOn bool
	request  string
}

func (p *person) computerOf(a *agent) string {
	p.t.Helper()
	return p.path + "/computers/" + a.runner.Get(a.path).Want(200).String("computer_id")
}

func (p *person) projectOf(a *agent) string {
	p.t.Helper()
	return p.path + "/projects/" + p.Get(a.path).Want(200).String("project_id")
}

// signInAgain returns the person in a new browser.
func (p *person) signInAgain() *person {
	again := *p
	again.Client = p.stack.SignIn(p.email)
	return &again
}

// setRemote changes the computer's setting, as beckon remote does.
func (a *agent) setRemote(to beckon.Remote) {
	a.who.Remote = to
	a.Post("/v1/ingest/check", protocol.CheckIn{Computer: a.who.Computer, Remote: to}).Want(200)
}

func everyComputerOf(p *person) (agents []*gated) {
	for _, remote := range []string{"off", "own", "team"} {
		for _, on := range []bool{true, false} {
			g := &gated{agent: p.startAgent(beckon.RemoteTeam), remote: remote, switchOn: on}
			g.request = g.ask(command("ls"))
			g.setRemote(beckon.Remote(remote))
			if !on {
				p.Patch(p.computerOf(g.agent), obj{"answers": false}).Want(200)
			}
			agents = append(agents, g)
		}
	}
	return agents
}

func TestEveryCombinationOfGates(t *testing.T) {
	stack, creator := startTeam(t)
	stale := map[string]*person{"creator": creator}
	for _, role := range []string{"owner", "approver", "developer", "viewer"} {
		stale[role] = creator.invite(role+"@example.com", role)
	}
	stack.Advance(7 * day)
	recent, own := map[string]*person{}, map[string][]*gated{}
	var everyone []string
	for role, p := range stale {
		recent[role], everyone = p.signInAgain(), append(everyone, p.id)
	}
	creator = recent["creator"]
	// A viewer isn't told which computer is theirs by its agent, so all start as developers.
	creator.Patch(creator.path+"/members/"+recent["viewer"].id, obj{"role": "developer"}).Want(200)
	for role, p := range recent {
		own[role] = everyComputerOf(p)
	}
	creator.Patch(creator.path+"/members/"+recent["viewer"].id, obj{"role": "viewer"}).Want(200)
	teammate := creator.invite("teammate@example.com", "developer")
	others := everyComputerOf(teammate)
	project := creator.projectOf(others[0].agent)

	for _, chats := range []bool{true, false} {
		for _, lockdown := range []bool{false, true} {
			for approvers, ids := range map[string][]string{"unnamed": nil, "named": everyone, "others": {teammate.id}} {
				creator.Patch(creator.path, obj{"agent_chats": chats, "lockdown": lockdown}).Want(200)
				creator.Patch(project, obj{"approvers": ids}).Want(200)
				for role := range recent {
					for _, p := range []*person{recent[role], stale[role]} {
						s := situation{role: role, approvers: approvers, chats: chats, lockdown: lockdown, stale: p == stale[role]}
						tryEach(t, p, s, slices.Concat(own[role], others))
					}
				}
			}
		}
	}
}

func tryEach(t *testing.T, p *person, s situation, agents []*gated) {
	readable := string(p.Get(p.path + "/requests?state=open").Want(200).Body)
	for _, g := range agents {
		s.remote, s.switchOn, s.runs = g.remote, g.switchOn, g.runner.id == p.id
		if got, want := strings.Contains(readable, g.request), s.mayRead() && s.switchOn; got != want {
			t.Fatalf("%+v: reads the open request: %v", s, got)
		}
		reply, shut := p.allow(g.request), s.shut()
		switch {
		case len(shut) > 0 && (reply.Status != 403 || !slices.Contains(shut, reply.Code())):
			t.Fatalf("%+v: want a refusal for one of %v, got %s", s, shut, reply.Body)
		case len(shut) > 0:
		case reply.Status != 200 || g.collect(g.request).Answer == nil:
			t.Fatalf("%+v: want the answer to arrive, got %s", s, reply.Body)
		default:
			g.request = g.ask(command("ls"))
		}
	}
}

// handover is Noor's answer to the agent of Dev, in Maya's workspace, on its way.
type handover struct {
	maya, noor, dev *person
	ada             *agent
}

func (h handover) setRole(p *person, role string) {
	h.maya.Patch(h.maya.path+"/members/"+p.id, obj{"role": role}).Want(200)
}

func toggle(p *person, path, field string, values ...any) {
	for _, value := range values {
		p.Patch(path, obj{field: value}).Want(200)
	}
}

func TestAnUncollectedAnswerNeverArrivesOnceAGateHasShut(t *testing.T) {
	t.Parallel()
	for name, shutAndReopen := range map[string]func(handover){
		"nothing":     func(h handover) { toggle(h.maya, h.maya.path, "name", "Other"); h.setRole(h.noor, "owner") },
		"Agent chats": func(h handover) { toggle(h.maya, h.maya.path, "agent_chats", false, true) },
		"lockdown":    func(h handover) { toggle(h.maya, h.maya.path, "lockdown", true, false) },
		"role":        func(h handover) { h.setRole(h.noor, "developer"); h.setRole(h.noor, "approver") },
		"the switch":  func(h handover) { toggle(h.dev, h.dev.computerOf(h.ada), "answers", false, true) },
		"remote off":  func(h handover) { h.ada.setRemote(beckon.RemoteOff); h.ada.setRemote(beckon.RemoteTeam) },
		"remote own":  func(h handover) { h.ada.setRemote(beckon.RemoteOwn); h.ada.setRemote(beckon.RemoteTeam) },
		"named approvers": func(h handover) {
			toggle(h.maya, h.maya.projectOf(h.ada), "approvers", []string{h.dev.id}, nil)
		},
		"default approvers": func(h handover) { toggle(h.maya, h.maya.path, "default_approvers", []string{}, nil) },
		"named approvers, then being made an owner": func(h handover) {
			toggle(h.maya, h.maya.projectOf(h.ada), "approvers", []string{})
			h.setRole(h.noor, "owner")
		},
		"lockdown, then becoming its keeper": func(h handover) {
			toggle(h.maya, h.maya.path, "lockdown", true)
			h.setRole(h.noor, "owner")
			h.setRole(h.maya, "viewer")
		},
		"membership": func(h handover) {
			h.maya.Delete(h.maya.path + "/members/" + h.noor.id).Want(204)
			h.maya.invite(h.noor.email, "approver")
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, maya := startTeam(t)
			h := handover{maya: maya, noor: maya.invite("noor@example.com", "approver"), dev: maya.invite("dev@example.com", "developer")}
			h.ada = h.dev.startAgent(beckon.RemoteTeam)
			id := h.ada.ask(command("make deploy"))
			h.noor.allow(id).Want(200)
			h.noor.say(h.ada, "And then release it").Want(201)
			shutAndReopen(h)
			got := h.ada.collect(id)
			h.ada.outcome(id, beckon.MovedOn, beckon.WhyTerminal)
			if arrives, messages := name == "nothing", h.ada.take(); (got.Answer != nil) != arrives || (len(messages) > 0) != arrives {
				t.Errorf("the agent collected %+v and %q", got, messages)
			}
		})
	}
}

func TestAnUncollectedAnswerDiesWithItsSignInOrItsKey(t *testing.T) {
	stack, maya := startTeam(t)
	stack.Advance(7*day - 30*time.Minute)
	ada, script := maya.startAgent(beckon.RemoteOwn), maya.script()
	byKey, byBrowser := ada.ask(command("a")), ada.ask(command("b"))
	script.allow(byKey).Want(200)
	maya.allow(byBrowser).Want(200)

	maya.Delete(maya.path + "/keys/" + maya.keyNamed("a actions key")).Want(204)
	if got := ada.collect(byKey); got.Answer != nil {
		t.Errorf("a revoked key's answer arrived: %+v", got)
	}
	stack.Advance(31 * time.Minute)
	maya.signInAgain()
	if got := ada.collect(byBrowser); got.Answer != nil {
		t.Errorf("signing in again revived an answer: %+v", got)
	}
}

func TestAViewerIsNeverSentARequestsText(t *testing.T) {
	_, maya := startTeam(t)
	vic := maya.invite("vic@example.com", "viewer")
	ada := maya.startAgent(beckon.RemoteTeam)
	tab, watcher := vic.OpenTab(vic.workspace), vic.OpenTab(vic.workspace)
	watcher.Send(protocol.Subscribe{Action: "subscribe", Watch: &protocol.Watch{Everyone: true, Agent: ada.id}})
	stacktest.Eventually(t, "the second subscription", func() bool { return len(watcher.Frames()) > 1 })
	ownersTab := maya.OpenTab(maya.workspace)

	ids := fixture(maya, ada)
	ownersTab.Await(marker)
	maya.Patch(ada.path, obj{"name": "Last"}).Want(200)
	var seen []string
	for _, socket := range []*stacktest.Tab{tab, watcher} {
		socket.Await("Last")
		seen = append(seen, socket.Frames()...)
	}
	for _, op := range operations(t) {
		for _, query := range []string{"", "?state=open", "?state=recent"} {
			if op.method == "GET" || query == "" && op.id != "sign-out" {
				seen = append(seen, string(vic.Do(op.method, ids.fill(op)+query, ids.body(op)).Body))
			}
		}
	}
	for _, text := range seen {
		if strings.Contains(text, marker) {
			t.Errorf("a viewer was sent %s", text)
		}
	}
}

func TestAnOpenSocketGetsNothingMoreOnceItsMemberIsOut(t *testing.T) {
	_, maya := startTeam(t)
	demoted, removed := maya.invite("noor@example.com", "approver"), maya.invite("sam@example.com", "approver")
	ada, samsAgent, samsScript := maya.startAgent(beckon.RemoteTeam), removed.startAgent(beckon.RemoteTeam), removed.script()
	kept, ended := demoted.OpenTab(maya.workspace), []*stacktest.Tab{removed.OpenTab(maya.workspace), samsScript.OpenTab(maya.workspace), samsAgent.listen()}
	ada.ask(command("echo before"))
	kept.Await("echo before")
	ended[0].Await("echo before")

	maya.Patch(maya.path+"/members/"+demoted.id, obj{"role": "developer"}).Want(200)
	maya.Delete(maya.path + "/members/" + removed.id).Want(204)
	for _, tab := range ended {
		tab.AwaitClosed()
	}
	ada.ask(command("echo " + marker))
	ada.reply(marker)
	maya.Patch(ada.path, obj{"name": "Last"}).Want(200)
	kept.Await("Last")
	if frames := fmt.Sprint(kept.Frames()); strings.Contains(frames, marker) {
		t.Errorf("a demoted member was sent %s", frames)
	}

	removed.Get(maya.path).Want(404)
	samsScript.Get(maya.path + "/agents").Want(401)
	samsAgent.Post("/v1/ingest/report", protocol.Report{Agent: samsAgent.who}).Want(401)
	expect(t, maya.Get(samsAgent.path), "state", "ended")
}
