package iam

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/beckon/beckon/infra/plan"
)

// Use is a need that a function had.
type Use struct {
	Function string `json:"function"`
	Need
}

func (u Use) String() string { return fmt.Sprintf("%s: %s on %s", u.Function, u.Action, u.On) }

// Granted lists every action that the plan allows.
func Granted() []Use {
	var uses []Use
	for _, function := range plan.Functions {
		for _, grant := range function.Grants {
			for _, action := range grant.Actions {
				uses = append(uses, Use{function.Name, Need{action, grant.On}})
			}
		}
	}
	return uses
}

// LogVariable names a folder in which guards note each distinct use, so that
// Audit can judge a whole test run, across processes.
const LogVariable = "BECKON_CALL_LOG"

// Guard decides calls as the functions' roles would. Its zero value is ready to use.
type Guard struct {
	noted sync.Map
}

// Allow returns an error if the plan doesn't let the function make the call.
func (g *Guard) Allow(function string, r *http.Request, body []byte, getenv func(string) string) error {
	needs, err := Needs(r, body, getenv)
	if err != nil {
		return err
	}
	granted := Granted()
	for _, need := range needs {
		use := Use{function, need}
		err = errors.Join(err, g.note(use))
		if !slices.Contains(granted, use) {
			err = errors.Join(err, fmt.Errorf("infra/plan/functions.go doesn't grant %s", use))
		}
	}
	return err
}

func (g *Guard) note(use Use) error {
	dir := os.Getenv(LogVariable)
	if _, seen := g.noted.LoadOrStore(use, true); seen || dir == "" {
		return nil
	}
	file, err := os.OpenFile(filepath.Join(dir, logName), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(file).Encode(use), file.Close())
}
