package tests

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/deployment"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
	"github.com/beckon/beckon/shared/wiring"
)

// atOnce makes n calls side by side, and counts their statuses.
func atOnce(n int, call func(i int) stacktest.Response) map[int]int {
	got := make([]int, n)
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() { got[i] = call(i).Status })
	}
	group.Wait()
	counts := map[int]int{}
	for _, status := range got {
		counts[status]++
	}
	return counts
}

// gatesOf reaches the tables directly, for a state that would take thousands of calls to reach.
func gatesOf(p *person) *access.Gates {
	p.t.Helper()
	gates, err := wiring.Gates(p.stack.Env(plan.API))
	if err != nil {
		p.t.Fatal(err)
	}
	return gates
}

func commit(t *testing.T, u *store.Unit) {
	t.Helper()
	if err := u.Commit(t.Context()); err != nil {
		t.Fatal(err)
	}
}

func (p *person) member() string { return p.path + "/members/" + p.id }

func TestAPastedListInvitesEveryoneOnce(t *testing.T) {
	stack, maya := startTeam(t)
	text := `"Lin, Maya" <MAYA@example.com>; not@@one` + "\n"
	for i := range 40 {
		text += fmt.Sprintf("Person %d <P%d@Example.com>,\tp%d@example.com\r\n", i, i, i)
	}
	var got protocol.Invitations
	maya.Post(maya.path+"/invitations", obj{"addresses": text, "role": "viewer"}).Want(200).Into(&got)
	if len(got.Invited) != 40 || len(got.Skipped) != 2 || got.Skipped[0].Code != "already_member" || got.Skipped[1].Text != "not@@one" {
		t.Fatalf("invited %d, and skipped %+v", len(got.Invited), got.Skipped)
	}
	expect(t, stack.SignIn("p39@example.com").Get(maya.path), "member_id", got.Invited[39].ID, "role", "viewer")
	if members := maya.all(maya.path + "/members?limit=30"); len(members) != 41 {
		t.Errorf("there are %d members", len(members))
	}

	maya.Post(maya.path+"/members", obj{"email": "a@example.com, b@example.com"}).Want(422)
	maya.Post(maya.path+"/invitations", obj{"addresses": "nobody"}).Want(422)
	many := atOnce(50, func(i int) stacktest.Response {
		return maya.Post(maya.path+"/members", obj{"email": fmt.Sprintf("q%d@example.com", i)})
	})
	if many[201] != 50 {
		t.Errorf("inviting 50 addresses at once: %v", many)
	}
	same := atOnce(5, func(int) stacktest.Response { return maya.Post(maya.path+"/members", obj{"email": "same@example.com"}) })
	if same[201] != 1 || same[409] != 4 {
		t.Errorf("inviting one address five times at once: %v", same)
	}
}

func TestAFullWorkspaceTakesNobodyUntilSomeoneLeaves(t *testing.T) {
	_, maya := startTeam(t)
	u := gatesOf(maya).DB.Begin()
	store.MemberTally(maya.workspace).Overwrite(u, &beckon.Tally{N: 1999})
	commit(t, u)
	last := maya.Post(maya.path+"/invitations", obj{"addresses": "a@example.com b@example.com"}).Want(200)
	expect(t, last, "invited.0.email", "a@example.com", "skipped.0.code", "limit")
	if full := maya.Post(maya.path+"/members", obj{"email": "b@example.com"}).Want(429); !strings.Contains(full.String("detail"), "2000") {
		t.Errorf("the limit isn't named: %s", full.Body)
	}
	maya.Delete(maya.path + "/members/" + last.String("invited.0.id")).Want(204)
	maya.Post(maya.path+"/members", obj{"email": "b@example.com"}).Want(201)
}

func TestAWorkspaceAlwaysKeepsAnOwnerWhoHasSignedIn(t *testing.T) {
	_, maya := startTeam(t)
	maya.Post(maya.path+"/members", obj{"email": "never@example.com", "role": "owner"}).Want(201)
	expect(t, maya.Delete(maya.member()).Want(409), "code", "last_owner")
	expect(t, maya.Patch(maya.member(), obj{"role": "approver"}).Want(409), "code", "last_owner")

	owners := []*person{maya}
	for i := range 5 {
		owners = append(owners, maya.invite(fmt.Sprintf("owner%d@example.com", i), "owner"))
	}
	got := atOnce(len(owners), func(i int) stacktest.Response {
		if i%2 == 0 {
			return owners[i].Delete(owners[i].member())
		}
		return owners[i].Patch(owners[i].member(), obj{"role": "viewer"})
	})
	if got[409] != 1 || got[200]+got[204] != 5 {
		t.Errorf("six owners stepping down at once: %v", got)
	}
}

