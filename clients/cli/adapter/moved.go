package adapter

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/beckon/beckon/shared/rules"
)

// unmoved puts a settings folder's usual name in a path or a command, wherever that names the folder
// as this computer keeps it: where a variable says, or behind a link into someone's dotfiles.
func unmoved(text string) string {
	home, _ := os.UserHomeDir()
	for _, folder := range [...]struct{ variable, usual string }{
		{"CLAUDE_CONFIG_DIR", "/.claude"}, {"CODEX_HOME", "/.codex"}, {"OPENCODE_CONFIG_DIR", "/.config/opencode"}, {"", "/.beckon"},
	} {
		var names []string
		dir := os.Getenv(folder.variable)
		if dir != "" {
			dir, _ = filepath.Abs(dir)
			names = []string{"$" + folder.variable, "${" + folder.variable + "}"}
		} else {
			dir = filepath.Join(home, folder.usual)
		}
		resolved, _ := filepath.EvalSymlinks(dir)
		for _, path := range [...]string{dir, resolved} {
			if path == "" || rules.ChangesStanding(path) {
				continue
			}
			names = append(names, path)
			if rest, inside := strings.CutPrefix(path, home+string(filepath.Separator)); inside {
				names = append(names, "~/"+rest, "$HOME/"+rest, "${HOME}/"+rest)
			}
		}
		for _, name := range names {
			text = strings.ReplaceAll(text, name, folder.usual)
		}
	}
	return text
}
