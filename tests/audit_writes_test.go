package tests

import (
	"slices"
	"strings"
	"testing"

	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/beckon"
)

// A transaction is all or nothing, so an action that makes no other write can't be kept without its entry.
func TestEachActionAndItsAuditEntryAreOneWrite(t *testing.T) {
	stack, maya := startTeam(t)
	noor, ada := maya.invite("noor@example.com", "developer"), maya.startAgent(beckon.RemoteOwn)
	request, computer, key := ada.ask(command("ls")), maya.computerOf(ada), maya.keyNamed("a report key")
	for _, step := range []struct {
		action, method, path string
		body                 any
	}{
		{"request.allow", "POST", maya.path + "/requests/" + request + "/answer", obj{"decision": "allow"}},
		{"message.send", "POST", ada.path + "/messages", obj{"text": "Hello"}},
		{"agent.mode", "PATCH", ada.path, obj{"mode": "edits"}},
		{"agent.rename", "PATCH", ada.path, obj{"name": "Checkout"}},
		{"computer.rename", "PATCH", computer, obj{"label": "Laptop"}},
		{"member.role", "PATCH", noor.member(), obj{"role": "approver"}},
		{"workspace.lockdown", "PATCH", maya.path, obj{"lockdown": true}},
		{"key.create", "POST", maya.path + "/keys", obj{"name": "Bot", "kind": "actions"}},
		{"key.revoke", "DELETE", maya.path + "/keys/" + key, nil},
	} {
		stack.ClearCalls()
		reply := maya.Do(step.method, step.path, step.body)
		writes := slices.DeleteFunc(stack.Calls(), func(c stacktest.Call) bool {
			return c.Function != "api" || c.Service != "dynamodb" || c.Operation == "Query" || strings.Contains(c.Operation, "Get")
		})
		if len(writes) != 1 || writes[0].Operation != "TransactWriteItems" {
			t.Errorf("%s (%d) wrote with %v", step.action, reply.Status, writes)
		}
		expect(t, maya.Get(maya.path+"/audit?action="+step.action), "items.0.member_id", maya.id, "items.0.via", "app")
	}
}