func TestTheLongestStandingOwnerInheritsLockdown(t *testing.T) {
	_, maya := startTeam(t)
	promotedLater, first := maya.invite("later@example.com", "approver"), maya.invite("first@example.com", "owner")
	maya.Patch(promotedLater.member(), obj{"role": "owner"}).Want(200)
	expect(t, first.Patch(maya.path, obj{"lockdown": true}).Want(403), "code", "keeper_only")
	maya.Patch(maya.path, obj{"lockdown": true}).Want(200)
	first.Patch(maya.path, obj{"lockdown": false, "name": "Not renamed either"}).Want(403)

	promotedLater.Patch(maya.member(), obj{"role": "approver"}).Want(200)
	promotedLater.Patch(maya.member(), obj{"role": "owner"}).Want(200)
	expect(t, maya.Get(maya.path), "keeper_id", first.id, "lockdown", true, "name", "Acme")
	id := maya.startAgent(beckon.RemoteTeam).ask(command("ls"))
	expect(t, maya.allow(id).Want(403), "code", "lockdown")
	first.allow(id).Want(200)
}

func TestRulesAdmitAndSetRolesAtEverySignIn(t *testing.T) {
	stack, maya := startTeam(t, closed)
	for _, rule := range []obj{{"domain": "acme.test", "role": "owner"}, {"role": "viewer"}, {"domain": "a b", "role": "viewer"}} {
		maya.Patch(maya.path, obj{"admission": []obj{rule}}).Want(422)
	}
	maya.Patch(maya.path, obj{"admission": []obj{
		{"domain": "@ACME.test", "role": "developer"}, {"group": "guests", "role": "viewer"}, {"group": "ops", "role": "approver"},
	}}).Want(200)
	as := func(email string, groups ...string) stacktest.Response {
		return stack.SignInWith(email, obj{"groups": groups}).Get(maya.path)
	}

	as("eve@notacme.test").Want(401)
	as("eve@sub.acme.test", "Ops").Want(401)
	stack.SignInWith("eve@acme.test", obj{"email_verified": false}).Get(maya.path).Want(401)
	expect(t, as("ana@acme.test", "guests", "ops"), "role", "approver", "admission", nil)
	expect(t, as("ana@acme.test", "guests"), "role", "viewer")
	ana := as("ana@acme.test")
	expect(t, ana, "role", "developer")

	path := maya.path + "/members/" + ana.String("member_id")
	maya.Patch(path, obj{"role": "approver"}).Want(200)
	expect(t, as("ana@acme.test"), "role", "approver")
	maya.Delete(path).Want(204)
	as("ana@acme.test", "ops").Want(401)
	maya.invite("ana@acme.test", "viewer")
	expect(t, as("ana@acme.test", "ops"), "role", "viewer")

	contractor := stack.SignInWith("con@other.test", obj{"groups": "ops"})
	tab := contractor.OpenTab(maya.workspace)
	as("con@other.test").Want(401)
	tab.AwaitClosed()
	contractor.Get(maya.path).Want(404)
}

func TestDefaultApproversServeLaterProjectsAndNeverFallOpen(t *testing.T) {
	_, maya := startTeam(t)
	noor, sam := maya.invite("noor@example.com", "approver"), maya.invite("sam@example.com", "approver")
	maya.Patch(maya.path, obj{"default_approvers": []string{noor.id}}).Want(200)
	ada := maya.startAgent(beckon.RemoteTeam)
	project, id := maya.projectOf(ada), ada.ask(command("ls"))
	noor.request(id).Want(200)

	maya.Delete(noor.member()).Want(204)
	expect(t, maya.Patch(project, obj{"name": "Shop"}).Want(200), "own_approvers", false)
	expect(t, sam.request(id).Want(403), "code", "not_approver")
	maya.Patch(project, obj{"approvers": []string{noor.id}}).Want(200)
	sam.request(id).Want(403)
	maya.Patch(project, obj{"approvers": nil}).Want(200)
	sam.request(id).Want(200)
	maya.Patch(project, obj{"follow_default": true}).Want(200)
	sam.request(id).Want(403)
}

func TestAnInvitationOutlivesCognitosFailure(t *testing.T) {
	// The emulator has no such pool.
	stack, maya := startTeam(t, stacktest.WithVariable(deployment.UserPoolID, "us-east-1_missing"))
	invited := maya.Post(maya.path+"/members", obj{"email": "noor@example.com"}).Want(201)
	expect(t, invited, "invitation.mail", "failed", "invitation.temporary_password", nil)
	preview(stack.Stranger(), invited).Want(200)
	if !slices.ContainsFunc(stack.Calls(), func(c stacktest.Call) bool { return c.Operation == "AdminCreateUser" }) {
		t.Errorf("Cognito was never asked: %s", stack.Log())
	}
	expect(t, maya.Get("/v1/me"), "own_issuer", false)
	maya.Patch(maya.path, obj{"admission": []obj{{"domain": "example.com", "role": "viewer"}}}).Want(422)
}
