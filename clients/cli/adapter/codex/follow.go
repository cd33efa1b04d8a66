package codex

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os/exec"
	"time"

	"github.com/beckon/beckon/clients/cli/adapter"
)

// Follow joins the session in Codex's daemon. Outside the daemon, all that it can do is wake the session.
func (Adapter) Follow(ctx context.Context, session string, getenv func(string) string, emit func(adapter.Event)) error {
	s, err := join(ctx, session, getenv, linePatience)
	if errors.Is(err, errNotServed) {
		emit(adapter.Event{Type: adapter.Listening, Say: func(text string) adapter.Output {
			return adapter.Output{Send: func() error { return queue(ctx, session, text) }}
		}})
		<-ctx.Done()
		return nil
	}
	if err != nil {
		return err
	}
	f := follower{socket: s, session: session, emit: emit, threads: map[string]*thread{}}
	defer f.forget()
	main := f.add(session, "")
	emit(adapter.Event{Type: adapter.Listening, Say: main.say, Halt: main.halt})
	// The turn that started this process has been under way for a moment.
	if err := main.subscribe(); err != nil {
		return err
	}
	for _, id := range s.loaded {
		f.meet(id)
	}
	for heard := range s.heard {
		var about notice
		_ = json.Unmarshal(heard.Params, &about) // A field of another type, in a frame of another kind, leaves the rest as it should be.
		if about.Status.Type == active {
			f.meet(about.ThreadID)
		}
		if t := f.threads[about.ThreadID]; t != nil {
			// A subagent that can't be followed still asks in the terminal.
			if err := t.hear(heard, about); err != nil && t == main {
				return err
			}
		}
	}
	return nil
}

// follower sorts the daemon's threads, which are those of every session on the computer.
type follower struct {
	*socket
	session string
	emit    func(adapter.Event)
	// threads has the session's own and its subagents', and nil for each that is another's.
	threads map[string]*thread
}

func (f follower) add(id, subagent string) *thread {
	t := &thread{socket: f.socket, id: id, subagent: subagent, prompts: map[string]*prompt{}, patches: map[string]json.RawMessage{}}
	t.emit = func(e adapter.Event) {
		if subagent != "" {
			// A subagent's turns aren't the agent's.
			if e.Helper = id; e.Calls == nil {
				return
			}
		}
		f.emit(e)
	}
	f.threads[id] = t
	return t
}

// meet follows a thread that is new, if it is one of the session's subagents.
func (f follower) meet(id string) {
	var read struct {
		Thread struct {
			SessionID, ParentThreadID, AgentNickname string
			Status                                   status
		}
	}
	if _, known := f.threads[id]; known || f.call("thread/read", object{"threadId": id}, &read) != nil {
		return
	}
	if f.threads[id] = nil; read.Thread.SessionID == f.session && read.Thread.ParentThreadID != "" {
		if t := f.add(id, cmp.Or(read.Thread.AgentNickname, "subagent")); read.Thread.Status.Type == active {
			_ = t.subscribe() // It is tried again when its status next changes.
		}
	}
}

func (f follower) forget() {
	for _, t := range f.threads {
		if t != nil {
			t.forget()
		}
	}
}

// queue leaves a message where the terminal looks for one.
func queue(ctx context.Context, session, text string) error {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	command := exec.CommandContext(ctx, "codex", "queue", "--disable", "daemon_auto_start", "--thread="+session, "--message="+text)
	err := command.Start()
	// The turn that it starts runs hooks, so it isn't waited for.
	go func() {
		defer cancel()
		_ = command.Wait()
	}()
	return err
}
