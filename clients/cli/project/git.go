package project

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// repository is a worktree, its own Git folder, and the one that it shares with other worktrees.
type repository struct{ root, own, common string }

func open(root string) (repository, bool) {
	repo := repository{root: root, own: filepath.Join(root, ".git")}
	if link, ok := strings.CutPrefix(read(repo.own), "gitdir: "); ok {
		repo.own = from(root, link)
	}
	if read(filepath.Join(repo.own, "HEAD")) == "" {
		return repository{}, false
	}
	repo.common = from(repo.own, read(filepath.Join(repo.own, "commondir")))
	return repo, true
}

func read(file string) string {
	text, _ := os.ReadFile(file) // What is missing is empty.
	return strings.TrimSpace(string(text))
}

func from(dir, path string) string {
	return styleOf(dir).resolve(styleOf(dir).join(dir, path))
}

func (r repository) branch() string {
	name, ok := strings.CutPrefix(read(filepath.Join(r.own, "HEAD")), "ref: refs/heads/")
	// A repository that keeps its refs in a table has this placeholder.
	if !ok || name == ".invalid" {
		return ""
	}
	return protocol.Line(name, beckon.MaxQuestionChars)
}

// origin follows clones of local folders back to the first repository, and returns its folder and its remote, if it has one.
func (r repository) origin() (folder, address string) {
	const longestChain = 5
	common := r.common
	for range longestChain {
		folder = strings.TrimSuffix(filepath.ToSlash(common), "/.git")
		remote := remoteIn(read(filepath.Join(common, "config")))
		if address = addressOf(remote); address != "" || remote == "" {
			break
		}
		common = from(filepath.FromSlash(folder), strings.TrimPrefix(remote, "file://"))
		if source, ok := open(common); ok {
			common = source.common
		}
	}
	return folder, address
}

// remoteIn returns the URL of origin in a Git config, or else that of its first remote.
func remoteIn(config string) string {
	var section, first string
	for line := range strings.Lines(config) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			section = strings.ToLower(line)
		}
		name, value, _ := strings.Cut(line, "=")
		if !strings.HasPrefix(section, `[remote "`) || !strings.EqualFold(strings.TrimSpace(name), "url") {
			continue
		}
		value = strings.ReplaceAll(strings.Trim(value, " \t\""), `\\`, `\`)
		if strings.HasPrefix(section, `[remote "origin"]`) {
			return value
		}
		first = cmp.Or(first, value)
	}
	return first
}

// addressOf returns host/path, the same whichever protocol, user or port the remote names. It is empty for a folder.
func addressOf(remote string) string {
	if !strings.Contains(remote, "://") {
		host, path, ok := strings.Cut(remote, ":")
		if !ok || len(host) == 1 || strings.ContainsAny(host, `/\`) {
			return ""
		}
		remote = "ssh://" + host + "/" + path
	}
	scheme, rest, _ := strings.Cut(remote, "://")
	authority, path, _ := strings.Cut(rest, "/")
	if scheme == "file" {
		return ""
	}
	host := (&url.URL{Host: authority[strings.LastIndex(authority, "@")+1:]}).Hostname()
	path, _, _ = strings.Cut(path, "?")
	path = strings.TrimSuffix(strings.Trim(path, "/"), ".git")
	// Azure DevOps and Bitbucket Server spell a repository's path one way for SSH and another for HTTPS.
	path = strings.Replace(strings.TrimPrefix(strings.TrimPrefix(path, "v3/"), "scm/"), "/_git/", "/", 1)
	return strings.TrimPrefix(host, "ssh.") + "/" + cmp.Or(path, "project")
}
