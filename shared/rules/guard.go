package rules

import (
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/beckon/beckon/shared/beckon"
)

// Stopping returns the first pattern that a call matches, or "". The call has a command, paths, or both.
// Give a path in each of its spellings, such as before and after its symlinks are resolved.
func Stopping(g beckon.Guardrails, command string, paths ...string) string {
	for _, pattern := range g.Paths {
		if slices.ContainsFunc(paths, func(path string) bool { return guardsPath(pattern, path) }) {
			return pattern
		}
	}
	// Most commands share no text with most patterns, and then need no parsing.
	text := newHaystack(bare(strings.ToLower(command)))
	commands := sync.OnceValue(func() [][]string { return simpleCommands(command) })
	for _, pattern := range g.Commands {
		if wanted := strings.Fields(bare(strings.ToLower(pattern))); mayMatch(wanted, text) && guardsCommand(wanted, text.text, commands) {
			return pattern
		}
	}
	for _, pattern := range g.Paths {
		if text.has(longestLiteral(strings.ToLower(pattern), "/")) && namesPath(commands(), func(path string) bool { return guardsPath(pattern, path) }) {
			return pattern
		}
	}
	return ""
}

func mayMatch(wanted []string, text *haystack) bool {
	return len(wanted) > 0 && !slices.ContainsFunc(wanted, func(w string) bool {
		return !isShortFlags(w) && !text.has(longestLiteral(w, ""))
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

// guardsCommand tries the pattern two ways: word by word within one command, and as a glob that may span words and operators.
func guardsCommand(wanted []string, text string, commands func() [][]string) bool {
	glob := "* " + strings.Join(wanted, " ") + " *"
	spans := func(words []string) bool { return wild(glob, " "+strings.Join(words, " ")+" ") }
	return spans(strings.Fields(text)) || slices.ContainsFunc(commands(), func(words []string) bool {
		return hasWords(words, wanted) || spans(words)
	})
}

// hasWords reports whether the command has the pattern's program, then its other words in order, and its flags anywhere after.
func hasWords(words, wanted []string) bool {
	at := slices.IndexFunc(words, func(w string) bool { return wild(wanted[0], w) || wild(wanted[0], program(w)) })
	if at < 0 {
		return false
	}
	after := words[at+1:]
	rest := after
	for _, want := range wanted[1:] {
		if strings.HasPrefix(want, "-") {
			if !hasFlag(after, want) {
				return false
			}
		} else if want != "*" {
			i := slices.IndexFunc(rest, func(w string) bool { return wild(want, w) })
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

// hasFlag finds --force in --force=yes, and -rf in -fr or in -r -f.
func hasFlag(words []string, want string) bool {
	letters := ""
	for _, w := range words {
		if name, _, _ := strings.Cut(w, "="); wild(want, w) || wild(want, name) {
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

// namesPath reports whether any word of the commands, or its value after = or @, is such a path.
func namesPath(commands [][]string, is func(path string) bool) bool {
	return slices.ContainsFunc(commands, func(words []string) bool {
		return slices.ContainsFunc(words, func(w string) bool {
			i := strings.LastIndexAny(w, "=@:")
			return is(w) || (i >= 0 && is(w[i+1:]))
		})
	})
}

// maxPathBytes is longer than any system's paths. A longer word is something else.
const maxPathBytes = 4096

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
