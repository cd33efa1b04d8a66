package adapter

import (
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
	place := project.Place{Root: home + "/dotfiles", Dir: home + "/dotfiles"}
	for path, want := range map[string]bool{"~/.claude-work/settings.json": true, "ai/config.toml": true, "aim/config.toml": false, "vimrc": false} {
		if Editing(place, path).AlwaysAsk != want {
			t.Errorf("for an edit of %s, always asking isn't %v", path, want)
		}
	}
	for command, want := range map[string]bool{
		"cp x ~/.claude-work/settings.json": true, `cp x "$CLAUDE_CONFIG_DIR/settings.json"`: true, "cp x $HOME/dotfiles/ai/": true,
		"cat ~/.claude-work/settings.json": false, "cp x ~/dotfiles": false,
	} {
		if Running(place, command, true).AlwaysAsk != want {
			t.Errorf("for %s, always asking isn't %v", command, want)
		}
	}
}
