package plan_test

import (
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/deployment"
	"github.com/beckon/beckon/shared/protocol"
)

// These tests take the rare paths that alone need some grant.

type scene struct {
	*stacktest.Stack
	owner, agent *stacktest.Client
	workspace    string
	who          protocol.Identity
}

func newScene(t *testing.T) scene {
	t.Parallel()
	s := scene{Stack: stacktest.Start(t), who: protocol.Identity{
		Kind: "script", Session: "one", Life: "first-life", Project: protocol.ProjectRef{Key: "shop", Name: "shop"},
		Abilities: []beckon.Ability{"requests", "messages"},
	}}
	s.owner = s.SignIn("ada@example.com")
	s.workspace = s.owner.Post("/v1/workspaces", protocol.NewWorkspace{Name: "Acme"}).Want(201).String("id")
	s.owner.Patch(s.path(""), protocol.WorkspaceChange{AgentChats: new(true)}).Want(200)
	s.agent = s.Bearer(s.owner.Post(s.path("/keys"), protocol.NewKey{Name: "Script", Kind: beckon.ReportKey}).Want(201).String("secret"))
	t.Cleanup(func() {
		if strings.Contains(s.Log(), "doesn't grant") {
			t.Error("a call was refused")
		}
	})
	return s
}

func (s scene) path(rest string) string { return "/v1/workspaces/" + s.workspace + rest }

func (s scene) report(events ...protocol.Event) (standing protocol.Standing) {
	s.agent.Post("/v1/ingest/report", protocol.Report{Agent: s.who, Events: events}).Want(200).Into(&standing)
	return standing
}

func (s scene) ask(id string, waitSeconds int) {
	call := protocol.Call{Kind: beckon.Permission, Action: protocol.Run, Summary: "make"}
	s.agent.Post("/v1/ingest/requests", protocol.Ask{Agent: s.who, ID: id, Call: call, WaitSeconds: waitSeconds}).Want(200)
}

func TestOpeningASocketCountsAsAKeysUse(t *testing.T) {
	s := newScene(t)
	socketURL := s.report().SocketURL
	lastUsed := func() string { return s.owner.Get(s.path("/keys")).Want(200).String("items.0.last_used_at") }
	before := lastUsed()
	s.Advance(2 * time.Hour)
	s.agent.Dial(socketURL + "?" + s.who.Listen().Encode())
	if after := lastUsed(); after == before {
		t.Errorf("the key's last use is still %s", after)
	}
}

func TestWhicheverFunctionPushesClosesATabWhoseSignInHasEnded(t *testing.T) {
	for function, push := range map[string]func(scene){
		plan.Ingest: func(s scene) { s.ask("second-request", 0) },
		plan.Expire: func(s scene) { s.Advance(10 * time.Minute) },
	} {
		t.Run(function, func(t *testing.T) {
			s := newScene(t)
			s.Advance(beckon.SessionLifetime - 5*time.Minute)
			s.ask("first-request", 15*60)
			tab := s.owner.OpenTab(s.workspace)
			s.Advance(6 * time.Minute)
			push(s)
			tab.AwaitClosed()
		})
	}
}

// The records table can be restored, and the live one, which has the salts, can't.
func TestChatGoesOnAfterItsWorkspacesSaltIsLost(t *testing.T) {
	s := newScene(t)
	env := s.Env(plan.API)
	loseSalt := func() {
		out, err := dynamodb.NewFromConfig(env.AWS).DeleteItem(t.Context(), &dynamodb.DeleteItemInput{
			TableName: aws.String(env.Getenv(deployment.LiveTable)), ReturnValues: types.ReturnValueAllOld,
			Key: map[string]types.AttributeValue{
				plan.PartitionKey: &types.AttributeValueMemberS{Value: "workspace#" + s.workspace},
				plan.SortKey:      &types.AttributeValueMemberS{Value: "salt"},
			},
		})
		if err != nil || len(out.Attributes) == 0 {
			t.Fatalf("no salt was deleted: %v", err)
		}
	}
	agent := s.path("/agents/" + s.report().AgentID)
	for text, say := range map[string]func(string){
		"From the agent":  func(text string) { s.report(protocol.Event{Seq: 1, Type: protocol.EventReply, Text: text}) },
		"From the person": func(text string) { s.owner.Post(agent+"/messages", protocol.NewMessage{Text: text}).Want(201) },
	} {
		loseSalt()
		say(text)
		if chat := string(s.owner.Get(agent + "/chat").Want(200).Body); !strings.Contains(chat, text) {
			t.Errorf("the chat lacks %q: %s", text, chat)
		}
	}
}
