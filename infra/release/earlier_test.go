package release_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/beckon/beckon/localstack/stacktest"
)

// exchange is one call of a recorded session, by the CLI or by the person who answers it.
type exchange struct {
	Method   string `json:"method"`
	Path     string `json:"path"`
	Request  any    `json:"request,omitempty"`
	Status   int    `json:"status"`
	Response any    `json:"response,omitempty"`
}

// thisWorkspace stands for the workspace's id in a recording.
const thisWorkspace = "WORKSPACE"

type workspace struct {
	*stacktest.Stack
	id, reportKey, actionsKey string
}

func newWorkspace(t *testing.T, options ...stacktest.Option) workspace {
	w := workspace{Stack: stacktest.Start(t, options...)}
	owner := w.SignIn("ada@example.com")
	w.id = owner.Post("/v1/workspaces", map[string]any{"name": "Acme"}).Want(201).String("id")
	owner.Patch("/v1/workspaces/"+w.id, map[string]any{"agent_chats": true}).Want(200)
	for kind, key := range map[string]*string{"report": &w.reportKey, "actions": &w.actionsKey} {
		*key = owner.Post("/v1/workspaces/"+w.id+"/keys", map[string]any{"name": kind, "kind": kind}).Want(201).String("secret")
	}
	return w
}

// Computers are upgraded long after their server. Each file in testdata is what one release
// sent and was told; add one with each release, and never edit one. The test beside this records them.
func TestEarlierHooksAreStillServed(t *testing.T) {
	recordings, _ := filepath.Glob("testdata/*.json")
	if len(recordings) == 0 {
		t.Fatal("there are no recordings")
	}
	for _, path := range recordings {
		t.Run(filepath.Base(path), func(t *testing.T) {
			var session []exchange
			if text, err := os.ReadFile(path); err != nil || json.Unmarshal(text, &session) != nil {
				t.Fatalf("%s can't be read: %v", path, err)
			}
			w := newWorkspace(t)
			r := replay{t: t, ids: []string{thisWorkspace, w.id}}
			for n, then := range session {
				key := w.actionsKey
				if strings.HasPrefix(then.Path, "/v1/ingest/") {
					key = w.reportKey
				}
				body, _ := json.Marshal(then.Request)
				rename := strings.NewReplacer(r.ids...).Replace
				var now any
				w.Bearer(key).Do(then.Method, rename(then.Path), []byte(rename(string(body)))).Want(then.Status).Into(&now)
				r.compare(fmt.Sprintf("call %d, %s: ", n, then.Path), "", then.Response, now)
			}
		})
	}
}

type replay struct {
	t *testing.T
	// ids pairs each id in the recording with the one that the server gave this time.
	ids []string
}

// Fields whose value is new with each run, or is only for people to read.
var (
	idFields   = []string{"id", "agent_id", "member_id", "workspace_id"}
	freeFields = []string{"now", "deadline", "socket_url", "app_url", "name", "detail"}
)

// compare fails if a field that the release was told has gone or changed. New fields are fine.
func (r *replay) compare(call, field string, then, now any) {
	switch then := then.(type) {
	case nil: // What the person was told isn't recorded.
	case map[string]any:
		object, _ := now.(map[string]any)
		for key, value := range then {
			r.compare(call, key, value, object[key])
		}
	case []any:
		list, _ := now.([]any)
		if len(list) < len(then) {
			r.t.Errorf("%s%s had %d items, and has %d", call, field, len(then), len(list))
			return
		}
		for i, value := range then {
			r.compare(call, field, value, list[i])
		}
	default:
		old, wasText := then.(string)
		text, isText := now.(string)
		switch {
		case then == now:
		case wasText && isText && slices.Contains(idFields, field):
			r.ids = append(r.ids, old, text)
		case wasText && isText && slices.Contains(freeFields, field):
		default:
			r.t.Errorf("%s%s was %v, and is %v", call, field, then, now)
		}
	}
}
