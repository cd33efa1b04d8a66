package rules

import (
	"slices"
	"strings"
)

// treePrograms remove, move, copy or change a folder with all that is in it. Those that only list
// are left out, or a guardrail on src/keys/ would stop every command that names src.
const treePrograms = " rm rmdir mv cp rsync scp tar zip chmod chown chgrp trash rimraf -delete clean restore" +
	" rd del xcopy robocopy remove-item move-item copy-item "

func isTreeProgram(w string) bool { return isOneOf(program(w), treePrograms) }

// walked returns the words that one of the treePrograms goes all the way down from. Everyday commands
// name the folder that they run in, as cp a . and chmod +x * do, so this reads them closely.
func walked(words []string) []string {
	at := slices.IndexFunc(words, isTreeProgram)
	if at < 0 {
		return nil
	}
	name, after := program(words[at]), words[at+1:]
	switch {
	case program(words[0]) == "find":
		return words[1:min(2, len(words))]
	case isOneOf(name, " clean restore ") && !slices.Contains(words[:at], "git"):
		return nil
	case isOneOf(name, " rm cp scp zip chmod chown chgrp ") && !slices.ContainsFunc(after, isRecursiveFlag) && !hasFlag(after, "-a"):
		return nil
	case isOneOf(name, " mv cp rsync scp move-item copy-item ") && len(after) > 0:
		return after[:len(after)-1]
	}
	return after
}

// searched returns the folders that a recursive search reads, which is . if it names none. Piped says that the line pipes something to rg.
func searched(words []string, piped bool) []string {
	at := slices.IndexFunc(words, func(w string) bool { return isOneOf(program(w), " grep egrep fgrep rg ") })
	if at < 0 {
		return nil
	}
	ripgrep := program(words[at]) == "rg"
	if !ripgrep && !slices.Contains(words[:at], "git") && !slices.ContainsFunc(words[at:], isRecursiveFlag) {
		return nil
	}
	var operands []string
	for i, w := range words[at+1:] {
		flag := words[at+i]
		count := strings.HasPrefix(flag, "-") && w != "" && strings.Trim(w, "0123456789") == ""
		if !strings.HasPrefix(w, "-") && !count && !isOneOf(flag, " -g -t --glob --type --include --exclude --exclude-dir ") {
			operands = append(operands, w)
		}
	}
	// The first is what it looks for. After a pipe, rg reads that in place of its folder.
	switch {
	case len(operands) > 1:
		return operands[1:]
	case len(operands) == 0, ripgrep && (at > 0 || piped):
		return nil
	}
	return []string{"."}
}

func isRecursiveFlag(w string) bool {
	if strings.HasPrefix(w, "--") {
		return strings.HasSuffix(w, "recursive") || w == "--archive"
	}
	return strings.HasPrefix(w, "-") && strings.Contains(w, "r")
}

// isDots reports whether a path is a folder, one above it, or all that is in one, with no name in it.
func isDots(w string) bool {
	return w != "" && w[0] != '/' && strings.Trim(w, "./*") == "" && !strings.Contains(w, "...")
}

// maySearch and mayTakeDots go by the text alone, so that other commands needn't be parsed.
func maySearch(text *haystack) bool {
	return text.hasWord("rg", true) || (text.has("grep") && (text.has("git grep") || anyWord(text.text, isRecursiveFlag)))
}

func mayTakeDots(text *haystack) bool {
	return anyWord(treePrograms, func(name string) bool { return text.has(name) && text.hasWord(name, true) }) && anyWord(text.text, isDots)
}

func anyWord(text string, is func(string) bool) bool {
	for w := range strings.FieldsFuncSeq(text, endsWord) {
		if is(w) {
			return true
		}
	}
	return false
}
