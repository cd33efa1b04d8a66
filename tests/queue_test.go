package tests

import (
	"bytes"
	"io"
	"net/http"
	"slices"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/service/chat"
	"github.com/beckon/beckon/shared/wiring"
)

func TestAWaitingMessageOutlastsAThousandNewerEntries(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	maya.say(ada, "still here").Want(201)
	for range beckon.MaxChatEntries / protocol.MaxEvents {
		ada.report(slices.Repeat([]protocol.Event{{Type: protocol.EventNote, Note: beckon.NoteHelperStarted}}, protocol.MaxEvents)...)
	}
	if got := ada.take(); !slices.Equal(got, []string{"still here"}) {
		t.Errorf("the agent got %q", got)
	}
	if n := len(maya.all(ada.path + "/chat?limit=500")); n != beckon.MaxChatEntries {
		t.Errorf("the chat has %d entries", n)
	}
}

// missesAChatOnce is DynamoDB in the middle of a transaction, when a read finds one of its items and not yet another.
type missesAChatOnce struct {
	aws.HTTPClient
	missed bool
}

func (c *missesAChatOnce) Do(r *http.Request) (*http.Response, error) {
	body, _ := io.ReadAll(r.Body)
	if !c.missed && bytes.Contains(body, []byte(`"chat#`)) {
		c.missed, body = true, bytes.Replace(body, []byte(`"chat#`), []byte(`"none#`), 1)
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	return c.HTTPClient.Do(r)
}

func TestAMessageThatAReadMissesIsNotLost(t *testing.T) {
	stack, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	maya.say(ada, "one").Want(201)
	maya.say(ada, "two").Want(201)

	env := stack.Env("ingest")
	table := &missesAChatOnce{HTTPClient: env.AWS.HTTPClient}
	env.AWS.HTTPClient = table
	settler, err := wiring.Settler(env)
	if err != nil {
		t.Fatal(err)
	}
	key, _ := beckon.ParseKey(maya.key)
	claimed, err := chat.Service{Settler: settler}.Claim(t.Context(), access.Caller{Credential: key, WorkspaceID: maya.workspace}, protocol.Claim{Agent: ada.who})
	if err != nil || !table.missed || len(claimed.Items) != 2 || claimed.Items[0].Text != "one" {
		t.Errorf("claimed %+v: %v", claimed.Items, err)
	}
}
