package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/beckon/beckon/shared/protocol"
)

// Allowing returns, for each part of a command, the index of the prefix that allows it, or else why the command must ask.
func Allowing(prefixes []string, command string) (matched []int, why error) {
	parts, why := plainCommands(command)
	if why != nil {
		return nil, why
	}
	allowed := make([][]word, len(prefixes))
	for i, prefix := range prefixes {
		allowed[i], _ = prefixWords(prefix) // One that doesn't parse has no words, and matches nothing.
	}
	for _, part := range parts {
		i := slices.IndexFunc(allowed, func(prefix []word) bool {
			return len(prefix) > 0 && len(prefix) <= len(part) && slices.Equal(prefix, part[:len(prefix)])
		})
		if i < 0 {
			return nil, fmt.Errorf("no rule allows “%s”", protocol.Line(spell(part), 60))
		}
		matched = append(matched, i)
	}
	return matched, nil
}

func spell(words []word) string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.text
	}
	return strings.Join(texts, " ")
}

// plainCommands returns the commands of a list or pipeline, if that is all there is: whatever else the shell can do is refused by name.
func plainCommands(command string) (parts [][]word, why error) {
	if _, removed := protocol.Visible(command); removed || strings.Contains(command, "\\\n") {
		return nil, errors.New("it has hidden characters or a continued line")
	}
	file, err := parse(command)
	if err != nil {
		return nil, fmt.Errorf("it doesn't parse as shell: %w", err)
	}
	refuse := func(what string) bool {
		if why == nil {
			why = errors.New("it has " + what)
		}
		return false
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case nil, *syntax.File, *syntax.BinaryCmd:
		case *syntax.Stmt:
			if node.Background || node.Coprocess || node.Negated || node.Cmd == nil {
				return refuse("a part that runs in the background, is negated, or runs nothing")
			}
			// A plain sh reads a &>/dev/null b as two commands.
			if slices.ContainsFunc(node.Redirs, func(r *syntax.Redirect) bool { return r.Op == syntax.RdrAll && node.Cmd.End().After(r.Pos()) }) {
				return refuse("words after &>, which some shells run as another command")
			}
		case *syntax.Redirect:
			return !harmless(node) && refuse("a redirection to or from a file")
		case *syntax.CallExpr:
			if len(node.Assigns) > 0 {
				return refuse("a variable assignment")
			}
			words := make([]word, len(node.Args))
			for i, arg := range node.Args {
				if words[i] = read(arg); words[i].computed || (words[i].expands && strings.Contains(words[i].text, "~[")) {
					return refuse("a substitution or a variable, whose value can't be known beforehand")
				}
			}
			parts = append(parts, words)
			return false
		case *syntax.Comment:
			return refuse("a comment, which not every shell skips")
		default:
			return refuse("shell beyond lists and pipelines, such as a loop or a subshell")
		}
		return why == nil
	})
	if why == nil && len(parts) == 0 {
		why = errors.New("it has no command")
	}
	return parts, why
}

// harmless reports whether a redirection only joins the two outputs, or throws one away.
func harmless(r *syntax.Redirect) bool {
	if r.N != nil && !slices.Contains([]string{"0", "1", "2"}, r.N.Value) {
		return false
	}
	switch target := r.Word.Lit(); r.Op {
	case syntax.DplOut:
		return target == "1" || target == "2"
	case syntax.RdrOut, syntax.AppOut, syntax.RdrAll, syntax.RdrIn:
		return target == "/dev/null"
	}
	return false
}

// runners run whatever follows them, so alone they would allow everything.
const runners = " . bash builtin command dash doas env eval exec fish ksh nice nohup setsid sh source stdbuf sudo time timeout watch xargs zsh "

// prefixWords reads a rule: the plain words that a command must start with.
func prefixWords(prefix string) ([]word, error) {
	file, err := parse(prefix)
	if parseError, ok := errors.AsType[syntax.ParseError](err); ok {
		return nil, faultAt(prefix, parseError.Pos, parseError.Text)
	} else if err != nil || len(file.Stmts) == 0 {
		return nil, errors.New("at character 1: this isn't a command")
	}
	stmt := file.Stmts[0]
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	switch list, _ := stmt.Cmd.(*syntax.BinaryCmd); {
	case list != nil:
		return nil, faultAt(prefix, list.OpPos, "a rule is one command; make each a rule of its own")
	case !ok || stmt.Negated || len(call.Assigns) > 0:
		return nil, faultAt(prefix, stmt.Pos(), "a rule starts with a program's name")
	case len(stmt.Redirs) > 0:
		return nil, faultAt(prefix, stmt.Redirs[0].Pos(), "a rule can't have a redirection")
	case strings.TrimSpace(prefix[call.End().Offset():]) != "":
		return nil, faultAt(prefix, call.End(), "a rule is one command, with nothing after it")
	}
	words := make([]word, len(call.Args))
	for i, arg := range call.Args {
		if words[i] = read(arg); words[i].computed || words[i].expands {
			return nil, faultAt(prefix, arg.Pos(), "a rule is plain words, and already allows any that follow; leave out *, $ and the like")
		}
	}
	if !namesProgram(words) {
		return nil, faultAt(prefix, call.End(), "this would allow every command; add the one that it may run, after -- if a flag comes before it")
	}
	return words, nil
}

// namesProgram reports whether a rule has more than wrappers, their flags and the flags' values, numbers and variables.
func namesProgram(words []word) bool {
	wrapper, isValue := "", false
	for _, w := range words {
		switch name := program(w.text); {
		case isOneOf(name, runners):
			wrapper, isValue = name, false
		case wrapper == "":
			return true
		case strings.HasPrefix(w.text, "-"), strings.HasPrefix(w.text, "+"):
			isValue = !takesNoValue(wrapper, w.text)
		case isValue, strings.TrimLeft(w.text, "0123456789") != w.text, strings.Contains(w.text, "="):
			isValue = false
		default:
			return true
		}
	}
	return false
}

// takesNoValue reports whether a wrapper's flag is known to take no word after it as its value.
func takesNoValue(wrapper, flag string) bool {
	if isOneOf(wrapper, " bash dash fish ksh sh zsh ") && strings.Trim(flag, "-celuvx") == "" {
		return true
	}
	return flag == "--" || strings.Contains(flag, "=") ||
		isOneOf(wrapper+flag, " sudo-n sudo-E sudo-H doas-n env-i xargs-0 xargs-r command-v time-p time-v stdbuf-oL stdbuf-eL xargs-n1 xargs-I{} ")
}

func faultAt(rule string, at syntax.Pos, fault string) error {
	return fmt.Errorf("at character %d: %s", len([]rune(rule[:min(int(at.Offset()), len(rule))]))+1, fault) //nolint:gosec // A rule is short.
}

// checks are commands that look, build or test, and that agents run again and again.
const checks = `git status, git diff, git log, git show, ls, pwd, wc,
npm test, npm run test, npm run lint, npm run build, pnpm test, pnpm lint, yarn test, yarn lint, npx tsc, npx vitest, npx jest,
go test, go build, go vet, cargo test, cargo build, cargo check, cargo clippy, pytest, python -m pytest, ruff check, mypy,
make test, make lint, make build, mvn test, ./gradlew test, dotnet test, dotnet build, bundle exec rspec`

// HarmlessPrefix returns the rule worth offering for a command that keeps being allowed, or "" if there is none.
func HarmlessPrefix(command string) string {
	known := strings.Split(strings.ReplaceAll(checks, "\n", " "), ", ")
	if matched, why := Allowing(known, command); why == nil && len(matched) == 1 {
		return known[matched[0]]
	}
	return ""
}
