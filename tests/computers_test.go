package tests

import (
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func TestOwnersSwitchAnyComputerOffAndOnlyItsMemberSwitchesItOn(t *testing.T) {
	_, maya := startTeam(t)
	dev := maya.invite("dev@example.com", "developer")
	maya.startAgent(beckon.RemoteOwn)
	ada := dev.startAgent(beckon.RemoteOwn)
	computer, id := dev.computerOf(ada), ada.ask(command("ls"))
	expect(t, dev.Get(dev.path+"/computers"), "items.0.label", "Linux 2", "items.0.answers", true, "items.0.remote", "own", "items.1", nil)
	if all := maya.Get(maya.path + "/computers").Items(); len(all) != 2 {
		t.Errorf("an owner sees %v", all)
	}

	doorbell := ada.listen()
	expect(t, maya.Patch(computer, obj{"answers": false, "label": " Build\nbox "}).Want(200), "answers", false, "label", "Build box")
	doorbell.Await("ring")
	expect(t, dev.request(id), "state", "closed", "why", "computer_off")
	expect(t, maya.Patch(computer, obj{"answers": true}).Want(403), "code", "not_yours")
	dev.Patch(computer, obj{"remote": "team"}).Want(422)

	ada.setRemote(beckon.RemoteOff)
	expect(t, dev.Patch(computer, obj{"answers": true}).Want(403), "code", "remote_off", "next.command", "beckon remote own")
	ada.setRemote(beckon.RemoteOwn)
	expect(t, dev.Patch(computer, obj{"answers": true}).Want(200), "answers", true)
	expect(t, maya.Get(maya.path+"/audit?action=computer.switch"), "items.0.detail", "on", "items.1.detail", "off", "items.1.email", maya.email, "items.2", nil)
	expect(t, maya.Get(maya.path+"/audit?action=computer.rename"), "items.0.subject", "Linux 2", "items.0.detail", "Build box")
}

func TestAComputerUnseenForAMonthIsUnlistedAndStaysSwitchedOff(t *testing.T) {
	stack, maya := startTeam(t)
	on, off := maya.startAgent(beckon.RemoteOwn), maya.startAgent(beckon.RemoteOwn)
	maya.Patch(maya.computerOf(off), obj{"answers": false}).Want(200)
	expiring := 0
	for _, item := range stack.Items(plan.Records) {
		if pk, ok := item["pk"].(*types.AttributeValueMemberS); ok && strings.HasPrefix(pk.Value, "computers") && item["ttl"] != nil {
			expiring++
		}
	}
	if expiring != 1 {
		t.Errorf("the table would drop %d computers, and must keep the one that is off", expiring)
	}

	stack.Advance(30 * day)
	maya = maya.signInAgain()
	expect(t, maya.Get(maya.path+"/computers").Want(200), "items.0", nil)
	on.setRemote(beckon.RemoteOwn)
	off.setRemote(beckon.RemoteOwn)
	expect(t, maya.Get(maya.path+"/computers"), "items.0.label", "Linux 2", "items.0.answers", false, "items.1.answers", true)
}

func failing(r stacktest.Response) (names []string) {
	var checkup protocol.Checkup
	r.Want(200).Into(&checkup)
	for _, check := range checkup.Checks {
		if !check.OK {
			names = append(names, check.Name)
		}
	}
	return names
}

func TestCheckingAConnectionNamesEverythingToFix(t *testing.T) {
	stack, maya := startTeam(t)
	dev := maya.invite("dev@example.com", "developer")
	ada := dev.startAgent(beckon.RemoteOwn)
	computer := dev.computerOf(ada)
	expect(t, dev.Get(computer+"/check"), "ok", true)

	maya.Patch(maya.path, obj{"agent_chats": false, "lockdown": true}).Want(200)
	maya.Patch(computer, obj{"answers": false}).Want(200)
	maya.Patch(dev.member(), obj{"role": "viewer"}).Want(200)
	want := []string{"agent_chats", "role", "remote", "switch", "lockdown"}
	if got := failing(ada.Post("/v1/ingest/check", protocol.CheckIn{Computer: ada.who.Computer, Hooks: &[]string{}})); !slices.Equal(got, want) {
		t.Errorf("the terminal is told to fix %v", got)
	}
	stack.Advance(7 * day)
	dev.Delete(dev.path + "/keys/" + dev.keyNamed("a report key")).Want(204)
	if got := failing(dev.Get(computer + "/check")); !slices.Equal(got, slices.Concat([]string{"key", "seen", "hooks"}, want, []string{"sign_in"})) {
		t.Errorf("the page is told to fix %v", got)
	}
}
