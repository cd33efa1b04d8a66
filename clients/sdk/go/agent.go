package sdk

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// Options describes an agent. All of it is optional.
type Options struct {
	// Connection's key is a report key, BECKON_KEY if left out.
	Connection
	// Project is the working folder's name if left out.
	Project string
	// ProjectKey tells projects of one name apart.
	ProjectKey string
	Branch     string
	// Kind is "api" if left out.
	Kind string
	// Session, if it is the same on each run, keeps the agent's name. Two runs at once need two.
	Session string
	// Remote is who may answer: own (the default) for the key's member alone, or team.
	Remote beckon.Remote
	// Detail is how much of a request is sent: full (the default) or summary.
	Detail beckon.Detail
	// Messages lets people message the agent before its first call of Agent.Messages.
	Messages bool
	// Heartbeat is how often it says that it is still there: every 10 minutes if left out.
	Heartbeat time.Duration
	// Computer puts the agent under that computer's switch.
	Computer *protocol.ComputerRef
}

// Agent is a program as people see it in Beckon. It appears with its first call, and is safe for concurrent use.
type Agent struct {
	client   *Client
	patience time.Duration
	every    time.Duration
	detail   beckon.Detail
	// life ends with Close, and takes every wait with it.
	life context.Context
	end  context.CancelCauseFunc
	beat sync.Once

	mu       sync.Mutex
	who      protocol.Identity
	standing protocol.Standing
	seq      int64
	outbox   []*batch
	// asking counts the open requests, and teamWaits the waits that teammates may end.
	asking, teamWaits int
	received          map[string]bool
}

// ErrClosed is what an agent's calls return once it has been closed, or a new run of its session has taken its place.
var ErrClosed = errors.New("the agent has been closed")

// NewAgent makes no call yet. Close the agent when the program is done with it.
func NewAgent(o Options) (*Agent, error) {
	client, err := o.connect("BECKON_KEY")
	if err != nil {
		return nil, err
	}
	folder, _ := os.Getwd() // Without one, the project is ".".
	project := cmp.Or(o.Project, filepath.Base(folder))
	a := &Agent{
		client: client, patience: o.patience(), every: cmp.Or(o.Heartbeat, beckon.Heartbeat),
		detail: cmp.Or(o.Detail, beckon.DetailFull), received: map[string]bool{},
		who: protocol.Identity{
			Kind: cmp.Or(o.Kind, "api"), Session: cmp.Or(o.Session, beckon.NewID()), Life: beckon.NewID(),
			Project: protocol.ProjectRef{Key: cmp.Or(o.ProjectKey, project), Name: project}, Branch: o.Branch,
			Computer: o.Computer, Remote: cmp.Or(o.Remote, beckon.RemoteOwn), Abilities: []beckon.Ability{beckon.CanAsk},
		},
	}
	if o.Messages {
		a.takeMessages()
	}
	a.life, a.end = context.WithCancelCause(context.Background())
	return a, nil
}

// Standing is what the server last said of the agent, its id and name among it.
func (a *Agent) Standing() protocol.Standing {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.standing
}

// SetState shows the agent as working, idle or in error.
func (a *Agent) SetState(ctx context.Context, state beckon.AgentState) error {
	return a.report(ctx, protocol.Event{Type: protocol.EventState, State: state})
}

// Say adds Markdown to the agent's chat.
func (a *Agent) Say(ctx context.Context, text string) error {
	return a.report(ctx, protocol.Event{Type: protocol.EventReply, Text: protocol.Prose(text, beckon.MaxReplyBytes)})
}

// SetTodos replaces the agent's todo list.
func (a *Agent) SetTodos(ctx context.Context, todos ...protocol.Todo) error {
	return a.report(ctx, protocol.Event{Type: protocol.EventTodos, Todos: todos})
}

// Close ends the agent, which withdraws its requests and erases its chat.
func (a *Agent) Close() error {
	needless := a.life.Err() != nil
	a.end(ErrClosed)
	// An agent that made no call was never seen.
	if a.beat.Do(func() { needless = true }); needless {
		return nil
	}
	return a.deliver(context.Background(), a.queue(protocol.Event{Type: protocol.EventEnd}), min(a.patience, briefly))
}

// within returns a context that ends when the agent is closed, too. Every call starts with it.
func (a *Agent) within(ctx context.Context) (context.Context, func()) {
	a.beat.Do(func() { go a.heartbeat() })
	ctx, cancel := context.WithCancelCause(ctx)
	if a.life.Err() != nil {
		cancel(ErrClosed)
	}
	stop := context.AfterFunc(a.life, func() { cancel(ErrClosed) })
	return ctx, func() { stop(); cancel(nil) }
}

// identity is for calls that are no wait of their own. They mustn't shut teammates out of one that is under way.
func (a *Agent) identity() protocol.Identity {
	a.mu.Lock()
	defer a.mu.Unlock()
	who := a.who
	if a.teamWaits > 0 {
		who.Remote = beckon.RemoteTeam
	}
	return who
}

// Waiting adjusts one wait.
type Waiting struct {
	// Timeout is how long a request stays open: an hour at most, and if left out. A wait for messages has no limit then.
	Timeout time.Duration
	// Remote replaces the agent's, for this wait.
	Remote beckon.Remote
}

// beginWait returns the wait's settings and identity, and what to call when it is over.
func (a *Agent) beginWait(given []Waiting) (w Waiting, who protocol.Identity, over func()) {
	for _, g := range given {
		w = Waiting{cmp.Or(g.Timeout, w.Timeout), cmp.Or(g.Remote, w.Remote)}
	}
	a.mu.Lock()
	who = a.who
	a.mu.Unlock()
	if who.Remote = cmp.Or(w.Remote, who.Remote); who.Remote != beckon.RemoteTeam {
		return w, who, func() {}
	}
	a.count(&a.teamWaits, 1)
	return w, who, func() { a.count(&a.teamWaits, -1) }
}

func (a *Agent) count(n *int, by int) int {
	a.mu.Lock()
	defer a.mu.Unlock()
	*n += by
	return *n
}

func (a *Agent) hear(standing protocol.Standing) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.standing = standing
}
