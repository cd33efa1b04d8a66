// Package atomicfile replaces a file in one step, so that no reader ever sees half of it.
// Unlike the usual libraries it writes through symbolic links, since people keep their settings in a dotfiles repository.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write gives the file that path leads to these contents and this mode. Missing folders are made, private.
func Write(path string, data []byte, mode fs.FileMode) error {
	target, err := Resolve(path)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(target), "."+filepath.Base(target)+".*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	keepOwner(temp, target)
	if err := errors.Join(err, temp.Chmod(mode), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), target)
}

// Resolve follows every link in a path, even to something that doesn't exist yet.
func Resolve(path string) (string, error) {
	const mostLinks = 40
	missing := ""
	for links := 0; links < mostLinks; {
		resolved, err := filepath.EvalSymlinks(path)
		dir, name := filepath.Dir(path), filepath.Base(path)
		if !errors.Is(err, fs.ErrNotExist) || dir == path {
			return filepath.Join(resolved, missing), err
		}
		target, err := os.Readlink(path)
		if err != nil {
			path, missing = dir, filepath.Join(name, missing)
			continue
		}
		if links++; !filepath.IsAbs(target) {
			// A link's ".." starts from where its folder really is.
			if dir, err = filepath.EvalSymlinks(dir); err != nil {
				return "", err
			}
			target = filepath.Join(dir, target)
		}
		path = filepath.Clean(target)
	}
	return "", fmt.Errorf("%s: too many links", path)
}
