package localstack

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"
	"time"
)

// saved is what makes the next start the same stack.
type saved struct {
	// Name begins the names of its tables and secret, so that several stacks can share an emulator.
	Name string `json:"name"`
	// Ahead is how far the clock has been moved. It is kept so that time never runs backwards for the data.
	Ahead time.Duration `json:"ahead_ns"`

	mu   sync.Mutex
	path string
}

func load(path string) (*saved, error) {
	s := &saved{path: path}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		s.Name = "beckon-" + strings.ToLower(rand.Text()[:10])
		return s, s.write()
	} else if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, s); err != nil {
		return nil, fmt.Errorf("reading %s: %w", path, err)
	}
	return s, nil
}

func (s *saved) advance(d time.Duration) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Ahead += d
	return s.write()
}

func (s *saved) write() error {
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	if err := os.WriteFile(s.path+".new", data, 0o600); err != nil {
		return err
	}
	return os.Rename(s.path+".new", s.path)
}
