package tests

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/beckon/beckon/localstack/pushservice"
	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// statuses is what each route answers these callers, about things that are the owner's. A new route needs a line here.
var (
	callers  = []string{"a stranger", "a viewer", "another workspace's owner", "a report key", "an actions key of a viewer", "an admin key", "another workspace's key"}
	statuses = map[string][7]int{
		"sign-in":            {401, 401, 401, 401, 401, 401, 401}, // The local issuer's own page, with nobody named.
		"finish-sign-in":     {401, 401, 401, 401, 401, 401, 401},
		"sign-out":           {401, 200, 200, 403, 403, 403, 403},
		"get-me":             {401, 200, 200, 403, 403, 403, 403},
		"create-workspace":   {401, 403, 201, 403, 403, 403, 403},
		"preview-invitation": {404, 404, 404, 404, 404, 404, 404},
		"begin-connection":   {201, 201, 201, 201, 201, 201, 201},
		"collect-connection": {200, 200, 200, 200, 200, 200, 200},
		"get-connection":     {401, 404, 404, 403, 403, 403, 403},
		"decide-connection":  {401, 404, 404, 403, 403, 403, 403},

		"check-in": {401, 401, 401, 200, 403, 403, 200},
		"report":   {401, 401, 401, 200, 403, 403, 200},
		"ask":      {401, 401, 401, 200, 403, 403, 200},
		"claim":    {401, 401, 401, 200, 403, 403, 200},
		"collect":  {401, 401, 401, 404, 403, 403, 404},

		"get-workspace":    {401, 200, 404, 403, 403, 403, 404},
		"change-workspace": {401, 403, 404, 403, 403, 403, 404},
		"list-members":     {401, 200, 404, 403, 403, 200, 404},
		"invite-member":    {401, 403, 404, 403, 403, 201, 404},
		"invite-members":   {401, 403, 404, 403, 403, 200, 404},
		"invite-again":     {401, 403, 404, 403, 403, 403, 404},
		"change-member":    {401, 403, 404, 403, 403, 403, 404},
		"remove-member":    {401, 403, 404, 403, 403, 403, 404},
		"list-projects":    {401, 200, 404, 403, 200, 403, 404},
		"get-project":      {401, 200, 404, 403, 200, 403, 404},
		"change-project":   {401, 403, 404, 403, 403, 403, 404},
		"list-keys":        {401, 200, 404, 403, 403, 403, 404},
		"create-key":       {401, 403, 404, 403, 403, 403, 404},
		"revoke-key":       {401, 404, 404, 403, 403, 403, 404},
		"list-computers":   {401, 200, 404, 403, 403, 403, 404},
		"change-computer":  {401, 404, 404, 403, 403, 403, 404},
		"check-computer":   {401, 404, 404, 403, 403, 403, 404},
		"list-audit":       {401, 403, 404, 403, 403, 403, 404},
		"export-audit":     {401, 403, 404, 403, 403, 403, 404},
		"get-insights":     {401, 403, 404, 403, 403, 403, 404},

		"set-defaults":   {401, 403, 404, 403, 403, 403, 404},
		"list-profiles":  {401, 200, 404, 403, 403, 403, 404},
		"save-profile":   {401, 403, 404, 403, 403, 403, 404},
		"delete-profile": {401, 404, 404, 403, 403, 403, 404},
		"try-command":    {401, 200, 404, 403, 403, 403, 404},
		"read-rules":     {401, 401, 401, 200, 403, 403, 200},

		"get-notifications":    {401, 200, 404, 403, 403, 403, 404},
		"choose-notifications": {401, 200, 404, 403, 403, 403, 404},
		"subscribe-browser":    {401, 201, 404, 403, 403, 403, 404},
		"remove-channel":       {401, 404, 404, 403, 403, 403, 404},
		"test-channel":         {401, 404, 404, 403, 403, 403, 404},

		"list-chat-apps":      {401, 200, 404, 403, 403, 403, 404},
		"connect-chat-app":    {401, 403, 404, 403, 403, 403, 404},
		"change-chat-app":     {401, 403, 404, 403, 403, 403, 404},
		"disconnect-chat-app": {401, 403, 404, 403, 403, 403, 404},
		"create-link-code":    {401, 404, 404, 403, 403, 403, 404},
		"hear-chat-app":       {401, 401, 401, 401, 401, 401, 401},

		"list-agents":          {401, 200, 404, 403, 200, 403, 404},
		"get-agent":            {401, 200, 404, 403, 200, 403, 404},
		"update-agent":         {401, 403, 404, 403, 403, 403, 404},
		"read-chat":            {401, 403, 404, 403, 403, 403, 404},
		"read-todos":           {401, 403, 404, 403, 403, 403, 404},
		"read-work":            {401, 403, 404, 403, 403, 403, 404},
		"send-message":         {401, 403, 404, 403, 403, 403, 404},
		"take-back-message":    {401, 403, 404, 403, 403, 403, 404},
		"stop-agent":           {401, 403, 404, 403, 403, 403, 404},
		"list-requests":        {401, 200, 404, 403, 200, 403, 404},
		"get-request":          {401, 403, 404, 403, 403, 403, 404},
		"answer-request":       {401, 403, 404, 403, 403, 403, 404},
		"ask-again":            {401, 403, 404, 403, 403, 403, 404},
		"set-presence":         {401, 204, 404, 403, 403, 403, 404},
		"create-socket-ticket": {401, 201, 404, 403, 201, 403, 404},
	}
)

