package run

import (
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/beckon/beckon/clients/cli/process"
	"github.com/beckon/beckon/shared/protocol"
)

const workerPrefix = "worker-"

// WorkerQuestion is a worker's open question, kept where the agents that it runs under can answer it.
// That answer never goes through the server, which takes none from a report key.
type WorkerQuestion struct {
	Request  string            `json:"request"`
	Worker   string            `json:"worker"`
	Question protocol.Question `json:"question"`
	Asker    process.ID        `json:"asker"`
	// Spawners are the folders of those agents.
	Spawners []string        `json:"spawners"`
	Answer   *protocol.Picks `json:"answer,omitempty"`
}

// PutQuestion offers a worker's question.
func (f Folder) PutQuestion(q WorkerQuestion) error {
	return f.locked(func() error { return f.writeQuestion(q) })
}

// Questions returns those that are still waited for and have no answer here.
func (f Folder) Questions() []WorkerQuestion {
	entries, _ := os.ReadDir(f.path("")) // A folder that is gone has none.
	var open []WorkerQuestion
	for _, entry := range entries {
		if request, ok := strings.CutPrefix(entry.Name(), workerPrefix); ok {
			open = append(open, f.Question(request))
		}
	}
	return slices.DeleteFunc(open, func(q WorkerQuestion) bool { return !q.open() })
}

// Question returns an empty one if it is gone.
func (f Folder) Question(request string) (q WorkerQuestion) {
	if text, err := os.ReadFile(f.path(workerPrefix + request)); err != nil || json.Unmarshal(text, &q) != nil {
		return WorkerQuestion{}
	}
	return q
}

// AnswerQuestion leaves an answer for the worker, unless it has one or no longer waits.
func (f Folder) AnswerQuestion(request string, answer protocol.Picks) error {
	return f.locked(func() error {
		q := f.Question(request)
		if !q.open() {
			return errors.New("the worker no longer waits for an answer")
		}
		q.Answer = &answer
		return f.writeQuestion(q)
	})
}

// RemoveQuestion takes the offer back.
func (f Folder) RemoveQuestion(request string) {
	_ = f.locked(func() error { return os.Remove(f.path(workerPrefix + request)) }) // At worst it goes with the folder.
}

func (q WorkerQuestion) open() bool { return q.Request != "" && q.Answer == nil && q.Asker.Running() }

func (f Folder) writeQuestion(q WorkerQuestion) error {
	text, err := json.Marshal(q)
	if err != nil {
		return err
	}
	return f.write(workerPrefix+q.Request, text)
}
