package hook_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/beckon/beckon/localstack/proxytest"
	"github.com/beckon/beckon/shared/beckon"
)

func (w *world) behindAProxy() *proxytest.Proxy {
	w.line = proxytest.Server
	w.configure("own", "full")
	return proxytest.Start(w.t, w.URL)
}

func TestEverythingGoesThroughACompanysProxy(t *testing.T) {
	if runtime.GOOS == "darwin" {
		t.Skip("on a Mac, Go trusts only the keychain, which a test mustn't change")
	}
	w := newWorld(t)
	proxy := w.behindAProxy()
	env := []string{"HTTPS_PROXY=" + proxy.URL, "SSL_CERT_FILE=" + proxy.CertFile}
	beckonRuns := func(env []string, args ...string) *hookRun {
		return (&session{world: w, env: append(env, "HOME="+w.home)}).launch(nil, append([]string{binary}, args...)...)
	}
	opensASocket := func(who string, start func()) {
		before := proxy.Sockets.Load()
		start()
		w.until("the socket of "+who, func() bool { return proxy.Sockets.Load() > before })
	}

	w.must(os.Remove(w.home + "/.beckon/config.env"))
	beckonRuns(env, "setup", proxytest.Server, "--key", w.key, "--remote", "own", "--detail", "full", "--agents", "claude-code").exits(0)
	opensASocket("doctor", func() {
		beckonRuns([]string{"https_proxy=" + proxy.URL, "SSL_CERT_DIR=" + filepath.Dir(proxy.CertFile)}, "doctor").prints("wss://socket.beckon.test")
	})

	s := w.session()
	s.env = append(s.env, env...)
	opensASocket("the courier", func() { s.send("session-start") })
	var hook *hookRun
	opensASocket("the hook", func() { hook = s.start(asks) })
	key := w.owner.Post(w.workspace+"/keys", object{"name": "Script", "kind": "actions"}).Want(201).String("secret")
	beckonRuns(append(env, "BECKON_ACTIONS_KEY="+key), "allow", w.card().ID).exits(0)
	hook.prints(allowed)

	s.post(w.agentIs(beckon.Working), "Mind the gap")
	s.start("post-tool-use.bash").prints("Mind the gap")

	opensASocket("a script", func() { hook = w.script(env, "port", "80", "--reason", "Serve") })
	w.answer(w.card(), allow)
	hook.exits(0)
}

func TestAnUnknownAuthorityGetsNoCall(t *testing.T) {
	w := newWorld(t)
	proxy := w.behindAProxy()
	env := []string{"HTTPS_PROXY=" + proxy.URL}

	doctor := w.script(env, "doctor")
	doctor.exits(1)
	contains(t, doctor.stdout.String(), "certificate", "SSL_CERT_FILE")
	w.script(env, "setup", proxytest.Server, "--key", w.key, "--agents", "claude-code").prints("doesn't trust")

	s := w.session()
	s.env = append(s.env, env...)
	s.send("session-start")
	s.send("permission-request.subagent-bash")
	if proxy.Tunnels.Load() < 3 || proxy.Calls.Load()+proxy.Sockets.Load() > 0 {
		t.Fatalf("%d tunnels carried %d calls", proxy.Tunnels.Load(), proxy.Calls.Load())
	}
}
