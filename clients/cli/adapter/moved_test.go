package adapter

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/beckon/beckon/clients/cli/project"
)

func TestSettingsThatAreKeptElsewhereAlwaysAsk(t *testing.T) {
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("HOME", home)
	t.Setenv("CLAUDE_CONFIG_DIR", home+"/.claude-work")
	t.Setenv("CODEX_HOME", "")
	if err := os.MkdirAll(home+"/dotfiles/ai", 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("dotfiles/ai", home+"/.codex"); err != nil {
		t.Fatal(err)
	}
	for link, target := range map[string]string{".bashrc": "dotfiles/shell", ".claude-work/settings.json": "../dotfiles/work.json", "dotfiles/CLAUDE.md": "notes.md", ".vimrc": "dotfiles/vimrc"} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(home+"/"+link), 0o700), os.Symlink(target, home+"/"+link)); err != nil {
			t.Fatal(err)
		}
	}
	place := project.Place{Root: home + "/dotfiles", Dir: home + "/dotfiles"}
	for path, want := range map[string]bool{
		"~/.claude-work/settings.json": true, "ai/config.toml": true, "aim/config.toml": false, "vimrc": false,
		"shell": true, "~/dotfiles/work.json": true, "notes.md": true, "shells": false, "old/notes.md": false,
	} {
		if Editing(place, path).AlwaysAsk != want {
			t.Errorf("for an edit of %s, always asking isn't %v", path, want)
		}
	}
	for command, want := range map[string]bool{
		"cp x ~/.claude-work/settings.json": true, `cp x "$CLAUDE_CONFIG_DIR/settings.json"`: true, "cp x $HOME/dotfiles/ai/": true,
		"cat ~/.claude-work/settings.json": false, "cp x ~/dotfiles": false,
		"echo x >>shell": true, "cp x ./work.json": true, "sed -i s/a/b/ ~/dotfiles/notes.md": true, "cat notes.md": false, "cp x old/notes.md my-shell": false,
	} {
		if Running(place, command, true).AlwaysAsk != want {
			t.Errorf("for %s, always asking isn't %v", command, want)
		}
	}
}
