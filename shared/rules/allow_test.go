package rules

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/beckon/beckon/shared/beckon"
)

var listed = []string{"git status", "npm test"}

func TestAnAllowListRunsItsCommandsWithAnyPlainArguments(t *testing.T) {
	for _, command := range []string{
		"git status", "  git   status -s\n", `"git" 'status'`, "npm test -- --grep 'a; b $(c)' src/*.ts", "git status && npm test", "git status; npm test || git status",
		"npm test 2>&1 | git status", "npm test >/dev/null 2>/dev/null", "npm test &>/dev/null", "git status\nnpm test", `npm test "日本語"`,
	} {
		if _, why := Allowing(listed, command); why != nil {
			t.Errorf("%q asks, because %v", command, why)
		}
	}
}

func TestAnAllowListAsksForAnythingElse(t *testing.T) {
	for _, command := range []string{
		"", "git", "git statusx", "gitx status", "git -C / status", "./git status", "git stat*", "git {status,push}", `git 'status x'`, "GIT STATUS",
		"git status; rm x", "git status && rm x", "git status || rm x", "git status | rm x", "git status |& rm x", "git status & rm x", "git status\nrm x", "git status &",
		"git status $(rm x)", "git status `rm x`", `git status "$(rm x)"`, "git status <(rm x)", "git status >(rm x)", "git status $(git status)",
		"git status $X", "git status ${X@P}", "git status $((a[$(rm x)]))", `git status $'\n'`, "git status =(rm x)", "git status *(e:'rm x':)", "git status ~[x]",
		"git status > x", "git status >> x", "git status 2> x", "git status &> x", "git status >& x", "git status <> x", "git status < x", "git status >| x", "> x git status", "> x",
		"git status <<E\n$(rm x)\nE", "git status <<< x", "git status {fd}>/dev/null", "git status > /dev/null/../../x", "git status >/dev/tcp/h/1",
		"PATH=. git status", "A=1", "env git status", "sudo git status", "time git status", "! git status", "(git status)", "{ git status; }",
		"git() { rm x; }; git status", "if git status; then rm x; fi", "git status # \nrm x", "git status #; rm x", "git status \\\r\nrm x", "git\u00a0status", "git status\u200b", "git status 'open",
		"git status &>/dev/null rm x", "git status" + strings.Repeat("|git status", maxMarks+1),
		"git status " + strings.Repeat("(", 1<<20),
	} {
		if _, why := Allowing(listed, command); why == nil {
			t.Errorf("%q runs unasked", command)
		}
	}
}

// Whatever the list lets through is run by real bash, where every program is a stand-in that only notes its arguments.
func TestWhateverAnAllowListRunsDoesOnlyThatInRealBash(t *testing.T) {
	bash, err := exec.LookPath("bash")
	if err != nil {
		t.Fatal(err)
	}
	bin, work, log := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "log")
	for _, name := range []string{"git", "npm", "evil", "status", "test", "x"} {
		script := fmt.Sprintf("#!/bin/sh\nprintf '%%s\\n' \"%s $1\" >> '%s'\n", name, log)
		if err := os.WriteFile(filepath.Join(bin, name), []byte(script), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	pieces := []string{
		"git status", "npm test", "git status", "npm test", "git", "status", "evil", "x", "A=1", "-s", "/dev/null", "2>&1", " ", " ", " ", " ", " ", " ", "\t", "\n", "\r",
		";", "&&", "||", "|", "&", "'", "'", `"`, `"`, `\`, "$", "$(", "`", "(", ")", "{", "}", ",", "<", ">", "<<", "#", "*", "?", "[", "]", "!", "~", "=", "1", "2", "''", `""`,
	}
	random, tried := rand.New(rand.NewPCG(1, 8)), map[string]bool{}
	for len(tried) < 600 {
		command := listed[random.IntN(2)]
		for range 1 + random.IntN(9) {
			command += pieces[random.IntN(len(pieces))]
		}
		// Plain arguments are the dull case, so only commands with some of the shell's syntax count.
		if _, why := Allowing(listed, command); why != nil || tried[command] || !strings.ContainsAny(command, ";&|'\"\\$`(){}<>#\n") {
			continue
		}
		tried[command] = true
		run := exec.Command(bash, "--norc", "-c", command)
		run.Dir, run.Env = work, []string{"PATH=" + bin, "HOME=" + work}
		output, _ := run.CombinedOutput()
		noted, _ := os.ReadFile(log)
		written, _ := os.ReadDir(work)
		ran := strings.NewReplacer("git status\n", "", "npm test\n", "").Replace(string(noted))
		if ran != "" || len(noted) == 0 || len(written) > 0 || len(output) > 0 {
			t.Fatalf("%q ran %q, wrote %v and printed %q", command, noted, written, output)
		}
		if err := os.Remove(log); err != nil {
			t.Fatal(err)
		}
	}
}

func TestARuleThatDoesNotParseIsRefusedWithItsPlace(t *testing.T) {
	for rule, place := range map[string]string{
		"git 'status": "character 5", "git status && ls": "character 12", "git status; ls": "character 11", "npm test *": "character 10", "npm run:*": "character 5",
		"echo $HOME": "character 6", "ls > x": "character 4", "A=1 ls": "character 1", "sudo": "every command", "bash -c": "every command", "ls # note": "character 3",
		"é “a”": "character 3", "git\u200b": "invisible", "# ls": "character 1", "ls &": "character 3",
		"timeout 60": "every command", "env CI=1": "every command", "sudo bash -c": "every command",
		"sudo -u root": "every command", "sudo -n --user root": "every command", "env -u HOME": "every command", "timeout -s KILL 5": "every command",
		"bash -eo pipefail -c": "every command", "xargs -I X": "every command", "sudo -u root env ''": "every command",
	} {
		_, err := CheckAllowList("allow", beckon.AllowList{Commands: []string{"ls", "", rule}})
		if err == nil || !strings.Contains(err.Error(), "allow.commands[2]") || !strings.Contains(err.Error(), place) {
			t.Errorf("%q gives %v, want %s", rule, err, place)
		}
	}
	if list, err := CheckAllowList("allow", beckon.AllowList{Commands: []string{" ls\r", "ls", "sudo -n true"}, Tools: []string{"WebFetch"}}); err != nil || len(list.Commands) != 2 {
		t.Errorf("tidied to %q: %v", list, err)
	}
	wrapped := []string{"sudo -u root make", "sudo --user=ann make", "sudo -k -- make", "timeout -s KILL 5 make", "nice -n 5 make", "bash -lc make", "bash ./ci.sh"}
	if _, err := CheckAllowList("allow", beckon.AllowList{Commands: wrapped}); err != nil {
		t.Error(err)
	}
	if _, err := CheckAllowList("allow", beckon.AllowList{Tools: []string{"Bash(ls)"}}); err == nil {
		t.Error("a rule in Claude Code's spelling passes for a tool")
	}
}

func TestOnlyAHarmlessPrefixIsWorthOffering(t *testing.T) {
	for command, want := range map[string]string{"npm test -- a.ts": "npm test", "go test ./...": "go test", "rm -r x": "", "git push": "", "ls; ls": "", "npm test > x": ""} {
		if got := HarmlessPrefix(command); got != want {
			t.Errorf("%q offers %q, want %q", command, got, want)
		}
	}
}
