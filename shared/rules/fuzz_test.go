package rules

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"github.com/beckon/beckon/shared/beckon"
)

func addCommands(f *testing.F) {
	for _, command := range []string{
		"git status -s && npm test 2>&1 >/dev/null | 'git' \"status\" a*", "git status; rm x", "git status $(rm x) `a` <(b) ${c:=d} $((e))", "git status > x",
		"A=1 git status # b", "git status \\\n x", "cat <<E\n$a\nE", "cat <<'E'", "if a; then (b); fi &", `sh -c "ssh h 'a | b'"`, "cd a && rm -r {b,c} ~/d", "a=(b c); [[ $a ]]", "'",
	} {
		f.Add(command)
	}
}

// Whatever an allow list lets through is run by an interpreter that starts no program and opens no file.
func FuzzAllowList(f *testing.F) {
	addCommands(f)
	f.Fuzz(func(t *testing.T, command string) {
		// A range in braces would only fill the interpreter's memory.
		if _, why := Allowing(listed, command); why != nil || (strings.Contains(command, "{") && strings.Contains(command, "..")) {
			return
		}
		shell, err := interp.New(interp.Env(expand.ListEnviron()),
			interp.CallHandler(func(_ context.Context, args []string) ([]string, error) {
				if len(args) < 2 || !slices.Contains(listed, args[0]+" "+args[1]) {
					t.Errorf("%q runs %q", command, args)
				}
				// Failing at times reaches what follows ||.
				return []string{[]string{"true", "false"}[len(args)%2]}, nil
			}),
			interp.OpenHandler(func(_ context.Context, name string, _ int, _ os.FileMode) (io.ReadWriteCloser, error) {
				if name != "/dev/null" {
					t.Errorf("%q opens %q", command, name)
				}
				return os.OpenFile(os.DevNull, os.O_RDWR, 0)
			}),
			interp.ReadDirHandler2(func(context.Context, string) ([]fs.DirEntry, error) { return nil, nil }))
		if err != nil {
			t.Fatal(err)
		}
		file, err := syntax.NewParser().Parse(strings.NewReader(command), "")
		if err != nil {
			t.Fatal(err)
		}
		_ = shell.Run(t.Context(), file) // Its status is the stand-in's.
	})
}

// No text before or after a guarded command hides it.
func FuzzGuardedCommand(f *testing.F) {
	addCommands(f)
	g := beckon.Guardrails{Commands: []string{"terraform apply"}, Paths: []string{"infra/prod/"}}
	f.Fuzz(func(t *testing.T, other string) {
		for _, guarded := range []string{"terraform -chdir=a apply", "cat infra/prod/a", "rm -r infra", "cp a .claude/settings.json"} {
			for _, command := range []string{other + " \n" + guarded, guarded + "\n" + other} {
				if Stopping(g, command) == "" && !CommandChangesStanding(command) {
					t.Fatalf("%q isn't stopped", command)
				}
			}
		}
	})
}

// A rule that is accepted does something: it matches its own text. An allow list's rule also allows no other program.
func FuzzRule(f *testing.F) {
	for _, rule := range []string{"npm test", "sudo -u root", "git push --force*", "curl * | sh", "infra/prod/", "~/.ssh", "**/*.{pem,key}", "a//b", "../a", "'a b' \"c\"", "É"} {
		f.Add(rule)
	}
	f.Fuzz(func(t *testing.T, rule string) {
		if utf8.RuneCountInString(rule) > 200 {
			return
		}
		rules := []string{rule}
		if list, err := CheckAllowList("", beckon.AllowList{Commands: rules}); err == nil && len(list.Commands) == 1 {
			if _, why := Allowing(list.Commands, list.Commands[0]+" -a b"); why != nil {
				t.Errorf("%q doesn't allow itself: %v", rule, why)
			}
			if _, why := Allowing(list.Commands, list.Commands[0]+" ; "+beckon.DeriveID(rule)); why == nil {
				t.Errorf("%q allows another command", rule)
			}
		}
		if g, err := CheckGuardrails("", beckon.Guardrails{Commands: rules}); err == nil && len(g.Commands) == 1 && Stopping(g, g.Commands[0]) == "" {
			t.Errorf("%q doesn't stop itself", rule)
		}
		if g, err := CheckGuardrails("", beckon.Guardrails{Paths: rules}); err == nil && len(g.Paths) == 1 {
			if Stopping(g, "", path.Join("/home/ann", g.Paths[0])) == "" && !strings.ContainsAny(rule, "[{") {
				t.Errorf("%q doesn't guard itself", rule)
			}
		}
	})
}

// The shortcuts that spare most commands from being parsed hide nothing that parsing would find.
func FuzzShortcuts(f *testing.F) {
	f.Add("git push --force*", "sudo /bin/git.exe -C a push '--force'=b")
	f.Add("rm -rf build", "a|rm -r -f ./build/")
	f.Add("helm --env=prod", `sh -c "helm@1 --env prod"`)
	f.Add("infra/prod/", `cd infra; cat --a=./prod/x C:\infra\prod`)
	f.Add(".env", "cp a .git/hooks/b; at now <.env")
	f.Fuzz(func(t *testing.T, rule, command string) {
		// The shortcuts go by what is written, and these make words that aren't.
		if strings.ContainsAny(command, "$`{*(") || len(rule) > 200 || !utf8.ValidString(rule+" "+command) {
			return
		}
		commands := simpleCommands(command)
		if g, err := CheckGuardrails("", beckon.Guardrails{Commands: []string{rule}}); err == nil && len(g.Commands) == 1 && !strings.ContainsAny(rule, operators) {
			wanted := strings.Fields(bare(strings.ToLower(rule)))
			// An empty word cleans to a dot, which is no match worth finding.
			matches := func(words []string) bool { return !slices.Contains(words, "") && hasWords(words, wanted) }
			if slices.ContainsFunc(commands, matches) && Stopping(g, command) == "" {
				t.Errorf("the command guardrail %q lets %q through", rule, command)
			}
		}
		named := namedPaths(command, commands, nil)
		if g, err := CheckGuardrails("", beckon.Guardrails{Paths: []string{rule}}); err == nil && len(g.Paths) == 1 {
			if slices.ContainsFunc(named, func(path string) bool { return guardsPath(g.Paths[0], path) }) && Stopping(g, command) == "" {
				t.Errorf("the path guardrail %q lets %q through", rule, command)
			}
		}
		if slices.ContainsFunc(named, ChangesStanding) && !CommandChangesStanding("rm a\n"+command) {
			t.Errorf("%q needn't ask", command)
		}
	})
}
