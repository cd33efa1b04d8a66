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
		"ls infra": false, "cd infra && terraform fmt": false, "cd infra && rm a.tf": false, "rm -r infra/test": false, "rm -r infra-old build": false, "grep a infra; rm b": false,
	} {
		if got := Stopping(g, command); (got != "") != want {
			t.Errorf("%q is stopped by %q", command, got)
		}
	}
	if Stopping(g, "rm -r *", "infra") == "" || Stopping(g, "rm a.tf", "infra") != "" {
		t.Error("the command's own folder is misjudged")
	}
}

func TestAPathGuardrailStopsARecursiveCommandFromAnyFolderAboveIt(t *testing.T) {
	placed := beckon.Guardrails{Paths: []string{".env", "infra/prod/"}}
	elsewhere := beckon.Guardrails{Paths: []string{".env", "*.pem", "**/*.key", "~/.ssh/id", "/etc/ssl/"}}
	for want, commands := range map[string][]string{
		"infra/prod/": {
			"rm -r .", "sudo rm -Rf ./", "rm -rf *", "rm -rf infra", "rm --recursive ..", "cd src && rm -r ..", "cd src; cd -; rm -r ./*", `sh -c "rm -r ."`,
			"cp -a . /tmp/b", "mv * /tmp/b", "tar czf a.tgz .", "chmod -R 777 .", "find . -delete", "git clean -fd .",
			"grep -r x infra", "grep -Rn 'a|b' .", "grep x . -r", "grep -rn -A 3 x", "egrep -r -e x ./infra/", "rg x infra", "rg -t go x", "git grep x", "cd infra && rg x",
		},
		"": {
			"ls", "ls -R .", "cd infra", "git status", "git add .", "find . -name a", "terraform fmt .", "dotnet restore .", "rm *", "chmod +x *", "rm -r *.log",
			"cp -r /tmp/a .", "mv src/a .", "cd build && rm -r *", "cd /tmp && rm -r .", "rm -r /tmp/*", "find src -exec rm -r {} +", "rm -r build; ls .",
			"grep x *", "grep -r x src", "grep -r infra src", "grep -r . src", "grep -r x infra/test", "cd src && rg x", "ls -r | grep x", "ls | rg x", "which rg",
			"git commit -m '* use rg here'",
		},
	} {
		for _, command := range commands {
			if got := Stopping(placed, command); got != want {
				t.Errorf("%q is stopped by %q, not %q", command, got, want)
			}
			if got := Stopping(elsewhere, command); got != "" {
				t.Errorf("%q is stopped by %q", command, got)
			}
		}
	}
	if Stopping(placed, "rm -r .", "src") != "" || Stopping(placed, "rm -r ..", "src") == "" || Stopping(placed, "grep -r x", "infra") == "" {
		t.Error("the command's own folder is misjudged")
	}
}

func TestACommandThatCanTakeNoGuardedFolderIsNotParsed(t *testing.T) {
	for _, command := range []string{"go test ./... && terraform fmt .", "rm -r build", "ls . | grep x", "cargo merge ."} {
		stoppingAbove([]string{"infra/prod/"}, command, newHaystack(command), func() [][]string {
			t.Errorf("%q is parsed", command)
			return nil
		}, nil)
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
