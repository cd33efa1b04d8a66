package main

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/beckon/beckon/localstack/emulator/emulatortest"
	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/httpapi"
)

const asProgram = "BECKON_LOCAL_TEST_AS_PROGRAM"

// The tests run this binary again as beckon-local, so that they can send it signals.
func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
		return
	}
	m.Run()
}

type process struct {
	t     *testing.T
	cmd   *exec.Cmd
	url   string
	typed io.Writer

	mu     sync.Mutex
	output bytes.Buffer
}

func (p *process) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(data)
}

func launch(t *testing.T, data string, args ...string) *process {
	p := &process{t: t}
	p.cmd = exec.Command(os.Args[0], append([]string{"--listen", "127.0.0.1:0", "--data", data}, args...)...)
	p.cmd.Env = append(os.Environ(), asProgram+"=1")
	p.cmd.Stdout, p.cmd.Stderr = p, p
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	p.typed, _ = p.cmd.StdinPipe()
	if err := p.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = p.cmd.Process.Signal(syscall.SIGTERM)
		_ = p.cmd.Wait()
		if t.Failed() {
			t.Logf("its output:\n%s", &p.output)
		}
	})
	return p
}

func start(t *testing.T, data string, args ...string) *process {
	p := launch(t, data, args...)
	p.url = p.await(`Beckon is at (http://127\.0\.0\.1:\d+)\n`)
	return p
}

// await reads past the next match in the output, and returns its last group.
func (p *process) await(pattern string) (found string) {
	p.t.Helper()
	stacktest.Eventually(p.t, "output that matches "+pattern, func() bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		match := regexp.MustCompile(pattern).FindSubmatchIndex(p.output.Bytes())
		if match != nil {
			found = string(p.output.Next(match[1])[match[len(match)-2]:match[len(match)-1]])
		}
		return match != nil
	})
	return found
}

func (p *process) link() string { return p.await(`(\S+/_local/sign-in/\w+)\n`) }

func (p *process) browser() *stacktest.Client { return stacktest.NewClient(p.t, p.url).AsBrowser() }

func (p *process) signIn() *stacktest.Client {
	c := p.browser()
	c.Get("/auth/login?login_hint=ada@example.com")
	return c
}

// groupAlive reports whether the process, or any child of it, still runs.
func (p *process) groupAlive() bool {
	groups, err := exec.Command("ps", "-A", "-o", "pgid=,state=").Output()
	if err != nil {
		p.t.Fatal(err)
	}
	return regexp.MustCompile(fmt.Sprintf(`(?m)^ *%d +[^Z ]`, p.cmd.Process.Pid)).Match(groups)
}

func TestDataAndSignInOutliveEveryWayOfStopping(t *testing.T) {
	t.Parallel()
	for name, stop := range map[string]func(pid int) error{
		"SIGTERM": func(pid int) error { return syscall.Kill(pid, syscall.SIGTERM) },
		"Ctrl-C":  func(pid int) error { return syscall.Kill(-pid, syscall.SIGINT) },
		"SIGKILL": func(pid int) error { return syscall.Kill(pid, syscall.SIGKILL) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			data := t.TempDir()
			first := start(t, data, "--test")
			ada := first.signIn()
			workspace := "/v1/workspaces/" + ada.Post("/v1/workspaces", map[string]any{"name": "Acme"}).Want(http.StatusCreated).String("id")
			ada.Post("/_local/clock", map[string]any{"advance_seconds": 7200}).Want(http.StatusOK)

			if err := stop(first.cmd.Process.Pid); err != nil {
				t.Fatal(err)
			}
			if err := first.cmd.Wait(); err != nil && name != "SIGKILL" {
				t.Errorf("it ended with %v", err)
			}
			stacktest.Eventually(t, "the emulator to end", func() bool { return !first.groupAlive() })

			second := start(t, data, "--test")
			// The cookie is named for the port, which another test may have taken meanwhile.
			before, _ := url.Parse(first.url)
			for _, cookie := range ada.HTTP.Jar.Cookies(before) {
				if cookie.Name == httpapi.CookieName(first.url) {
					ada.Header.Set("Cookie", httpapi.CookieName(second.url)+"="+cookie.Value)
				}
			}
			ada.Get(second.url + workspace).Want(http.StatusOK)
			second.signIn().Get(workspace).Want(http.StatusOK)
			var clock struct{ Now time.Time }
			second.browser().Post("/_local/clock", map[string]any{}).Into(&clock)
			if time.Until(clock.Now) < time.Hour {
				t.Errorf("the clock went back to %v", clock.Now)
			}
		})
	}
}

