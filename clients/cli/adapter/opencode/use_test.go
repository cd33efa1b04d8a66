package opencode

import (
	"slices"
	"testing"

	"github.com/beckon/beckon/clients/cli/project"
)

func TestGuardrailsSeeTheFilesThatAnyToolNames(t *testing.T) {
	for tool, args := range map[string]string{"grep": `{"pattern":"KEY","include":".env"}`, "glob": `{"pattern":".env"}`, "files_write": `{"path":".env"}`} {
		use := payload{Tool: tool, Args: []byte(args)}.use(project.Place{Root: "/p", Dir: "/p"}, true)
		if !slices.Contains(use.Paths, ".env") {
			t.Errorf("%s names %q", tool, use.Paths)
		}
	}
}
