// Package secret takes a secret from a person to a new file or a child's environment, and to nowhere else.
package secret

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"mvdan.cc/sh/v3/syntax"

	"github.com/beckon/beckon/clients/cli/script"
	"github.com/beckon/beckon/shared/protocol"
)

// ToFile puts the value in a file that only its owner can read, and returns who gave it.
// The file must be new: what exists may be a terminal, a pipe, or a log that a model reads.
func ToFile(ctx context.Context, name, reason, path string, w script.Waiting) (by string, err error) {
	if path, err = newFile(path); err != nil {
		return "", script.InputError(err.Error())
	}
	return script.Secret(ctx, protocol.Secret{Name: name, File: path}, reason, w, func(value []byte) error {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err != nil {
			return err
		}
		_, err = file.Write(value)
		if err = errors.Join(err, file.Close()); err != nil {
			return errors.Join(err, os.Remove(path))
		}
		return nil
	})
}

// newFile returns where a path really leads. It finds out that the file can't be made before a person goes to any trouble.
func newFile(path string) (string, error) {
	if _, err := os.Lstat(path); err == nil {
		return "", fmt.Errorf("%s exists, and a secret goes only to a new file", path)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	folder, name := filepath.Split(path)
	if name == "" {
		return "", fmt.Errorf("%q names no file", path)
	}
	if !filepath.IsAbs(folder) {
		here, err := os.Getwd()
		if err != nil {
			return "", err
		}
		// Not Join, which would take ".." before the links that it follows.
		folder = here + string(filepath.Separator) + folder
	}
	folder, err := filepath.EvalSymlinks(folder)
	if err != nil {
		return "", err
	}
	probe, err := os.CreateTemp(folder, ".beckon")
	if err != nil {
		return "", err
	}
	return filepath.Join(folder, name), errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// ToChild starts a command with the value in its environment, and returns how to wait for it.
// Its output goes to out and errOut with the value masked.
func ToChild(ctx context.Context, name, reason string, command []string, out, errOut io.Writer, w script.Waiting) (wait func() error, err error) {
	child := exec.Command(command[0], command[1:]...) //nolint:gosec,noctx // It is the caller's command, and ends by signal.
	if _, err := exec.LookPath(command[0]); err != nil {
		return nil, script.InputError(err.Error())
	}
	words := make([]string, len(command))
	for i, word := range command {
		if words[i], err = syntax.Quote(word, syntax.LangBash); err != nil {
			return nil, script.InputError(err.Error())
		}
	}
	var stdout, stderr *Mask
	_, err = script.Secret(ctx, protocol.Secret{Name: name, Command: strings.Join(words, " ")}, reason, w, func(value []byte) error {
		if bytes.IndexByte(value, 0) >= 0 {
			return errors.New("the value has a NUL, which no environment can hold")
		}
		stdout, stderr = NewMask(out, name, value), NewMask(errOut, name, value)
		child.Env = append(os.Environ(), name+"="+string(value))
		child.Stdin, child.Stdout, child.Stderr = os.Stdin, stdout, stderr
		return child.Start()
	})
	if err != nil {
		return nil, err
	}
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		for s := range signals {
			// The terminal gives the child its own Ctrl+C, and many programs take a second for "at once".
			if s != os.Interrupt {
				_ = child.Process.Signal(s) // It may have ended.
			}
		}
	}()
	return func() error {
		defer close(signals)
		defer signal.Stop(signals)
		return errors.Join(child.Wait(), stdout.Close(), stderr.Close())
	}, nil
}
