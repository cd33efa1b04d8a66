package command_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/beckon/beckon/localstack/stacktest"
)

const codePattern = `[A-Z]{4}-[A-Z]{4}`

func (w team) decide(setup *process, approve bool) {
	w.owner.Post("/v1/connect/codes/"+setup.prints(codePattern), map[string]any{"approve": approve, "workspace_id": w.id}).Want(204)
}

func (w team) openRequest(t *testing.T) (route string) {
	stacktest.Eventually(t, "a request opens", func() bool { return len(w.get("/requests?state=open").Items()) == 1 })
	return "/requests/" + w.get("/requests?state=open").String("items.0.id")
}

func (w team) wantNoAgents(t *testing.T) {
	t.Helper()
	if agents := w.get("/agents").Items(); len(agents) > 0 {
		t.Errorf("still listed: %v", agents)
	}
}

func TestGuidedSetupGoesFromACodeToAnAnsweredTestRequest(t *testing.T) {
	w, c := newTeam(t), newComputer(t)
	c.write(settingsFile, ownSettings)
	c.write(".beckon/server", w.URL+"\n")
	setup := c.start("maybe\n\n\n\n", binary, "setup")
	w.decide(setup, true)
	request := w.openRequest(t)
	w.owner.Post(w.path+request+"/answer", map[string]any{"decision": "allow"}).Want(200)
	setup.succeeds(w.URL+"/connect?code=", `"maybe" is not`, "[own]", "[full]", "hooks installed", "It works")
	wantIn(t, c.files()[configFile], "BECKON_KEY=bk_", "BECKON_REMOTE=own", "BECKON_DETAIL=full")
	wantIn(t, w.get(request).String("state"), "delivered")
	w.wantNoAgents(t)

	c.run("remote", "off").succeeds()
	before := c.files()
	c.start("\n\n\n", binary, "setup").succeeds("[off]", "No change")
	c.wantFiles(before)
}

func TestGuidedSetupWithNobodyThereLeavesAnswersOff(t *testing.T) {
	w, c := newTeam(t), newComputer(t)
	c.run("setup").fails("which server?")
	setup := c.start(w.URL+"\n", binary, "setup")
	w.decide(setup, true)
	setup.succeeds("nobody can answer (remote off)", "No agent was found")
}

func TestARefusedOrExpiredCodeChangesNothing(t *testing.T) {
	w, c := newTeam(t), newComputer(t)
	refused := c.run("setup", w.URL)
	w.decide(refused, false)
	refused.fails("refused")

	late := c.run("setup", "--server", w.URL)
	late.prints(codePattern)
	w.Advance(time.Hour)
	late.fails("expired")
	c.wantFiles(map[string]string{})
}

func TestAStoredKeyIsNotShownToAnotherServer(t *testing.T) {
	w := newTeam(t)
	c, other := w.connectedComputer(t), stacktest.Start(t)
	before := c.files()
	setup := c.run("setup", "--server", other.URL)
	setup.prints(codePattern)
	must(t, setup.cmd.Process.Signal(os.Interrupt))
	if out := setup.exits(-1, []string{other.URL}); strings.Contains(out, "revoked") {
		t.Errorf("it tried the key: %s", out)
	}
	c.wantFiles(before)
}

func TestSkippingTheTestRequestTakesItsCardAway(t *testing.T) {
	w := newTeam(t)
	doctor := w.connectedComputer(t).run("doctor", "--test-request")
	doctor.prints("Answer it at this address")
	must(t, doctor.cmd.Process.Signal(os.Interrupt))
	doctor.succeeds("Skipped")
	w.wantNoAgents(t)
}
