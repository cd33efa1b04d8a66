package rules

import (
	"strings"
	"testing"

	"github.com/beckon/beckon/shared/beckon"
)

func TestAPathGuardrailStopsACommandThatTakesAFolderAboveIt(t *testing.T) {
	g := beckon.Guardrails{Paths: []string{"infra/prod/", "~/.config/gh/hosts.yml", "**/*.pem", "keys/{a/b,c}"}}
	for command, want := range map[string]bool{
		"rm -r infra": true, "sudo rm -rf ./infra/": true, "rm -r infra/*": true, "git mv infra old": true, "find infra -delete": true, "tar czf a.tgz /p/INFRA": true,
		"cd infra && rm -r .": true, "cp -r ~/.config /tmp": true, "rm -r ~/.config/gh": true, "rm -r keys": true, `Remove-Item -Recurse C:\p\infra`: true,
		"ls infra": false, "cd infra && terraform fmt": false, "cd infra && rm a.tf": false, "rm -r infra/test": false, "rm -r infra-old build": false, "grep -r a infra; rm b": false,
	} {
		if got := Stopping(g, command); (got != "") != want {
			t.Errorf("%q is stopped by %q", command, got)
		}
	}
	if Stopping(g, "rm -r *", "infra") == "" || Stopping(g, "rm a.tf", "infra") != "" {
		t.Error("the command's own folder is misjudged")
	}
}

func TestAPathGuardrailThatCouldNeverMatchOrNeverFinishIsRefused(t *testing.T) {
	for pattern, want := range map[string]string{
		"../keys": "no . or ..", "a//b": "no empty part", "/": "name a file", strings.Repeat("{a,*}", 39) + "b": "over 64 paths",
		"./a/": "", "/etc/a": "", "~/.ssh": "", "{a,b,c}/**/*.{pem,key,p12}": "",
	} {
		if _, err := CheckGuardrails("", beckon.Guardrails{Paths: []string{pattern}}); (err == nil) != (want == "") || (err != nil && !strings.Contains(err.Error(), want)) {
			t.Errorf("%q gives %v", pattern, err)
		}
	}
}