type operation struct{ id, method, path string }

// operations reads the OpenAPI document, backwards by path, so that signing out comes after all that needs a session.
func operations(t *testing.T) (ops []operation) {
	t.Helper()
	var document struct {
		Paths map[string]map[string]struct{ OperationID string }
	}
	text, err := os.ReadFile("../docs/openapi.json")
	if err == nil {
		err = json.Unmarshal(text, &document)
	}
	if err != nil {
		t.Fatal(err)
	}
	for path, methods := range document.Paths {
		for method, op := range methods {
			ops = append(ops, operation{op.OperationID, strings.ToUpper(method), path})
		}
	}
	slices.SortFunc(ops, func(a, b operation) int { return strings.Compare(b.path+b.method, a.path+a.method) })
	return ops
}

// things is one of everything that a route can name, all of them one owner's.
type things struct {
	paths  *strings.Replacer
	bodies map[string]any
}

// fixture fills an agent's chat with the marker, and names its things.
func fixture(owner *person, a *agent) things {
	owner.t.Helper()
	owner.Patch(owner.projectOf(a), obj{"work_details": true}).Want(200)
	a.report(
		protocol.Event{Type: protocol.EventReply, Text: marker}, protocol.Event{Type: protocol.EventWork, Text: marker},
		protocol.Event{Type: protocol.EventTodos, Todos: []protocol.Todo{{Text: marker, Status: "pending"}}},
	)
	a.ask(question(marker+"?", marker))
	seen, other := owner.Get(a.path).Want(200), a.who
	other.Session = "another"
	return things{
		strings.NewReplacer(
			"{workspace}", owner.workspace, "{agent}", a.id, "{request}", a.ask(command("echo "+marker)),
			"{message}", owner.say(a, marker).Want(201).String("id"), "members/{id}", "members/"+owner.id,
			"projects/{id}", "projects/"+seen.String("project_id"), "computers/{id}", "computers/"+seen.String("computer_id"),
			"channels/{id}", "channels/"+owner.subscribe(pushservice.Host).id,
			"keys/{id}", "keys/"+owner.keyNamed("a report key"), "{profile}", "nightly", "{app}", "slack", "{token}", "unknown", "{code}", "BBBB-BBBB",
		),
		map[string]any{
			"create-workspace": obj{"name": "New"}, "begin-connection": obj{"os": "linux"}, "collect-connection": obj{"token": "unknown"},
			"decide-connection": obj{"approve": false}, "change-workspace": obj{"name": "Taken"}, "change-project": obj{"name": "Taken"},
			"invite-member": obj{"email": "new@example.com"}, "invite-members": obj{"addresses": "newer@example.com"},
			"change-member": obj{"role": "viewer"}, "create-key": obj{"name": "mine", "kind": "admin"}, "change-computer": obj{"answers": false},
			"update-agent": obj{"name": "Taken"}, "send-message": obj{"text": "hello"}, "answer-request": obj{"decision": "allow"},
			"set-defaults": obj{"mode": "ask"}, "save-profile": obj{"mode": "ask"}, "try-command": obj{"command": "ls"}, "read-rules": protocol.Rules{Project: other.Project},
			"connect-chat-app": slackApp.settings, "change-chat-app": obj{"content": true}, "create-link-code": obj{"kind": "account"},
			"report": protocol.Report{Agent: other}, "claim": protocol.Claim{Agent: other}, "collect": protocol.Collect{Agent: other},
			"choose-notifications": protocol.NotificationChoices{}, "subscribe-browser": newBrowser(owner, pushservice.Host).subscription,
			"ask": protocol.Ask{Agent: other, ID: beckon.NewID(), Call: command("ls")},
		},
	}
}

