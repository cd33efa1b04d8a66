package rules

import (
	"path"
	"slices"
	"strings"
)

const (
	// maxPathBytes is longer than any system's paths. A longer word is something else.
	maxPathBytes = 4096
	// maxFolders and maxAlternatives bound how many paths are made of one word.
	maxFolders      = 8
	maxAlternatives = 16
)

// namedPaths returns, in lower case, every path that a word of a command may stand for: as it is
// written, and from the folders that the command starts in or goes to. Commands are its simpleCommands.
func namedPaths(command string, commands [][]string, start []string) (paths []string) {
	if strings.Contains(command, `\`) {
		// On Windows these part folders, and escape nothing.
		commands = slices.Concat(commands, simpleCommands(strings.ReplaceAll(command, `\`, "/")))
	}
	var folders []string
	for _, folder := range start {
		folders = append(folders, strings.ToLower(folder))
	}
	seen := map[string]bool{}
	add := func(name string) {
		if !seen[name] {
			seen[name], paths = true, append(paths, name)
		}
	}
	for _, words := range commands {
		for _, w := range words {
			for _, name := range spellings(w) {
				add(path.Clean(name))
				for _, folder := range folders {
					add(path.Join(folder, name))
				}
			}
		}
		if len(words) > 1 && isOneOf(words[0], " cd pushd ") && len(words[1]) <= maxPathBytes {
			last := ""
			if len(folders) > 0 {
				last = folders[len(folders)-1]
			}
			folders = append(folders, words[1])
			if within := path.Join(last, words[1]); within != words[1] && len(within) <= maxPathBytes {
				folders = append(folders, within)
			}
			folders = endsOf(folders[max(0, len(folders)-maxFolders):])
		}
	}
	return paths
}

// endsOf cuts each folder to its end, or every later word would cost as much as the longest path.
// No rule is longer than what is kept, and the cd that named the folder was matched whole.
func endsOf(folders []string) []string {
	const kept = 256
	for i, folder := range folders {
		folders[i] = folder[max(0, len(folder)-kept):]
	}
	return folders
}

// spellings returns a word, the parts of one such as --file=a, @a or a:b, each choice of its
// first braces, and what a glob matches when its stars stand for nothing.
func spellings(w string) []string {
	if w == "" || len(w) > maxPathBytes {
		return nil
	}
	names := []string{w}
	if !strings.ContainsAny(w, "=@:,[]{*") {
		return names
	}
	before, rest, _ := strings.Cut(w, "{")
	if choices, after, closed := strings.Cut(rest, "}"); closed {
		for _, choice := range strings.SplitN(choices, ",", maxAlternatives) {
			names = append(names, before+choice+after)
		}
	}
	for part := range strings.FieldsFuncSeq(w, func(r rune) bool { return strings.ContainsRune("=@:,[{", r) }) {
		names = append(names, strings.TrimRight(part, "]}"))
	}
	return append(names, strings.ReplaceAll(w, "*", ""))
}
