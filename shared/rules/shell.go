// Package rules decides what may run without a person and what must always stop for one.
// The server and the hook share it, so both read a command the same way.
//
// The two kinds of rule err in opposite directions. An allow list matches
// narrowly: it takes only shell that it wholly understands, and anything else
// asks. A guardrail matches broadly, through quotes, wrappers and nested shells.
// It catches mistakes, and is no sandbox: a script can do what no word of its
// command line shows.
package rules

import (
	"errors"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/beckon/beckon/shared/beckon"
)

// maxMarks bounds the parser's stack, which takes some 4 KB for each level of brackets.
const maxMarks = 2000

var (
	errTooLong = errors.New("it is over 64 KB")
	errTooDeep = errors.New("it has over 2,000 brackets and operators")
)

func parse(command string) (*syntax.File, error) { return parseWith(newParser(), command) }

func newParser() *syntax.Parser { return syntax.NewParser(syntax.KeepComments(true)) }

func parseWith(parser *syntax.Parser, command string) (*syntax.File, error) {
	if len(command) > beckon.MaxFullBytes {
		return nil, errTooLong
	}
	marks := 0
	for _, mark := range [...]string{"(", "{", "[", "|", "&", "!"} {
		marks += strings.Count(command, mark)
	}
	if marks > maxMarks {
		return nil, errTooDeep
	}
	return parser.Parse(strings.NewReader(command), "")
}

// word is a shell word with its quotes taken off.
type word struct {
	text string
	// computed marks a word with a part that the shell works out, such as a variable, which text leaves out.
	computed bool
	// expands marks one whose unquoted characters the shell may turn into others, as it does a glob.
	expands bool
}

func read(w *syntax.Word) word {
	var out word
	var text strings.Builder
	var add func(parts []syntax.WordPart, quoted bool)
	add = func(parts []syntax.WordPart, quoted bool) {
		for _, part := range parts {
			switch part := part.(type) {
			case *syntax.Lit:
				// zsh, which agents use on a Mac, expands a leading = and gives ^ and # meanings in a glob.
				out.expands = out.expands || strings.Contains(part.Value, `\`) ||
					(!quoted && (strings.ContainsAny(part.Value, "*?[{~^#") || strings.HasPrefix(part.Value, "=")))
				text.WriteString(part.Value)
			case *syntax.SglQuoted:
				out.computed = out.computed || part.Dollar
				text.WriteString(part.Value)
			case *syntax.DblQuoted:
				out.computed = out.computed || part.Dollar
				add(part.Parts, true)
			default:
				out.computed = true
			}
		}
	}
	add(w.Parts, false)
	out.text = text.String()
	return out
}

// textOf is read's text. Most words have one part, and need nothing built.
func textOf(w *syntax.Word) string {
	parts := w.Parts
	if len(parts) == 1 {
		if quoted, ok := parts[0].(*syntax.DblQuoted); ok {
			parts = quoted.Parts
		}
	}
	if len(parts) == 1 {
		switch part := parts[0].(type) {
		case *syntax.Lit:
			return part.Value
		case *syntax.SglQuoted:
			return part.Value
		}
	}
	return read(w).text
}

// nestedShells is how deep in quoted strings commands are looked for, as in ssh host "bash -c '…'".
const nestedShells = 3

// simpleCommands returns, in lower case, the words of everything in the command that might run: each
// command with the targets of its redirections, and whatever a quoted string or a here-document holds.
func simpleCommands(command string) [][]string {
	return collect(newParser(), nil, strings.ToLower(command), nestedShells)
}

func collect(parser *syntax.Parser, all [][]string, command string, depth int) [][]string {
	// Most quoted strings are plain words, or a regular expression's choices, which need no parser.
	if !strings.ContainsAny(command, "\r\n;&()<>`$\\\"'=#") {
		for part := range strings.SplitSeq(command, "|") {
			all = append(all, strings.Fields(part))
		}
		return all
	}
	file, err := parseWith(parser, command)
	if err != nil || depth == 0 {
		// Where its commands begin is a guess, so it counts as one and also as one after each operator.
		var whole []string
		for part := range strings.FieldsFuncSeq(bare(command), func(r rune) bool { return strings.ContainsRune("\n"+operators, r) }) {
			words := strings.Fields(part)
			all, whole = append(all, words), append(whole, words...)
		}
		return append(all, whole)
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		stmt, ok := node.(*syntax.Stmt)
		if !ok {
			return true
		}
		found := wordsOf(stmt)
		words := make([]string, 0, len(found))
		for _, w := range found {
			text := textOf(w)
			if words = append(words, strings.ReplaceAll(text, `\`, "")); strings.ContainsAny(text, separators) {
				all = collect(parser, all, text, depth-1)
			}
		}
		if len(words) > 0 {
			all = append(all, words)
		}
		return true
	})
	return all
}

const (
	operators  = ";&|()<>`"
	separators = " \t\r\n" + operators
)

// bare takes out every quote and escape.
func bare(command string) string {
	if !strings.ContainsAny(command, `\"'`) {
		return command
	}
	var out strings.Builder
	out.Grow(len(command))
	for i := 0; i < len(command); i++ {
		switch c := command[i]; {
		case c == '\\' && strings.HasPrefix(command[i+1:], "\n"):
			i++
		case c != '\\' && c != '"' && c != '\'':
			out.WriteByte(c)
		}
	}
	return out.String()
}

func wordsOf(stmt *syntax.Stmt) (words []*syntax.Word) {
	assigned := func(assigns []*syntax.Assign) {
		for _, assign := range assigns {
			if assign.Value != nil {
				words = append(words, assign.Value)
			}
			if assign.Array != nil {
				for _, element := range assign.Array.Elems {
					if element.Value != nil {
						words = append(words, element.Value)
					}
				}
			}
		}
	}
	switch cmd := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		words = slices.Clip(cmd.Args)
		assigned(cmd.Assigns)
	case *syntax.DeclClause:
		assigned(cmd.Args)
	case *syntax.ForClause:
		if loop, ok := cmd.Loop.(*syntax.WordIter); ok {
			words = append(words, loop.Items...)
		}
	}
	for _, redirect := range stmt.Redirs {
		if words = append(words, redirect.Word); redirect.Hdoc != nil {
			words = append(words, redirect.Hdoc)
		}
	}
	return words
}

// program returns the name of the program that a word would run, without a version such as npx takes.
func program(word string) string {
	name, _, _ := strings.Cut(path.Base(word), "@")
	return strings.TrimSuffix(strings.TrimSuffix(name, ".exe"), ".cmd")
}
