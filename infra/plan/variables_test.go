package plan_test

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/beckon/beckon/infra/plan"
)

var (
	definition = regexp.MustCompile(`(\w+) += "(BECKON_\w+)"`)
	mention    = regexp.MustCompile(`\bdeployment\.(\w+)`)
	byLiteral  = regexp.MustCompile(`(?:Getenv|LookupEnv|Require)\("(\w+)"`)
	// Lambda sets all of these but the last, which only an emulator sets.
	fromRuntime = []string{"AWS_REGION", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN", "LAMBDA_TASK_ROOT", "AWS_ENDPOINT_URL"}
)

func read(t *testing.T, path string) string {
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

// The construct's tests show that the stack sets what the plan lists.
func TestAFunctionNamesOnlyVariablesThatThePlanGivesIt(t *testing.T) {
	variables := map[string]string{}
	for _, match := range definition.FindAllStringSubmatch(read(t, "../../shared/deployment/variables.go"), -1) {
		variables[match[1]] = match[2]
	}
	const ownFiles = `{{if and .Module .Module.Main}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`
	for _, function := range plan.Functions {
		files, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", ownFiles, "../../functions/"+function.Name+"/cmd").Output()
		if err != nil {
			t.Fatalf("listing the files of %s: %v", function.Name, err)
		}
		found := 0
		for path := range strings.Lines(string(files)) {
			source := read(t, strings.TrimSpace(path))
			for _, match := range mention.FindAllStringSubmatch(source, -1) {
				if name, isVariable := variables[match[1]]; isVariable {
					found++
					if !slices.Contains(function.Variables, name) {
						t.Errorf("%s isn't given %s, which is in %s", function.Name, name, path)
					}
				}
			}
			for _, match := range byLiteral.FindAllStringSubmatch(source, -1) {
				if !slices.Contains(fromRuntime, match[1]) {
					t.Errorf("%s should be a constant of shared/deployment, in %s", match[1], path)
				}
			}
		}
		if found == 0 {
			t.Errorf("no variable was found in the code of %s", function.Name)
		}
	}
}
