// Package project works out which code base a folder belongs to, and where a path leads.
// It reads Git's files itself, because starting git would take longer than all the rest of a hook.
package project

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// Project is one checkout of a code base.
type Project struct {
	// Ref's key is a hash, so no address, password or path leaves the computer.
	Ref    protocol.ProjectRef `json:"ref"`
	Root   string              `json:"root"`
	Branch string              `json:"branch,omitempty"`
}

// Find returns the project that holds dir. A repository is known by its remote; one that
// has none, and a folder that is no repository, by where it is on this computer.
func Find(dir, computer string) Project {
	dir = styleOf(dir).resolve(dir)
	found := Project{Root: dir}
	folder, address := filepath.ToSlash(dir), ""
	if repo, ok := enclosing(dir); ok {
		found.Root, found.Branch = repo.root, repo.branch()
		folder, address = repo.origin()
	}
	if address != "" {
		found.Ref = ref(path.Base(address), "remote", strings.ToLower(address))
	} else {
		found.Ref = ref(path.Base(folder), "folder", computer, styleOf(dir).fold(folder))
	}
	return found
}

func ref(name string, identity ...string) protocol.ProjectRef {
	name = protocol.Line(strings.TrimSuffix(name, ".git"), beckon.MaxLabelChars)
	return protocol.ProjectRef{Key: beckon.DeriveID(identity...), Name: cmp.Or(name, "project")}
}

// At returns the project as seen by a session that has moved to dir. It follows the
// session into another worktree, but a visit to some other folder doesn't change its project.
func (p Project) At(dir, computer string) Project {
	if there := Find(dir, computer); there.Ref.Key == p.Ref.Key {
		return there
	}
	return p
}

func enclosing(dir string) (repository, bool) {
	home, _ := os.UserHomeDir()
	home, _ = filepath.EvalSymlinks(home)
	for at := dir; filepath.IsAbs(at); at = filepath.Dir(at) {
		// A home that is a repository holds dotfiles, and isn't the project of every folder under it.
		if at == home && at != dir {
			break
		}
		if repo, ok := open(at); ok {
			return repo, true
		}
		if at == filepath.Dir(at) {
			break
		}
	}
	return repository{}, false
}
