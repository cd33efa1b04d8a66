package tests

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/beckon/beckon/shared/beckon"
)

func TestEvenAnOwnersActionsKeyOnlyAnswersAndMessages(t *testing.T) {
	_, maya := startTeam(t)
	ids, script := fixture(maya, maya.startAgent(beckon.RemoteTeam)), maya.script()
	allowed := []string{"answer-request", "ask-again", "send-message", "take-back-message", "stop-agent", "create-socket-ticket"}
	for _, op := range operations(t) {
		if op.method == "GET" || !strings.HasPrefix(op.path, "/v1/workspaces") || slices.Contains(allowed, op.id) {
			continue
		}
		if reply := script.Do(op.method, ids.fill(op), ids.body(op)); reply.Code() != "wrong_key" {
			t.Errorf("%s: got %d %.200s", op.id, reply.Status, reply.Body)
		}
	}
}

func TestAReportKeyCannotAnswerItsOwnRequest(t *testing.T) {
	_, maya := startTeam(t)
	a := maya.startAgent(beckon.RemoteTeam)
	id := a.ask(command("make deploy"))
	expect(t, a.Post(maya.path+"/requests/"+id+"/answer", obj{"decision": "allow"}).Want(403), "code", "wrong_key")
	a.outcome(id, beckon.Delivered, "")
	if progress := a.collect(id); progress.State != beckon.Open || progress.Answer != nil {
		t.Errorf("it collected %+v", progress)
	}
}

// The page's sh blocks run as one script, and what they print must be its text blocks.
func TestTheAPIPagesExamplesPrintWhatItSays(t *testing.T) {
	stack, maya := startTeam(t)
	page, err := os.ReadFile("../docs/api.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := map[string]string{}
	for _, block := range regexp.MustCompile("(?s)```(sh|text)\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		blocks[block[1]] += block[2]
	}
	script := exec.CommandContext(t.Context(), "sh", "-eu", "-c", blocks["sh"])
	script.Env = []string{
		"PATH=" + os.Getenv("PATH"), "BECKON_SERVER=" + stack.URL,
		"BECKON_KEY=" + maya.newKey("report"), "BECKON_ACTIONS_KEY=" + maya.newKey("actions"),
	}
	if out, err := script.CombinedOutput(); err != nil || len(out) == 0 || string(out) != blocks["text"] {
		t.Errorf("it ended with %v, and printed:\n%s\nThe page says:\n%s", err, out, blocks["text"])
	}
}
