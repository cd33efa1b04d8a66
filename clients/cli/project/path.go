package project

import (
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
)

// Place is where an agent works: its project's root, and its current folder.
type Place struct {
	Root, Dir string
	// NoMode says that no mode will go by a call's judgement. Finding out whether it changes
	// standing settings takes a dozen reads of folders, so it is then simply taken to.
	NoMode bool
}

// Path is where a path leads.
type Path struct {
	// Real is absolute, with ".." and links resolved.
	Real string
	// Shown is relative to the project's root, or Real if it is outside.
	Shown   string
	Outside bool
	// Unsure says that ".." follows a link, so where it leads depends on which a program resolves first.
	Unsure bool
}

// Locate resolves a path that an agent gave. The file need not exist.
func (p Place) Locate(given string) Path {
	s := styleOf(p.Root)
	if home, err := os.UserHomeDir(); err == nil && (given == "~" || strings.HasPrefix(given, "~/")) {
		given = home + given[1:]
	}
	full := s.join(p.Dir, given)
	found := Path{Real: s.resolve(full)}
	found.Unsure = found.Real != s.resolve(s.clean(full))

	inner, root := filepath.ToSlash(found.Real)+"/", strings.TrimSuffix(filepath.ToSlash(p.Root), "/")+"/"
	switch {
	case len(inner) < len(root) || s.fold(inner[:len(root)]) != s.fold(root):
		found.Shown, found.Outside = found.Real, true
	default:
		found.Shown = path.Clean(inner[len(root):])
	}
	return found
}

// style is a way of writing paths. An agent's may differ from this system's, as under WSL.
type style struct{ windows bool }

func styleOf(dir string) style {
	return style{windows: runtime.GOOS == "windows" || hasDrive(dir) || strings.HasPrefix(dir, `\\`)}
}

func hasDrive(p string) bool { return len(p) > 1 && p[1] == ':' && p[0] != '/' }

// join leaves ".." in place.
func (s style) join(dir, p string) string {
	if strings.HasPrefix(p, "/") || (s.windows && (hasDrive(p) || strings.HasPrefix(p, `\`))) {
		return p
	}
	return dir + "/" + p
}

func (s style) clean(p string) string {
	if !s.windows || runtime.GOOS == "windows" {
		return filepath.Clean(p)
	}
	p = strings.ReplaceAll(p, `\`, "/")
	if hasDrive(p) {
		return p[:2] + path.Clean("/"+p[2:])
	}
	return path.Clean(p)
}

func (s style) fold(p string) string {
	if s.windows {
		return strings.ToLower(p)
	}
	return p
}

func (s style) resolve(p string) string {
	if s.windows {
		// Windows takes ".." out before it looks at the disk.
		if p = s.clean(p); runtime.GOOS != "windows" {
			return p
		}
	}
	linksLeft := 40
	return follow(p, &linksLeft)
}

// follow resolves as much of a path as exists. It follows a link to a missing file too, since writing to that creates the file.
func follow(p string, linksLeft *int) string {
	const longestPath = 4096
	if resolved, err := filepath.EvalSymlinks(p); err == nil {
		return resolved
	}
	dir, name := filepath.Split(strings.TrimRight(p, string(filepath.Separator)))
	if dir == "" || name == "" || len(p) > longestPath {
		return filepath.Clean(p)
	}
	dir = follow(dir, linksLeft)
	p = filepath.Join(dir, name)
	if target, err := os.Readlink(p); err == nil && *linksLeft > 0 {
		*linksLeft--
		return follow(styleOf(dir).join(dir, target), linksLeft)
	}
	return p
}
