package adapter

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/rules"
)

// UnattendedName is the variable that marks a run that waits for a person in Beckon, and is refused if none comes.
const UnattendedName = "BECKON_UNATTENDED"

// Unattended reports whether this is such a run.
func Unattended(getenv func(string) string) bool {
	value := strings.ToLower(strings.TrimSpace(getenv(UnattendedName)))
	return value == "1" || value == "true" || value == "yes"
}

// Use is what a call would do, judged on its whole input, for modes and guardrails.
type Use struct {
	protocol.Judgement
	// Inert marks a call that touches nothing, such as a todo, a question or a plan. It is never stopped.
	Inert bool
	// ReadOnly marks one that needs no plan, wherever it reads.
	ReadOnly bool
	// Unread marks one that is too large to judge.
	Unread  bool
	Command string
	// Paths are the files that it names, before and after their links are resolved: from the project's root
	// if they are inside it. FullPaths are the same from the system's root.
	Paths, FullPaths []string
}

// Inert is the Use of a call that touches nothing.
func Inert() Use {
	return Use{Judgement: protocol.Judgement{Class: protocol.ClassLook}, Inert: true, ReadOnly: true}
}

// Other is the Use of a call that isn't a command, a read or an edit. It may write to those paths.
func Other(place project.Place, paths ...string) Use {
	u := Editing(place, paths...)
	u.Class = protocol.ClassOther
	return u
}

// Running is the Use of a command. It is plain if it is for a POSIX shell, and nothing else in the input changes what it does.
func Running(place project.Place, command string, plain bool) Use {
	if len(command) > maxCommandBytes {
		return unread()
	}
	// A command reaches the files of its folder without naming it.
	u := Reading(place, ".")
	u.Shell = plain && u.Class == protocol.ClassLook
	u.Class, u.ReadOnly, u.Command = protocol.ClassOther, false, command
	if u.AlwaysAsk = place.NoMode; !u.AlwaysAsk {
		moved := movesAround(place)
		u.AlwaysAsk = moved.nameStanding(u.FullPaths) || rules.CommandChangesStanding(command) || moved.commandChanges(command)
	}
	return u
}

// Reading is the Use of a call that only reads those paths.
func Reading(place project.Place, paths ...string) Use {
	if len(paths) > MaxPaths {
		return unread()
	}
	u := Use{Judgement: protocol.Judgement{Class: protocol.ClassLook}, ReadOnly: true}
	for _, given := range paths {
		found := place.Locate(strings.TrimSpace(given))
		if found.Outside || found.Unsure || given != strings.TrimSpace(given) {
			u.Class = protocol.ClassOther
		}
		written := strings.TrimSpace(given)
		if !filepath.IsAbs(written) && !strings.HasPrefix(written, "~") {
			written = filepath.Join(place.Dir, written)
		}
		written = filepath.Clean(written)
		u.FullPaths = append(u.FullPaths, found.Real, written)
		if inside, err := filepath.Rel(place.Root, written); err == nil && filepath.IsLocal(inside) {
			written = inside
		}
		u.Paths = append(u.Paths, found.Shown, written)
	}
	return u
}

// Editing is the Use of a call that changes those files.
func Editing(place project.Place, paths ...string) Use {
	u := Reading(place, paths...)
	if u.Class == protocol.ClassLook && len(paths) > 0 {
		u.Class = protocol.ClassEdit
	} else {
		u.Class = protocol.ClassOther
	}
	u.ReadOnly, u.AlwaysAsk = false, u.Unread || place.NoMode || (len(paths) > 0 && movesAround(place).nameStanding(u.FullPaths))
	return u
}

// Foreign is the Use of a tool that only its name and the names of its fields tell about, such as a connected app's.
func Foreign(place project.Place, tool string, input Fields) Use {
	mentions := func(name string, words ...string) bool {
		name = strings.NewReplacer("_", "", "-", "").Replace(strings.ToLower(name))
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
	}
	var paths []string
	for name := range input {
		if mentions(name, "path", "file", "source", "destination") {
			paths = append(append(paths, Take[string](input, name)), Take[[]string](input, name)...)
		}
	}
	use := Other(place, slices.DeleteFunc(paths, func(path string) bool { return path == "" })...)
	if use.Command = Take[string](input, "command"); use.Command != "" {
		running := Running(place, use.Command, false)
		if running.Unread {
			return running
		}
		use.AlwaysAsk = use.AlwaysAsk || running.AlwaysAsk
	}
	use.AlwaysAsk = use.AlwaysAsk || mentions(tool, "schedul", "cron", "trigger", "sendmessage", "postmessage")
	return use
}

// SendsAddress reports whether a call that could reach the network holds the account's email address.
// Input is the call's text. The address is looked up only if the input could hold one.
func (u Use) SendsAddress(input string, address func() string) bool {
	if !strings.Contains(input, "@") && !strings.Contains(input, "%40") {
		return false
	}
	wanted := strings.ToLower(address())
	plain := strings.NewReplacer("%40", "@", "%2b", "+", "%2e", ".").Replace(strings.ToLower(input))
	if wanted == "" || !strings.Contains(plain, wanted) {
		return false
	}
	_, reaches := rules.Allowing([]string{"git config", "git commit", "git log", "git shortlog", "echo", "grep"}, u.Command)
	return reaches != nil
}

// PrefixOffer is the id of the offer that a PrefixOfferer adds.
const PrefixOffer = "prefix"

// PrefixOfferer is a Request whose agent can keep a rule, for the session, for all commands that start with some words.
type PrefixOfferer interface {
	Offering(prefix string) Request
}
