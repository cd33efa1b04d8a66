package script

import (
	"errors"
	"os"
	"slices"

	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/clients/cli/process"
	"github.com/beckon/beckon/clients/cli/run"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// worker is this process's name as a worker, if it is one. It is in the environment so that all that the worker runs has it too.
func worker() string { return protocol.Line(os.Getenv("BECKON_WORKER"), 40) }

// signed starts a worker's text with its name.
func signed(text string) string {
	if worker() == "" {
		return text
	}
	return worker() + ": " + text
}

// offerToSpawners is nil unless this is a worker.
func offerToSpawners(question protocol.Question) func(string, []host) (func() *protocol.Picks, func(), error) {
	if worker() == "" {
		return nil
	}
	return func(id string, hosts []host) (func() *protocol.Picks, func(), error) {
		q := run.WorkerQuestion{Request: id, Worker: worker(), Question: question, Asker: process.Find(os.Getpid())}
		for _, h := range hosts {
			q.Spawners = append(q.Spawners, h.folder.ID)
		}
		folder := hosts[0].folder
		answer := func() *protocol.Picks {
			if picks := folder.Question(id).Answer; picks != nil && fits(*picks, question) == nil {
				return picks
			}
			return nil
		}
		return answer, func() { folder.RemoveQuestion(id) }, folder.PutQuestion(q)
	}
}

// WorkerQuestion is an open question that this process may answer.
type WorkerQuestion struct {
	run.WorkerQuestion
	folder run.Folder
}

// WorkerQuestions returns those of the workers that this process's agent started. A worker gets none: not its own, nor its peers'.
func WorkerQuestions() ([]WorkerQuestion, error) {
	home := config.Load().Dir
	hosts := findHosts(home)
	if len(hosts) == 0 || worker() != "" {
		return nil, errors.New("only the agent that started a worker answers it here, and this is a worker or runs under no agent; people answer in the app")
	}
	var open []WorkerQuestion
	for _, folder := range run.All(home) {
		for _, q := range folder.Questions() {
			if slices.Contains(q.Spawners, hosts[0].folder.ID) {
				open = append(open, WorkerQuestion{q, folder})
			}
		}
	}
	return open, nil
}

// Answer hands the worker an answer.
func (q WorkerQuestion) Answer(picks protocol.Picks) error {
	if err := fits(picks, q.Question); err != nil {
		return InputError(err.Error())
	}
	return q.folder.AnswerQuestion(q.Request, picks)
}

func fits(picks protocol.Picks, question protocol.Question) error {
	answer := protocol.Answer{Decision: beckon.Reply, Answers: []protocol.Picks{picks}}
	_, err := answer.For(protocol.Call{Kind: beckon.Question, Questions: []protocol.Question{question}})
	return err
}
