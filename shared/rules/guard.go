package rules

import (
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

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
	if command == "" {
		return ""
	}
	// Most commands share no text with most patterns, and then need no parsing.
	text := newHaystack(bare(strings.ToLower(command)))
	commands := sync.OnceValue(func() [][]string { return simpleCommands(command) })
	// A backslash that ends a line joins two words in the text, but not in a comment or after another backslash.
	edges := strings.Count(command, "\\\n") == strings.Count(command, " \\\n")
	whole := sync.OnceValue(func() string { return spaced(text.text) })
	for _, pattern := range g.Commands {
		if plain := bare(strings.ToLower(pattern)); mayMatch(plain, text, edges) && guardsCommand(spaced(plain), whole(), commands) {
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

// mayMatch reports whether the text has something of each of the pattern's words. Edges says that
// the text's words begin and end where the shell's do.
func mayMatch(pattern string, text *haystack, edges bool) bool {
	first := true
	for w := range strings.FieldsFuncSeq(pattern, endsWord) {
		switch literal := longestLiteral(w, "/="); {
		case isShortFlags(w):
		case !text.has(literal):
			return false
		case edges && literal == w && w[0] != '.' && !text.hasWord(w, first):
			return false
		}
		first = false
	}
	return pattern != ""
}

// longestLiteral returns the longest run of a pattern that anything it matches must contain.
func longestLiteral(pattern, alsoSplitAt string) (longest string) {
	start := 0
	for i := 0; i <= len(pattern); i++ {
		c := byte('[')
		if i < len(pattern) {
			c = pattern[i]
		}
		last := c == '[' || c == '{' || c == '\\'
		if !last && c != '*' && c != '?' && c != '~' && (isLetter(c) || strings.IndexByte(alsoSplitAt, c) < 0) {
			continue
		}
		if i-start > len(longest) {
			longest = pattern[start:i]
		}
		if start = i + 1; last {
			break
		}
	}
	return longest
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' }

func isOperator(r rune) bool { return (r < 'a' || r > 'z') && strings.ContainsRune(operators, r) }

func endsWord(r rune) bool { return unicode.IsSpace(r) || isOperator(r) }

// spaced puts one space round each word and each of the shell's operators, so that a|b reads as a | b does.
func spaced(text string) string {
	var out strings.Builder
	out.Grow(len(text) + len(text)/4 + 2)
	out.WriteByte(' ')
	inWord := false
	for _, r := range text {
		if 'a' <= r && r <= 'z' {
			out.WriteByte(byte(r))
			inWord = true
			continue
		}
		space, operator := unicode.IsSpace(r), isOperator(r)
		if inWord && (space || operator) {
			out.WriteByte(' ')
		}
		if inWord = !space && !operator; !space {
			out.WriteRune(r)
		}
		if operator {
			out.WriteByte(' ')
		}
	}
	if inWord {
		out.WriteByte(' ')
	}
	return out.String()
}

// guardsCommand tries the pattern two ways: word by word, and as a glob that may span words and operators.
// The words must be within one command, unless the pattern itself has an operator. Pattern and whole are spaced.
func guardsCommand(pattern, whole string, commands func() [][]string) bool {
	wanted, glob := strings.Fields(pattern), "*"+pattern+"*"
	if len(wanted) == 0 {
		return false
	}
	if (strings.Contains(whole, longestLiteral(pattern, "")) && wild(glob, whole)) || (strings.ContainsAny(glob, operators) && hasWords(strings.Fields(whole), wanted)) {
		return true
	}
	literal := longestLiteral(wanted[0], "/=.")
	return slices.ContainsFunc(commands(), func(words []string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return strings.Contains(w, literal) }) &&
			(hasWords(words, wanted) || wild(glob, " "+strings.Join(words, " ")+" "))
	})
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
