package tests

import (
	"slices"
	"strings"
	"testing"

	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func TestARefusalGivesTheNextStepToThoseWhoCanTakeIt(t *testing.T) {
	_, maya := startTeam(t)
	dev := maya.invite("dev@example.com", "developer")
	ada := dev.startAgent(beckon.RemoteOwn)
	id, runner := ada.ask(command("ls")), dev.Get(ada.path).String("runner")
	refused := func(p *person, code, names string, next ...any) {
		t.Helper()
		reply := p.allow(id).Want(403)
		if expect(t, reply, append(next, "code", code)...); !strings.Contains(reply.String("detail"), names) {
			t.Errorf("the refusal doesn't name %q: %s", names, reply.Body)
		}
	}
	refused(maya, "only_runner", runner, "next.command", "beckon remote team")

	ada.setRemote(beckon.RemoteOff)
	refused(dev, "remote_off", "computer", "next.command", "beckon remote own")

	ada.setRemote(beckon.RemoteTeam)
	ada.report()
	dev.Patch(dev.computerOf(ada), obj{"answers": false}).Want(200)
	refused(dev, "computer_off", "Linux 1", "next.setting", "computers")
	refused(maya, "computer_off", runner, "next", nil)

	maya.setChats(false)
	refused(maya, "chats_off", "Agent chats", "next.setting", "workspace")
	refused(dev, "chats_off", "owner", "next", nil)
}

func TestAgentChatsStartsOffAndOnlyOwnersRunTheWorkspace(t *testing.T) {
	_, maya := startTeam(t)
	expect(t, maya.Post("/v1/workspaces", obj{"name": "New"}).Want(201), "agent_chats", false, "lockdown", false)
	for _, role := range []string{"approver", "developer"} {
		p := maya.invite(role+"@example.com", role)
		project := p.projectOf(p.startAgent(beckon.RemoteTeam))
		for _, reply := range []stacktest.Response{
			p.Patch(p.path, obj{"agent_chats": false}), p.Patch(p.path, obj{"max_mode": "ask"}), p.Patch(p.path, obj{"lockdown": true}),
			p.Patch(project, obj{"approvers": nil}), p.Patch(project, obj{"guardrails": obj{}}), p.Patch(project, obj{"allow": obj{}}),
			p.Post(p.path+"/members", obj{"email": "new@example.com"}), p.Patch(p.member(), obj{"role": "owner"}), p.Delete(maya.member()),
			p.Get(p.path + "/audit"), p.Get(p.path + "/audit.csv"),
		} {
			expect(t, reply.Want(403), "code", "owner_only")
		}
	}
}

func TestAnAPIAgentsWaitForAMessageSaysWhoMaySendOne(t *testing.T) {
	_, maya := startTeam(t)
	bot := maya.invite("noor@example.com", "developer").startAgent("", func(who *protocol.Identity) { who.Computer = nil })
	expect(t, maya.say(bot, "too early").Want(403), "code", "only_runner")

	bot.who.Remote = beckon.RemoteTeam
	bot.claim()
	maya.say(bot, "from a teammate").Want(201)
	if got := bot.take(); !slices.Equal(got, []string{"from a teammate"}) {
		t.Errorf("a wait for the team got %q", got)
	}

	maya.say(bot, "too late").Want(201)
	bot.who.Remote = beckon.RemoteOwn
	if got := bot.take(); len(got) > 0 {
		t.Errorf("a wait for the runner alone got %q", got)
	}
}

func TestNoModeAnswersWhileASwitchIsOff(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	maya.setMode(ada, "bypass", 200)
	for path, field := range map[string]string{maya.computerOf(ada): "answers", maya.path: "agent_chats"} {
		toggle(maya, path, field, false)
		ada.tryAsk(shell("ls")).Want(403)
		toggle(maya, path, field, true)
		if !ada.runsUnasked(shell("ls")) {
			t.Errorf("the mode didn't answer once %s was on again", field)
		}
	}
}
