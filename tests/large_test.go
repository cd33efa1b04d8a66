package tests

import (
	"strings"
	"testing"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func TestListsOfLargeContentFitInAFunctionsReply(t *testing.T) {
	_, maya := startTeam(t)
	// JSON may spell the first in six bytes, and doubles the second each time that it is encoded.
	for _, character := range []string{"<", `"`} {
		ada := maya.startAgent(beckon.RemoteOwn)
		call := command(strings.Repeat(character, 55_000))
		call.Detail, call.Arguments = beckon.DetailFull, call.Summary
		for range 20 {
			body, _ := protocol.Encode(protocol.Ask{Agent: ada.who, ID: beckon.NewID(), Call: call})
			ada.Post("/v1/ingest/requests", body).Want(200)
			ada.reply(strings.Repeat(character, beckon.MaxReplyBytes))
		}
		for path, want := range map[string]int{
			ada.path + "/chat?limit=500":                         40,
			maya.path + "/requests?state=open&agent=" + ada.id:   20,
			maya.path + "/requests?state=recent&agent=" + ada.id: 20,
		} {
			if got := len(maya.all(path)); got != want {
				t.Errorf("%s has %d items, want %d", path, got, want)
			}
		}
	}
}
