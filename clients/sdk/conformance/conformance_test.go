package conformance_test

import (
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/beckon/beckon/clients/sdk/conformance"
	"github.com/beckon/beckon/localstack/stacktest"
)

func TestEverySDK(t *testing.T) {
	stack := stacktest.Start(t)
	for _, sdk := range conformance.SDKs() {
		t.Run(sdk.Name, func(t *testing.T) {
			t.Parallel()
			installed := sdk.Install(t)
			t.Run("its example deploys only when allowed", func(t *testing.T) { runExample(t, stack.For(t), installed) })
			t.Run("behind a proxy", func(t *testing.T) { behindAProxy(t, stack, installed) })
			playAll(t, stack, installed.Start(t), func(testCase) bool { return true })
		})
	}
}

// playAll runs several cases at a time, since they mostly wait.
func playAll(t *testing.T, stack *stacktest.Stack, driver *conformance.Driver, keep func(testCase) bool) {
	text, err := os.ReadFile("testdata/cases.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []testCase
	decode(t, text, &cases)
	var group sync.WaitGroup
	turns := make(chan struct{}, 4)
	for _, c := range cases {
		if keep(c) {
			turns <- struct{}{}
			group.Go(func() {
				defer func() { <-turns }()
				t.Run(c.Name, func(t *testing.T) { c.play(t, stack, driver) })
			})
		}
	}
	group.Wait()
}

func runExample(t *testing.T, stack *stacktest.Stack, sdk conformance.Installed) {
	w := newTeam(stack)
	key := w.key("report")
	for decision, says := range map[string]string{"allow": "Deploying", "deny": "Not deploying"} {
		cmd := sdk.Command(t, sdk.Example...)
		cmd.Env = append(cmd.Env, "BECKON_SERVER="+stack.URL+"/", "BECKON_KEY="+key+"\r\n")
		out, err := w.answering(t, cmd.CombinedOutput, object{"decision": decision})
		if !strings.Contains(out, says) || (err == nil) != (decision == "allow") {
			t.Errorf("after %s it ended with %v:\n%s", decision, err, out)
		}
		if open := w.Get(w.path + "/agents").Items(); len(open) > 0 {
			t.Errorf("it left %v", open)
		}
	}
}

// answering runs a program, picks the first option of its questions, and gives this answer to all else.
func (w team) answering(t *testing.T, run func() ([]byte, error), answer object) (string, error) {
	var out []byte
	ended := make(chan error, 1)
	go func() {
		var err error
		out, err = run()
		ended <- err
	}()
	stacktest.Eventually(t, "the program to end", func() bool {
		for _, request := range w.Get(w.path + "/requests").Items() {
			given := answer
			if request["kind"] == "question" {
				given = object{"decision": "answer", "answers": []object{{"picks": []int{0}}}}
			}
			w.Post(w.path+"/requests/"+request["id"].(string)+"/answer", given).Want(200)
		}
		return len(ended) > 0
	})
	err := <-ended
	return string(out), err
}
