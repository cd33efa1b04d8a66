package adapter

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/rules"
)

// moves are the other names that standing settings have on this computer, where a variable
// moves their folder, or a link leads from a folder or a file into someone's dotfiles.
type moves []move

// move is one spelling of a path, and the usual name that rules know it by.
type move struct{ name, usual string }

func movesAround(place project.Place) (m moves) {
	home, _ := os.UserHomeDir()
	add := func(path, usual string) {
		if rules.ChangesStanding(path) {
			return
		}
		m = append(m, move{path, usual})
		if rest, inside := strings.CutPrefix(path, home+string(filepath.Separator)); inside {
			m = append(m, move{"~/" + rest, usual}, move{"$HOME/" + rest, usual}, move{"${HOME}/" + rest, usual})
		}
		if near, err := filepath.Rel(place.Dir, path); err == nil && near != "." {
			m = append(m, move{near, usual}, move{"./" + near, usual})
		}
	}
	addLinksIn := func(dir, usual string) {
		entries, _ := os.ReadDir(dir) // Most of these folders are missing.
		for _, entry := range entries {
			if name := usual + "/" + entry.Name(); entry.Type()&fs.ModeSymlink != 0 && rules.ChangesStanding(name) {
				add(place.Locate(filepath.Join(dir, entry.Name())).Real, name)
			}
		}
	}
	for _, folder := range [...]struct{ variable, usual string }{
		{"CLAUDE_CONFIG_DIR", "/.claude"}, {"CODEX_HOME", "/.codex"}, {"OPENCODE_CONFIG_DIR", "/.config/opencode"}, {"", "/.beckon"}, {"", "/.cursor"}, {"", "/.openclaw"},
	} {
		dir := os.Getenv(folder.variable)
		if dir != "" {
			dir, _ = filepath.Abs(dir)
			m = append(m, move{"$" + folder.variable, folder.usual}, move{"${" + folder.variable + "}", folder.usual})
			add(dir, folder.usual)
		} else {
			dir = filepath.Join(home, folder.usual)
		}
		if resolved, err := filepath.EvalSymlinks(dir); err == nil {
			add(resolved, folder.usual)
			addLinksIn(resolved, folder.usual)
		}
	}
	addLinksIn(home, "")
	for _, inner := range [...]string{"", "/.claude", "/.codex", "/.git/hooks"} {
		addLinksIn(place.Root+inner, inner)
	}
	return m
}

func (m moves) nameStanding(paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		return rules.ChangesStanding(path) || slices.ContainsFunc(m, func(moved move) bool {
			return strings.HasPrefix(path+string(filepath.Separator), moved.name+string(filepath.Separator))
		})
	})
}

// commandChanges judges the command with the usual names put in, if it has any of the others.
func (m moves) commandChanges(command string) bool {
	var pairs []string
	for _, moved := range m {
		if !strings.Contains(command, moved.name) {
			continue
		}
		for _, before := range " \t\n\"'=<>:" {
			pairs = append(pairs, string(before)+moved.name, string(before)+moved.usual)
		}
	}
	return len(pairs) > 0 && rules.CommandChangesStanding(strings.NewReplacer(pairs...).Replace(" "+command))
}
