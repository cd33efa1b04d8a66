//go:build slow

package tests

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/beckon/beckon/shared/beckon"
)

func TestNoInputBreaksTheServerOrItsSchema(t *testing.T) {
	groups := map[string][]operation{}
	for _, op := range operations(t) {
		group := "people"
		switch {
		case strings.HasPrefix(op.path, "/v1/ingest/"):
			group = "agents"
		case op.method == "PATCH", op.id == "sign-out":
			// Each can shut a gate on every later call.
			group = op.id
		}
		groups[group] = append(groups[group], op)
	}
	for group, ops := range groups {
		t.Run(group, func(t *testing.T) {
			slack, maya := startChat(t, slackApp)
			stack := slack.stack
			ids := fixture(maya, maya.startAgent(beckon.RemoteTeam))
			origin, _ := url.Parse(stack.URL)
			credential := "Cookie: " + maya.HTTP.Jar.Cookies(origin)[0].String()
			if group == "agents" {
				credential = "Authorization: Bearer " + maya.key
			}
			statuses := schemathesis(t, ops, ids, "--url", stack.URL, "-H", "Origin: "+stack.URL, "-H", credential)
			t.Log("replies by status:", statuses)
			if !slices.ContainsFunc(slices.Collect(maps.Keys(statuses)), func(status int) bool { return status/100 == 2 }) {
				t.Error("no call got through, so this shows nothing")
			}
		})
	}
}

// schemathesis runs it on these routes, and counts the replies by status.
func schemathesis(t *testing.T, ops []operation, ids things, args ...string) map[int]int {
	root, _ := filepath.Abs("..")
	dir := t.TempDir()
	var config strings.Builder
	for _, op := range ops {
		args = append(args, "--include-operation-id", op.id)
		config.WriteString(withIDs(op, ids))
	}
	if err := os.WriteFile(filepath.Join(dir, "schemathesis.toml"), []byte(config.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), filepath.Join(root, ".tools/schemathesis/bin/schemathesis"), append([]string{
		"run", filepath.Join(root, "docs/openapi.json"), "--no-color", "--report-har-path", "calls.har",
		"--checks", "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance",
		"--phases", "coverage,fuzzing", "--max-examples", "60", "--seed", "1", "--no-shrink", "--generation-database", "none",
		"--generation-with-security-parameters", "false", "--suppress-health-check", "all", "--warnings", "off",
		"--max-redirects", "0", "--request-timeout", "60",
	}, args...)...)
	cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir}
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("Schemathesis, which `make test-all` installs: %v\n%s", err, out)
	}
	var calls struct {
		Log struct {
			Entries []struct{ Response struct{ Status int } }
		}
	}
	if text, err := os.ReadFile(filepath.Join(dir, "calls.har")); err != nil || json.Unmarshal(text, &calls) != nil {
		t.Fatalf("its record of calls can't be read: %v", err)
	}
	statuses := map[int]int{}
	for _, call := range calls.Log.Entries {
		statuses[call.Response.Status]++
	}
	return statuses
}

// withIDs gives a route real ids, so that inputs get past the look-ups. What is to be deleted is left to chance.
func withIDs(op operation, ids things) (config string) {
	known := strings.Split(ids.fill(op), "/")
	for i, part := range strings.Split(op.path, "/") {
		if known[i] != part && (part == "{workspace}" || op.method != "DELETE") {
			config += fmt.Sprintf("parameters.%q = %q\n", "path."+strings.Trim(part, "{}"), known[i])
		}
	}
	if config == "" {
		return ""
	}
	return fmt.Sprintf("[[operations]]\ninclude-operation-id = %q\n%s", op.id, config)
}
