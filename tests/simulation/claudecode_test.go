package simulation

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"

	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/localstack/tap"
	"github.com/beckon/beckon/shared/beckon"
)

const hookKilled tap.Fault = "hook killed"

// claudeCode runs the built hook on Claude Code's recorded events, with someone at its terminal who races the app.
type claudeCode struct {
	*agent
	w             *world
	home, session string
	env           []string
}

func (w *world) startClaudeCode() *claudeCode {
	c := &claudeCode{w: w, agent: &agent{name: "Claude Code"}, session: beckon.NewID()}
	c.program = c
	var err error
	c.home, err = os.MkdirTemp("", "beckon-home")
	c.must(err)
	process := exec.Command("sleep", "3600")
	if err := process.Start(); err != nil {
		w.t.Fatal(err)
	}
	w.t.Cleanup(func() {
		_ = process.Process.Kill()
		_ = process.Wait()
		if log, _ := os.ReadFile(filepath.Join(c.home, ".beckon", "hook.log")); w.t.Failed() {
			w.t.Logf("hook.log:\n%s", log)
		}
		// The courier exits when its folder goes.
		stacktest.Eventually(w.t, "the home is removed", func() bool { return os.RemoveAll(c.home) == nil })
	})
	c.env = []string{"HOME=" + c.home, fmt.Sprint("CLAUDE_PID=", process.Process.Pid)}
	c.write("app/.git/HEAD", "ref: refs/heads/main\n")
	c.configure(beckon.RemoteTeam)
	c.send("user-prompt-submit", "")
	w.meet(c.agent)
	return c
}

func (c *claudeCode) must(err error) {
	if err != nil {
		c.w.t.Error(err)
	}
}

func (c *claudeCode) write(name, text string) {
	path := filepath.Join(c.home, name)
	c.must(os.MkdirAll(filepath.Dir(path), 0o700))
	c.must(os.WriteFile(path+".new", []byte(text), 0o600))
	c.must(os.Rename(path+".new", path))
}

func (c *claudeCode) configure(remote beckon.Remote) {
	c.write(".beckon/config.env", fmt.Sprintf("BECKON_SERVER=%s\nBECKON_KEY=%s\nBECKON_REMOTE=%s\nBECKON_DETAIL=full\n", c.w.server, c.w.key, remote))
}

// hookRun is one run of the hook. Its output may be read once it is done.
type hookRun struct {
	*exec.Cmd
	output bytes.Buffer
	done   context.Context
}

// start runs the hook on a recorded event, moved to this session and made to be about this command.
func (c *claudeCode) start(recording, command string) *hookRun {
	text, err := os.ReadFile("../../clients/cli/adapter/claudecode/testdata/" + recording + ".json")
	c.must(err)
	event := object{}
	c.must(json.Unmarshal(bytes.ReplaceAll(text, []byte("/home/dev/app"), []byte(filepath.Join(c.home, "app"))), &event))
	event["session_id"] = c.session
	about := event
	if calls, ok := event["tool_calls"].([]any); ok {
		about = calls[0].(object)
	}
	if command != "" {
		about["tool_input"] = object{"command": command}
	}
	text, _ = json.Marshal(event)

	done, finish := context.WithCancel(context.Background())
	h := &hookRun{Cmd: exec.CommandContext(c.w.t.Context(), binary, "hook", "claude-code"), done: done}
	h.Env, h.Stdin, h.Stdout, h.Stderr = c.env, bytes.NewReader(text), &h.output, &h.output
	c.must(h.Start())
	go func() {
		defer finish()
		_ = h.Wait()
	}()
	return h
}

var messageText = regexp.MustCompile(`(message|last)-\d+\.`)

// send runs a hook that waits for no answer, and takes the messages that it hands over.
func (c *claudeCode) send(recording, command string) {
	h := c.start(recording, command)
	<-h.done.Done()
	for _, text := range messageText.FindAllString(h.output.String(), -1) {
		c.w.received(c.agent, text)
	}
}

func (c *claudeCode) listen() { c.send("post-tool-use.bash", "true") }

// finish tells the hook whether the command ran.
func (c *claudeCode) finish(d deed) {
	c.send(map[bool]string{true: "post-tool-use.bash", false: "post-tool-batch.denied"}[d.ran], d.command)
}

func (c *claudeCode) step(ctx context.Context, random *rand.Rand) {
	d := deed{command: "echo " + c.w.unique("command"), ran: random.IntN(2) == 0}
	patience, terminalWasFirst, lastOfTurn := pick(random, 5, 20, 100, 100), random.IntN(4) == 0, random.IntN(5) == 0
	h := c.start("permission-request.bash", d.command)
	// The agent's next event mustn't overtake the start of this hook.
	for !c.asked(d.command) && c.w.pause(h.done, 1) { //nolint:revive // The condition does the waiting.
	}
	waiting, cancel := context.WithCancel(h.done)
	defer cancel()
	defer context.AfterFunc(ctx, cancel)()
	c.w.pause(waiting, patience)

	terminalAnswered := h.done.Err() == nil
	switch {
	case !terminalAnswered:
	case c.w.chaos.Strikes(hookKilled):
		d.killed = true
		_ = h.Process.Kill()
	case d.ran:
		c.finish(d)
	default:
		_ = h.Process.Signal(syscall.SIGTERM)
	}
	<-h.done.Done()
	for _, decision := range []beckon.Decision{beckon.Allow, beckon.Deny} {
		if strings.Contains(h.output.String(), `"behavior":"`+string(decision)+`"`) {
			d.told = decision
		}
	}
	if d.told != "" && !terminalAnswered && !terminalWasFirst {
		d.ran = d.told == beckon.Allow
	}
	c.w.did(d)
	if !terminalAnswered || d.killed || !d.ran {
		c.finish(d)
	}
	if lastOfTurn {
		c.send("stop", "")
		c.send("user-prompt-submit", "")
	}
}

func (c *claudeCode) asked(command string) bool {
	return c.w.wire.happened(func(call call) bool { return bytes.Contains(call.sent, []byte(command)) })
}
