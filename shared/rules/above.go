package rules

import (
	"slices"
	"strings"
)

// treePrograms remove, move, copy or change a folder with all that is in it. Those that only list
// or search are left out, or a guardrail on src/keys/ would stop every command that names src.
const treePrograms = " rm rmdir mv cp rsync scp tar zip chmod chown chgrp trash rimraf -delete clean restore" +
	" rd del xcopy robocopy remove-item move-item copy-item "

// stoppingAbove returns the first pattern that is under a folder which the command takes whole, as rm -r infra takes infra/prod.
// Text is the bare command in lower case, commands are its simpleCommands, and start is the folder that it runs in.
func stoppingAbove(patterns []string, command string, text *haystack, commands func() [][]string, start []string) string {
	if !slices.ContainsFunc(strings.Fields(treePrograms), text.has) {
		return ""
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
				taken, read = takenWhole(command, commands(), start), true
			}
			if slices.ContainsFunc(taken, func(path string) bool { return strings.Contains(path, literal) && isFolder(above, path) }) {
				return pattern
			}
		}
	}
	return ""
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

// takenWhole returns the paths that the command's treePrograms name.
func takenWhole(command string, commands [][]string, start []string) (paths []string) {
	if strings.Contains(command, `\`) {
		commands = slices.Concat(commands, simpleCommands(strings.ReplaceAll(command, `\`, "/")))
	}
	folders := start
	for _, words := range commands {
		switch {
		case len(words) > 1 && isOneOf(words[0], " cd pushd "):
			folders = namedPaths("", [][]string{words[1:2]}, folders)
			folders = endsOf(folders[:min(len(folders), maxFolders)])
		case slices.ContainsFunc(words, func(w string) bool { return isOneOf(program(w), treePrograms) }):
			paths = append(paths, namedPaths("", [][]string{words}, folders)...)
		}
	}
	return paths
}
