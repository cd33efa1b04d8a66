package rules

import (
	"path"
	"slices"
	"strings"
)

// stoppingAbove returns the first pattern that is under a folder which the command takes whole, as rm -r infra takes infra/prod.
// Text is the bare command in lower case, commands are its simpleCommands, and start is the folder that it runs in.
func stoppingAbove(patterns []string, command string, text *haystack, commands func() [][]string, start []string) string {
	if len(patterns) == 0 {
		return ""
	}
	searches := maySearch(text)
	if !searches && !anyWord(treePrograms, text.has) {
		return ""
	}
	piped := text.has("| rg") || text.has("|rg")
	if i := slices.IndexFunc(patterns, isUnderRoot); i >= 0 && (searches || mayTakeDots(text)) && takesRoot(commands(), piped, start) {
		return patterns[i]
	}
	var taken []string
	folders, read := strings.ToLower(strings.Join(start, " ")), false
	for _, pattern := range patterns {
		for _, above := range foldersAbove(strings.ToLower(pattern)) {
			literal := longestLiteral(above, "/")
			if literal == "" || (!text.has(literal) && !strings.Contains(folders, literal)) {
				continue
			}
			if !read {
				taken, read = takenWhole(command, commands(), piped, start), true
			}
			if slices.ContainsFunc(taken, func(path string) bool { return strings.Contains(path, literal) && isFolder(above, path) }) {
				return pattern
			}
		}
	}
	return ""
}

// isUnderRoot reports whether a pattern names a place in the project. A name alone, such as .env, says nothing of where it is.
func isUnderRoot(pattern string) bool {
	return strings.Contains(pattern, "/") && !strings.Contains(pattern, ":") && pattern[0] != '/' && pattern[0] != '~' && !strings.HasPrefix(pattern, "**")
}

// takesRoot reports whether a command takes the project's root, or a folder above it, by a word such as . or *.
func takesRoot(commands [][]string, piped bool, start []string) bool {
	first := "."
	if len(start) > 0 {
		first = strings.ReplaceAll(start[0], `\`, "/")
	}
	folder := first
	isRoot := func(w string) bool { return isDots(w) && isDots(path.Join(folder, w)) }
	for _, words := range commands {
		switch {
		case len(words) == 0:
		case words[0] == "popd", slices.Equal(words, []string{"cd", "-"}):
			folder = first
		case len(words) > 1 && isOneOf(words[0], " cd pushd "):
			if path.IsAbs(words[1]) {
				folder = "/"
			}
			folder = endsOf([]string{path.Join(folder, words[1])})[0]
		case slices.ContainsFunc(walked(words), isRoot), slices.ContainsFunc(searched(words, piped), isRoot):
			return true
		}
	}
	return false
}

// foldersAbove returns a pattern's leading folders: infra and infra/prod for infra/prod/keys.
func foldersAbove(pattern string) (above []string) {
	pattern = strings.TrimSuffix(strings.TrimSuffix(pattern, "/"), "/**")
	braces := 0
	for i, c := range []byte(pattern) {
		switch {
		case c == '{':
			braces++
		case c == '}':
			braces--
		case c == '/' && braces == 0:
			above = append(above, pattern[:i])
		}
	}
	return above
}

// isFolder reports whether the path is one that the pattern names, and not something inside one. No file's name has a NUL.
func isFolder(pattern, path string) bool { return guardsPath(pattern+"/\x00", path+"/\x00") }

// takenWhole returns the paths that the command's treePrograms name, and those that it searches.
func takenWhole(command string, commands [][]string, piped bool, start []string) (paths []string) {
	if strings.Contains(command, `\`) {
		commands = slices.Concat(commands, simpleCommands(strings.ReplaceAll(command, `\`, "/")))
	}
	folders := start
	for _, words := range commands {
		switch {
		case len(words) > 1 && isOneOf(words[0], " cd pushd "):
			folders = namedPaths("", [][]string{words[1:2]}, folders)
			folders = endsOf(folders[:min(len(folders), maxFolders)])
		case slices.ContainsFunc(words, isTreeProgram):
			paths = append(paths, namedPaths("", [][]string{words}, folders)...)
		default:
			paths = append(paths, namedPaths("", [][]string{searched(words, piped)}, folders)...)
		}
	}
	return paths
}