func (th things) fill(op operation) string { return th.paths.Replace(op.path) }

func (th things) body(op operation) any {
	if body, ok := th.bodies[op.id]; ok || op.method != "POST" {
		return body
	}
	return obj{}
}

func TestEveryRouteAnswersOnlyThoseItIsFor(t *testing.T) {
	stack, maya := startTeam(t, stacktest.WithVariable("BECKON_OWNERS", "maya@example.com,otto@example.com"))
	vic, otto := maya.invite("vic@example.com", "viewer"), newWorkspace(t, stack, "otto@example.com")
	ids, ops := fixture(maya, maya.startAgent(beckon.RemoteTeam)), operations(t)
	if len(ops) != len(statuses) {
		t.Errorf("the document has %d routes, and this test knows %d", len(ops), len(statuses))
	}
	for i, caller := range []*stacktest.Client{
		stack.Stranger(), vic.Client, otto.Client,
		stack.Bearer(maya.key), vic.script().Client, stack.Bearer(maya.newKey("admin")), stack.Bearer(otto.newKey("report")),
	} {
		for _, op := range ops {
			reply := caller.Do(op.method, ids.fill(op), ids.body(op))
			if want := statuses[op.id][i]; reply.Status != want || strings.Contains(string(reply.Body), marker) {
				t.Errorf("%s, by %s: want %d, got %d %.200s", op.id, callers[i], want, reply.Status, reply.Body)
			}
		}
	}
}

func TestAnotherWorkspacesIDsAreUnknownInYourOwn(t *testing.T) {
	stack, maya := startTeam(t)
	otto := newWorkspace(t, stack, "otto@example.com")
	otto.startAgent(beckon.RemoteTeam)
	ids := fixture(maya, maya.startAgent(beckon.RemoteTeam))
	for _, op := range operations(t) {
		// A profile's or a chat app's name is no id: saving under it makes the caller's own.
		if strings.HasPrefix(op.path, "/v1/workspaces/") && strings.Count(op.path, "{") > 1 && op.id != "save-profile" && op.id != "connect-chat-app" {
			otto.Do(op.method, strings.Replace(ids.fill(op), maya.workspace, otto.workspace, 1), ids.body(op)).Want(404)
		}
	}
	otto.Post(otto.path+"/keys", obj{"name": "theirs", "kind": "report", "member_id": maya.id}).Want(404)
	otto.Patch(otto.path, obj{"default_approvers": []string{maya.id}}).Want(422)
}
