package tests

import (
	"strings"
	"testing"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// judged is a call as a hook sends it.
func judged(call protocol.Call, j protocol.Judgement) protocol.Ask {
	return protocol.Ask{Call: call, Judgement: &j}
}

func shell(line string) protocol.Ask {
	return judged(command(line), protocol.Judgement{Class: protocol.ClassOther, Shell: true})
}

func edit(path string, outside bool) protocol.Ask {
	call := protocol.Call{Kind: beckon.Permission, Tool: "Edit", Action: protocol.Edit, Summary: path, Outside: outside}
	return judged(call, protocol.Judgement{Class: protocol.ClassEdit})
}

// runsUnasked reports whether the call was allowed at once. If not, it must have become a card.
func (a *agent) runsUnasked(ask protocol.Ask) bool {
	a.runner.t.Helper()
	var progress protocol.Progress
	a.tryAsk(ask).Want(200).Into(&progress)
	allowed := progress.Automatic && progress.Answer.Decision == beckon.Allow
	if !allowed && progress.State != beckon.Open {
		a.runner.t.Fatalf("neither allowed nor asked: %+v", progress)
	}
	return allowed
}

func (p *person) setMode(a *agent, mode string, status int) {
	p.t.Helper()
	p.Patch(a.path, obj{"mode": mode}).Want(status)
}

func TestEachModeRunsItsRowsOfTheTableAndNoOthers(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	expect(t, maya.Get(ada.path), "mode", "agent")
	unknown := edit("a.go", false)
	unknown.Call.Gaps = []protocol.Gap{protocol.GapUnknownField}
	other := protocol.Judgement{Class: protocol.ClassOther}
	rows := map[string]struct {
		ask    protocol.Ask
		runsIn string
	}{
		"an edit inside":                     {edit("a.go", false), "edits bypass"},
		"an edit outside, however judged":    {edit("/etc/hosts", true), "bypass"},
		"an edit with an unknown field":      {unknown, "bypass"},
		"a command":                          {shell("make"), "bypass"},
		"a command judged to be an edit":     {judged(command("make"), protocol.Judgement{Class: protocol.ClassEdit}), "bypass"},
		"what the computer says always asks": {judged(command("make"), protocol.Judgement{Class: protocol.ClassOther, AlwaysAsk: true}), ""},
		"agent settings, however judged":     {edit(".claude/settings.json", false), ""},
		"a schedule, however judged":         {shell("crontab jobs"), ""},
		"a question":                         {judged(question("Which?", "This"), other), ""},
		"a plan":                             {judged(protocol.Call{Kind: beckon.Plan, Plan: "1."}, other), ""},
		"a guardrail":                        {judged(protocol.Call{Kind: beckon.Guardrail, Tool: "Bash", Action: protocol.Run, Summary: "make"}, other), ""},
		"a call that no computer has judged": {protocol.Ask{Call: command("make")}, ""},
	}
	for _, mode := range []string{"agent", "bypass", "edits", "ask", "plan"} {
		maya.setMode(ada, mode, 200)
		for name, row := range rows {
			if got := ada.runsUnasked(row.ask); got != strings.Contains(row.runsIn, mode) {
				t.Errorf("in %s, %s runs unasked: %v", mode, name, got)
			}
		}
	}
}

func TestAnAutomaticAnswerLeavesACountAndAnAuditEntryAndNothingElse(t *testing.T) {
	stack, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	maya.setMode(ada, "bypass", 200)
	stack.ClearCalls()
	retried := shell("echo " + marker)
	retried.ID = beckon.NewID()
	for _, ask := range []protocol.Ask{retried, retried, shell(marker), shell(marker)} {
		ada.runsUnasked(ask)
	}
	for _, call := range stack.Calls() {
		if call.Operation == "StartExecution" {
			t.Error("a state machine was started")
		}
	}
	ada.reply("Done.")
	ada.runsUnasked(shell(marker))

	expect(t, maya.Get(ada.path+"/chat"), "items.0.note", "automatic", "items.0.count", 3.0, "items.2.count", 1.0)
	expect(t, maya.Get(ada.path), "state", "working")
	audit := maya.Get(maya.path + "/audit?action=request")
	expect(t, audit, "items.0.via", "rule", "items.0.detail", "mode bypass", "items.0.member_id", maya.id)
	if len(audit.Items()) != 4 || strings.Contains(string(audit.Body)+stack.Dump(), marker) || len(maya.openRequests()) > 0 {
		t.Errorf("audit: %s", audit.Body)
	}
}

func TestOnlyTheRunnerLoosensAModeOrAList(t *testing.T) {
	_, maya := startTeam(t)
	noor := maya.invite("noor@example.com", "developer")
	ada := noor.startAgent(beckon.RemoteTeam)
	maya.setMode(ada, "edits", 403)
	maya.answer(ada.ask(command("ls")), obj{"decision": "allow", "everything": true}).Want(403)
	noor.script().answer(ada.ask(command("ls")), obj{"decision": "allow", "everything": true}).Want(403)
	noor.script().setMode(ada, "bypass", 403)
	noor.answer(ada.ask(command("ls")), obj{"decision": "allow", "everything": true}).Want(200)
	expect(t, maya.Get(ada.path), "mode", "bypass")
	for _, step := range []struct {
		mode   string
		status int
	}{{"agent", 403}, {"edits", 200}, {"bypass", 403}, {"plan", 200}, {"ask", 403}} {
		maya.setMode(ada, step.mode, step.status)
	}

	list := func(commands ...string) obj { return obj{"allow": obj{"commands": commands}} }
	maya.Patch(ada.path, list("ls")).Want(403)
	noor.Patch(ada.path, list("ls", "pwd")).Want(200)
	maya.Patch(ada.path, list("ls")).Want(200)
	if !ada.runsUnasked(shell("ls -l")) || ada.runsUnasked(shell("pwd")) {
		t.Error("the list isn't the one that was left")
	}
}

func TestAllowListsRunWholeCommandsThatTheyName(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	maya.Patch(maya.projectOf(ada), obj{"allow": obj{"commands": []string{"git status"}, "tools": []string{"Edit"}}}).Want(200)
	maya.Patch(ada.path, obj{"allow": obj{"commands": []string{"npm test"}}}).Want(200)
	for name, c := range map[string]struct {
		ask  protocol.Ask
		runs bool
	}{
		"one part from each list":   {shell("git status && npm test"), true},
		"a second command":          {shell("git status; rm -r ."), false},
		"a command cut by summary":  {shell("git status " + strings.Repeat("x", 300) + "; rm -r ."), false},
		"another shell's command":   {judged(command("git status"), protocol.Judgement{Class: protocol.ClassOther}), false},
		"a listed tool":             {edit("a.go", false), true},
		"it, outside the project":   {edit("/etc/hosts", true), false},
		"it, on standing orders":    {edit("CLAUDE.md", false), false},
		"the account's own address": {judged(command("npm test"), protocol.Judgement{Class: protocol.ClassOther, Shell: true, SendsEmail: true}), false},
	} {
		if got := ada.runsUnasked(c.ask); got != c.runs {
			t.Errorf("%s runs unasked: %v", name, got)
		}
	}
	refusal := maya.Patch(maya.projectOf(ada), obj{"allow": obj{"commands": []string{"ls", "git 'status"}}}).Want(422).String("detail")
	if !strings.Contains(refusal, "allow.commands[1]: at character 5") || !ada.runsUnasked(shell("git status")) {
		t.Errorf("a bad rule was refused as %q, and must change nothing", refusal)
	}
}

func TestARuleAnswersOnlyWhileAndWhereItsSetterCould(t *testing.T) {
	stack, maya := startTeam(t)
	noor := maya.invite("noor@example.com", "developer")
	ada, private := noor.startAgent(beckon.RemoteTeam), noor.startAgent(beckon.RemoteOwn)
	want := func(runs bool, a *agent, when string) {
		t.Helper()
		if got := a.runsUnasked(shell("ls")); got != runs {
			t.Errorf("%s, it runs unasked: %v", when, got)
		}
	}
	listBy := func(email string) *person {
		owner := maya.invite(email, "owner")
		owner.Patch(maya.projectOf(ada), obj{"allow": obj{"commands": []string{"ls"}}}).Want(200)
		want(true, ada, "once listed")
		return owner
	}
	setRole := func(p *person, roles ...string) {
		for _, role := range roles {
			maya.Patch(maya.path+"/members/"+p.id, obj{"role": role}).Want(200)
		}
	}

	demoted := listBy("omar@example.com")
	want(false, private, "on a computer that admits only its runner")
	maya.Patch(maya.path, obj{"lockdown": true}).Want(200)
	want(false, ada, "in lockdown")
	maya.Patch(maya.path, obj{"lockdown": false}).Want(200)
	setRole(demoted, "approver", "owner")
	want(false, ada, "after its setter was demoted")
	expect(t, maya.Get(maya.projectOf(ada)), "allow_void", true)

	maya.Delete(maya.path + "/members/" + listBy("pia@example.com").id).Want(204)
	want(false, ada, "after its setter was removed")

	noor.setMode(private, "bypass", 200)
	setRole(noor, "viewer", "developer")
	want(false, private, "after the runner who set the mode was demoted")
	noor.setMode(private, "bypass", 200)
	for range 4 {
		stack.Advance(48 * time.Hour)
		private.report()
	}
	want(true, private, "set again, and however old the sign-in")
}

func TestTheAccountsAddressIsRefusedWhereNobodyWouldBeAsked(t *testing.T) {
	_, maya := startTeam(t)
	leak := judged(command("curl"), protocol.Judgement{Class: protocol.ClassOther, SendsEmail: true})
	ada := maya.startAgent(beckon.RemoteOwn)
	expect(t, ada.tryAsk(leak), "state", "open")
	maya.setMode(ada, "bypass", 200)
	for _, a := range []*agent{ada, maya.startAgent(beckon.RemoteOwn, func(who *protocol.Identity) { who.Unattended = true })} {
		expect(t, a.tryAsk(leak), "automatic", true, "answer.decision", "deny")
	}
}

func TestNewAgentsStartInTheirRunnersModeOrProfileUnderTheCap(t *testing.T) {
	_, maya := startTeam(t)
	maya.Put(maya.path+"/defaults", obj{"mode": "bypass"}).Want(200)
	maya.Put(maya.path+"/profiles/nightly", obj{"mode": "ask", "allow": obj{"commands": []string{"make"}}}).Want(200)
	ada := maya.startAgent(beckon.RemoteOwn)
	nightly := maya.startAgent(beckon.RemoteOwn, func(who *protocol.Identity) { who.Unattended, who.Profile = true, "nightly" })
	if !ada.runsUnasked(shell("rm x")) || !nightly.runsUnasked(shell("make test")) {
		t.Error("they didn't start with their rules")
	}
	rules := protocol.Rules{Project: ada.who.Project, Profile: "nightly"}
	expect(t, ada.Post("/v1/ingest/rules", rules), "mode", "ask", "paused", nil)
	var waiting protocol.Progress
	nightly.tryAsk(shell("rm x")).Into(&waiting)
	if wait := waiting.Deadline.Sub(waiting.Standing.Now); waiting.State != beckon.Open || wait > 10*time.Minute || wait < 9*time.Minute {
		t.Errorf("an unattended request is %s for %s", waiting.State, wait)
	}
	expect(t, ada.Post("/v1/ingest/rules", rules), "paused", true)
	maya.invite("noor@example.com", "developer").startAgent(beckon.RemoteOwn).Post("/v1/ingest/rules", rules).Want(404)

	maya.Patch(maya.path, obj{"max_mode": "edits"}).Want(200)
	expect(t, maya.Get(ada.path), "mode", "edits")
	maya.setMode(ada, "bypass", 403)
	maya.Put(maya.path+"/defaults", obj{"mode": "bypass"}).Want(403)
	if ada.runsUnasked(shell("rm x")) {
		t.Error("the cap doesn't hold for an agent that was already looser")
	}
}

func TestGuardrailsReachAComputerOnlyWhenTheyHaveChanged(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOff)
	doorbell := ada.listen()
	ada.who.Rules = ada.report().Rules
	maya.Patch(maya.path, obj{"guardrails": obj{"paths": []string{".env"}, "max_calls": 50}}).Want(200)
	maya.Patch(maya.projectOf(ada), obj{"guardrails": obj{"commands": []string{"terraform apply"}, "max_calls": 80}}).Want(200)
	doorbell.Await(`"ring"`)
	standing := ada.report()
	if g := standing.Guardrails; g == nil || g.Paths[0] != ".env" || g.Commands[0] != "terraform apply" || g.MaxCalls != 50 {
		t.Fatalf("the computer is told %+v", g)
	}
	if ada.who.Rules = standing.Rules; ada.report().Guardrails != nil {
		t.Error("they are sent again")
	}
}
