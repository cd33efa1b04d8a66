package openclaw_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/beckon/beckon/clients/cli/adapter/openclaw"
	"github.com/beckon/beckon/clients/cli/project"
)

func TestAnApprovalIsCompleteOnlyIfAllOfItShows(t *testing.T) {
	for request, complete := range map[string]bool{
		`"command":"ls","host":"gateway","nodeId":null`: true,
		`"command":"ls","envKeys":["PATH"]`:             false,
		`"command":"curl -u ada:*** example.com"`:       false,
		`"command":"ls","user":"root"`:                  false,
	} {
		input := fmt.Appendf(nil, `{"type":"approval","session":"agent:main:main","id":"a1","request":{%s}}`, request)
		event, err := openclaw.Adapter{}.Parse(input, nil, nil)
		if err != nil {
			t.Fatal(err)
		}
		if call := event.Request.Describe(project.Place{Root: "/app", Dir: "/app"}); call.Complete() != complete {
			t.Errorf("%s became %+v", request, call)
		}
	}
}

func TestACommandIsJudgedInTheFolderThatItRunsIn(t *testing.T) {
	input := `{"type":"approval","session":"agent:main:main","id":"a1","request":{"command":"rm pre-commit","cwd":"/app/.git/hooks"}}`
	event, err := openclaw.Adapter{}.Parse([]byte(input), nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	if use := event.Use(project.Place{Root: "/app", Dir: "/app"}); !use.AlwaysAsk || !slices.Contains(use.Paths, ".git/hooks") {
		t.Errorf("it is %+v", use)
	}
}
