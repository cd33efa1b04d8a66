package config

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/beckon/beckon/clients/cli/atomicfile"
)

const computerFile = "computer"

// computerID returns the id that the server knows this computer by.
// It is a hash of the computer's name, because people give their host's name, which is never sent.
func computerID(dir, name string) (id string, err error) {
	if name == "" {
		if name, err = keptName(filepath.Join(dir, computerFile)); err != nil {
			return "", err
		}
	}
	sum := sha256.Sum256([]byte(name))
	return hex.EncodeToString(sum[:16]), nil
}

// keptName returns the random name in a file. Of many hooks that find none at once, one makes it.
func keptName(path string) (string, error) {
	read := func() string {
		text, _ := os.ReadFile(path) // Writing it reports the cause.
		return trim(string(text))
	}
	if name := read(); name != "" {
		return name, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	if name := read(); name != "" {
		return name, nil
	}
	name := rand.Text()
	return name, atomicfile.Write(path, []byte(name+"\n"), 0o600)
}
