package command_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/beckon/beckon/localstack/stacktest"
)

// binary looks for the system-wide files in its working folder, which is each test's own.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "beckon with spaces")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "beckon")
	const cli = "github.com/beckon/beckon/clients/cli"
	flags := fmt.Sprintf("-X %[1]s/config.linkedSystemFile=system.env -X %[1]s/adapter/claudecode.linkedManagedDir=managed -X %[1]s/command.linkedVersion=v1.2.3", cli)
	if out, err := exec.Command("go", "build", "-o", binary, "-ldflags", flags, cli+"/beckon").CombinedOutput(); err != nil {
		panic(string(out))
	}
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// team is a workspace with Agent chats on, as its owner sees it.
type team struct {
	*stacktest.Stack
	owner    *stacktest.Client
	id, path string
}

func newTeam(t *testing.T, options ...stacktest.Option) team {
	t.Parallel()
	s := stacktest.Start(t, options...)
	owner := s.SignIn("maya@example.com")
	id := owner.Post("/v1/workspaces", map[string]any{"name": "Acme"}).Want(201).String("id")
	w := team{s, owner, id, "/v1/workspaces/" + id}
	owner.Patch(w.path, map[string]any{"agent_chats": true}).Want(200)
	return w
}

func (w team) key(kind string) stacktest.Response {
	return w.owner.Post(w.path+"/keys", map[string]any{"name": "Laptop", "kind": kind}).Want(201)
}

func (w team) get(route string) stacktest.Response { return w.owner.Get(w.path + route).Want(200) }

const (
	configFile   = ".beckon/config.env"
	settingsFile = ".claude/settings.json"
)

// computer is a fresh home with no agent on its PATH.
type computer struct {
	t            *testing.T
	home, binary string
	env          []string
}

func newComputer(t *testing.T) *computer {
	home := filepath.Join(t.TempDir(), "Maya O'Neil")
	must(t, os.Mkdir(home, 0o755))
	return &computer{t, home, binary, []string{"HOME=" + home, "PATH=" + filepath.Join(home, "bin")}}
}

func (w team) connectedComputer(t *testing.T) *computer {
	c := newComputer(t)
	c.run("setup", "--server", w.URL, "--key", w.key("report").String("secret"), "--remote", "own", "--detail", "full", "--agents", "claude-code").succeeds()
	return c
}

func (c *computer) write(name, text string) {
	path := filepath.Join(c.home, name)
	must(c.t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(c.t, os.WriteFile(path, []byte(text), 0o600))
}

// files returns everything in the home, by name. A folder has no text.
func (c *computer) files() map[string]string {
	files, home := map[string]string{}, os.DirFS(c.home)
	must(c.t, fs.WalkDir(home, ".", func(name string, _ fs.DirEntry, err error) error {
		text, _ := fs.ReadFile(home, name)
		files[name] = string(text)
		return err
	}))
	delete(files, ".")
	return files
}

// process is a program that is running, or has run.
type process struct {
	t   *testing.T
	cmd *exec.Cmd

	mu     sync.Mutex
	output bytes.Buffer
}

func (p *process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(text)
}

func (p *process) text() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

func (c *computer) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(c.t.Context(), program, args...)
	cmd.Env, cmd.Dir = c.env, c.home
	return cmd
}

func (c *computer) start(typed, program string, args ...string) *process {
	p := &process{t: c.t, cmd: c.command(program, args...)}
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = strings.NewReader(typed), p, p
	must(c.t, p.cmd.Start())
	return p
}

func (c *computer) run(args ...string) *process { return c.start("", c.binary, args...) }

func (p *process) prints(pattern string) (match string) {
	p.t.Helper()
	stacktest.Eventually(p.t, "it prints "+pattern, func() bool {
		match = regexp.MustCompile(pattern).FindString(p.text())
		return match != ""
	})
	return match
}

func (p *process) exits(code int, says []string) string {
	p.t.Helper()
	_ = p.cmd.Wait()
	if got := p.cmd.ProcessState.ExitCode(); got != code {
		p.t.Fatalf("%q exited with %d, want %d:\n%s", p.cmd.Args, got, code, p.text())
	}
	wantIn(p.t, p.text(), says...)
	return p.text()
}

func (p *process) succeeds(says ...string) string { p.t.Helper(); return p.exits(0, says) }
func (p *process) fails(says ...string)           { p.t.Helper(); p.exits(1, says) }

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

// deadServer hangs up on everyone. It keeps its port, so that no other test's server can take it.
func deadServer(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			conn.Close()
		}
	}()
	return "http://" + listener.Addr().String()
}
