package rules

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/beckon/beckon/shared/beckon"
)

// Stopping returns the first pattern that a call matches, or "". The call has a command, paths, or both.
// Give a path in each of its spellings, such as before and after its symlinks are resolved.
// The paths of a command are the folder that it runs in.
func Stopping(g beckon.Guardrails, command string, paths ...string) string {
	given := slices.Clone(paths)
	for _, path := range paths {
		// A search names its files by a glob.
		if strings.ContainsAny(path, "*{") {
			given = append(given, spellings(path)...)
		}
	}
	for _, pattern := range g.Paths {
		if slices.ContainsFunc(given, func(path string) bool { return guardsPath(pattern, path) }) {
			return pattern
		}
	}
	// Most commands share no text with most patterns, and then need no parsing.
	text := newHaystack(bare(strings.ToLower(command)))
	commands := sync.OnceValue(func() [][]string { return simpleCommands(command) })
	whole := sync.OnceValue(func() []string { return tokens(text.text) })
	for _, pattern := range g.Commands {
		if wanted := tokens(bare(strings.ToLower(pattern))); mayMatch(wanted, text) && guardsCommand(wanted, whole(), commands) {
			return pattern
		}
	}
	named := sync.OnceValue(func() []string { return namedPaths(command, commands(), paths) })
	folders := strings.ToLower(strings.Join(paths, " "))
	for _, pattern := range g.Paths {
		literal := longestLiteral(strings.ToLower(pattern), "/")
		if (text.has(literal) || strings.Contains(folders, literal)) && slices.ContainsFunc(named(), func(path string) bool {
			return strings.Contains(path, literal) && guardsPath(pattern, path)
		}) {
			return pattern
		}
	}
	return stoppingAbove(g.Paths, command, text, commands, paths)
}

func mayMatch(wanted []string, text *haystack) bool {
	return len(wanted) > 0 && !slices.ContainsFunc(wanted, func(w string) bool {
		return !isShortFlags(w) && !text.has(longestLiteral(w, "/="))
	})
}

// longestLiteral returns the longest run of a pattern that anything it matches must contain.
func longestLiteral(pattern, alsoSplitAt string) (longest string) {
	if i := strings.IndexAny(pattern, `[{\`); i >= 0 {
		pattern = pattern[:i]
	}
	for run := range strings.FieldsFuncSeq(pattern, func(r rune) bool { return strings.ContainsRune("*?~"+alsoSplitAt, r) }) {
		if len(run) > len(longest) {
			longest = run
		}
	}
	return longest
}

// tokens splits at spaces and round the shell's operators, so that a|b reads as a | b does.
func tokens(text string) []string {
	for _, operator := range operators {
		text = strings.ReplaceAll(text, string(operator), " "+string(operator)+" ")
	}
	return strings.Fields(text)
}

// guardsCommand tries the pattern two ways: word by word, and as a glob that may span words and operators.
// The words must be within one command, unless the pattern itself has an operator.
func guardsCommand(wanted, whole []string, commands func() [][]string) bool {
	glob := "* " + strings.Join(wanted, " ") + " *"
	spans := func(words []string) bool { return wild(glob, " "+strings.Join(words, " ")+" ") }
	if spans(whole) || (strings.ContainsAny(glob, operators) && hasWords(whole, wanted)) {
		return true
	}
	return slices.ContainsFunc(commands(), func(words []string) bool { return hasWords(words, wanted) || spans(words) })
}

// sameWord also takes ./build/ for build, either way round.
func sameWord(want, w string) bool {
	return wild(want, w) || (w != "" && wild(path.Clean(want), path.Clean(w)))
}

// apart spells --env=prod as --env prod.
func apart(words []string) []string {
	out := make([]string, 0, len(words))
	for _, w := range words {
		if name, value, joined := strings.Cut(w, "="); joined && strings.HasPrefix(w, "-") {
			out = append(out, name, value)
		} else {
			out = append(out, w)
		}
	}
	return out
}

// hasWords reports whether the command has the pattern's program, then its other words in order, and its flags anywhere after.
func hasWords(words, wanted []string) bool {
	anywhere := "*/" + path.Clean(wanted[0])
	at := slices.IndexFunc(words, func(w string) bool { return wild(anywhere, "/"+w) || sameWord(wanted[0], program(w)) })
	if at < 0 {
		return false
	}
	after := apart(words[at+1:])
	rest := after
	for _, want := range apart(wanted[1:]) {
		if strings.HasPrefix(want, "-") {
			if !hasFlag(after, want) {
				return false
			}
		} else if want != "*" {
			i := slices.IndexFunc(rest, func(w string) bool { return sameWord(want, w) })
			if i < 0 {
				return false
			}
			rest = rest[i+1:]
		}
	}
	return true
}

func isShortFlags(w string) bool {
	return len(w) > 1 && w[0] == '-' && strings.Trim(w[1:], "abcdefghijklmnopqrstuvwxyz") == ""
}

// hasFlag also finds -rf in -fr or in -r -f.
func hasFlag(words []string, want string) bool {
	letters := ""
	for _, w := range words {
		if wild(want, w) {
			return true
		} else if isShortFlags(w) && len(letters) < 100 {
			letters += w
		}
	}
	return isShortFlags(want) && strings.Trim(want, letters) == ""
}

// wild matches a glob in which * is any text, slashes too, and ? any one byte.
// Libraries' globs are for paths, and stop at a slash.
func wild(pattern, text string) bool {
	p, t, star, mark := 0, 0, -1, 0
	for t < len(text) {
		switch {
		case p < len(pattern) && pattern[p] == '*':
			star, mark, p = p, t, p+1
		case p < len(pattern) && (pattern[p] == '?' || pattern[p] == text[t]):
			p, t = p+1, t+1
		case star >= 0:
			mark++
			p, t = star+1, mark
		default:
			return false
		}
	}
	return strings.Trim(pattern[p:], "*") == ""
}

// guardsPath matches a pattern at any depth, in any letter case, and takes in all that is under a folder.
func guardsPath(pattern, path string) bool {
	pattern = strings.ToLower(pattern)
	for _, anchor := range []string{"~/", "./", "/"} {
		pattern = strings.TrimPrefix(pattern, anchor)
	}
	path = strings.Trim(strings.ToLower(strings.ReplaceAll(path, `\`, "/")), "/")
	pattern = "**/" + strings.TrimSuffix(strings.TrimSuffix(pattern, "/**"), "/")
	return path != "" && len(path) <= maxPathBytes && (doublestar.MatchUnvalidated(pattern, path) || doublestar.MatchUnvalidated(pattern+"/**", path))
}