func TestWithoutTestOnlyAPrintedLinkSignsInAndOnlyOnce(t *testing.T) {
	t.Parallel()
	p := start(t, t.TempDir(), "--owner", "Ada@Example.com", "--aws-endpoint", emulatortest.URL(t))
	link := p.link()
	p.await(`beckon setup --server ` + p.url)

	agent := p.browser()
	if page := agent.Get("/auth/login?login_hint=ada@example.com"); !bytes.Contains(page.Body, []byte("Sign in from your terminal")) {
		t.Errorf("without a link: %s", page.Body)
	}
	agent.Get("/v1/me").Want(http.StatusUnauthorized)
	agent.Get("/_local/calls").Want(http.StatusNotFound)
	for _, control := range []string{"clock", "faults", "claims"} {
		agent.Post("/_local/"+control, map[string]any{}).Want(http.StatusNotFound)
	}

	ada := p.browser()
	ada.Get(link)
	workspace := "/v1/workspaces/" + ada.Post("/v1/workspaces", map[string]any{"name": "Acme"}).Want(http.StatusCreated).String("id")
	if page := agent.Get(link); !bytes.Contains(page.Body, []byte("no longer works")) {
		t.Errorf("with a spent link: %s", page.Body)
	}
	agent.Get("/v1/me").Want(http.StatusUnauthorized)

	ada.Post(workspace+"/members", map[string]any{"email": "bob@example.com", "role": "viewer"}).Want(http.StatusCreated)
	fmt.Fprint(p.typed, "not an address\n  Bob@example.com \r\n")
	p.await("is not an email address")
	bob := p.browser()
	bob.Get("/auth/login?next=/w/somewhere")
	if landed := bob.Get(p.link()).URL.Path; landed != "/w/somewhere" {
		t.Errorf("the link led to %s, want the page that asked for a sign-in", landed)
	}
	if email := bob.Get("/v1/me").String("email"); email != "bob@example.com" {
		t.Errorf("signed in as %q", email)
	}
	bob.Get(workspace).Want(http.StatusOK)
}

func TestStacksOnOneEmulatorKeepApartAndOnOneFolderAreRefused(t *testing.T) {
	t.Parallel()
	data, args := t.TempDir(), []string{"--test", "--aws-endpoint", emulatortest.URL(t)}
	one, other := start(t, data, args...), start(t, t.TempDir(), args...)
	one.signIn().Get(other.url + "/v1/me").Want(http.StatusUnauthorized)
	launch(t, data, args...).await("another beckon-local is using")
}

// tunnel sends every request to one port, as a tunnel's far end does.
type tunnel struct{ to string }

func (t tunnel) RoundTrip(r *http.Request) (*http.Response, error) {
	forwarded := r.Clone(r.Context())
	forwarded.Host, forwarded.URL.Scheme, forwarded.URL.Host = r.URL.Host, "http", t.to
	response, err := http.DefaultTransport.RoundTrip(forwarded)
	if err == nil {
		response.Request = r
	}
	return response, err
}

func TestAPhoneSignsInThroughATunnel(t *testing.T) {
	t.Parallel()
	const public = "https://beckon.example"
	p := start(t, t.TempDir(), "--public-url", "https://Beckon.example/", "--aws-endpoint", emulatortest.URL(t))
	link := p.link()
	p.await("[▀▄█]{4}")

	phone := stacktest.NewClient(t, public).AsBrowser()
	phone.HTTP.Transport = tunnel{strings.TrimPrefix(p.url, "http://")}
	phone.Get(link)
	workspace := phone.Post("/v1/workspaces", map[string]any{"name": "Acme"}).Want(http.StatusCreated).String("id")
	if socket := phone.Post("/v1/workspaces/"+workspace+"/socket", nil).String("url"); !strings.HasPrefix(socket, "wss://beckon.example/") {
		t.Errorf("the socket is at %q, which a phone can't reach", socket)
	}
}

func TestWrongOptionsAreNamed(t *testing.T) {
	for args, want := range map[string]string{
		"--listen 0.0.0.0:7420":                     "not a loopback address",
		"--listen :7420":                            "not a loopback address",
		"--test --public-url https://beckon.test":   "can't be combined with --test",
		"--public-url http://beckon.test":           "not an HTTPS address",
		"--public-url https://beckon.test/somepath": "without a path",
		"--aws-endpoint localhost:4566":             "--aws-endpoint",
		"--owner *":                                 "--owner",
		"start":                                     "unexpected argument",
	} {
		if _, err := parse(strings.Fields(args)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
}

func TestAPortInUseIsNamed(t *testing.T) {
	t.Parallel()
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	launch(t, t.TempDir(), "--listen", taken.Addr().String()).await("address already in use: choose another port")
}
