package command_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"
)

func TestDoctorNamesEachFaultOnTheComputer(t *testing.T) {
	w := newTeam(t)
	newComputer(t).run("doctor").fails("Run `beckon setup`")
	healthy := w.connectedComputer(t)
	healthy.run("doctor").succeeds("ok   socket", "Nothing to fix")
	config, settings := healthy.files()[configFile], healthy.files()[settingsFile]

	for _, fault := range []struct{ file, text, says string }{
		{configFile, config + "BECKON_REMOTE=yes", `"yes" is not`},
		{configFile, config + "BECKON_KEY=", "BECKON_KEY is not set"},
		{configFile, config + "BECKON_KEY=" + w.key("actions").String("secret"), "actions key"},
		{configFile, config + "BECKON_SERVER=" + deadServer(t), "can't be reached"},
		{"system.env", "BECKON_REMOTE=onw", "administrator"},
		{settingsFile, "{}", "has no hooks"},
		{settingsFile, settings + ",", "not valid JSON"},
		{settingsFile, "// Mine\n" + settings, "ignores all of it"},
		{settingsFile, strings.Replace(settings, "PermissionRequest", "Other", 1), "lacks the hooks for PermissionRequest"},
		{".claude/settings.local.json", `{"disableAllHooks": true}`, "disableAllHooks"},
		{"managed/managed-settings.json", `{"allowManagedHooksOnly": true}`, "--print-managed"},
	} {
		c := newComputer(t)
		c.write(configFile, config)
		c.write(settingsFile, settings)
		c.write(fault.file, fault.text)
		c.run("doctor").fails(fault.says)
	}
}

func TestDoctorNamesEachClosedGate(t *testing.T) {
	w := newTeam(t)
	c := w.connectedComputer(t)
	w.owner.Patch(w.path+"/computers/"+w.get("/computers").String("items.0.id"), map[string]any{"answers": false}).Want(200)
	c.run("doctor").fails("/settings/computers")
	w.owner.Patch(w.path, map[string]any{"agent_chats": false}).Want(200)
	c.run("doctor").fails("Agent chats is off")
	w.owner.Delete(w.path + "/keys/" + w.get("/keys").String("items.0.id")).Want(204)
	c.run("doctor").fails("revoked", "--sign-in")
}

func TestDoctorFindsABlockedSocket(t *testing.T) {
	w := newTeam(t)
	target, err := url.Parse(w.URL)
	must(t, err)
	blocked := strings.TrimPrefix(deadServer(t), "http://")
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) },
		ModifyResponse: func(r *http.Response) error {
			defer r.Body.Close()
			body, err := io.ReadAll(r.Body)
			r.Body = io.NopCloser(strings.NewReader(strings.ReplaceAll(string(body), "ws://"+target.Host, "ws://"+blocked)))
			r.Header.Del("Content-Length")
			return err
		},
	})
	defer proxy.Close()
	c := w.connectedComputer(t)
	c.write(configFile, c.files()[configFile]+"BECKON_SERVER="+proxy.URL)
	c.run("doctor").fails("FIX  socket", "1 to fix")
}

func TestDoctorQuotesWhatHooksMetLately(t *testing.T) {
	c := newTeam(t).connectedComputer(t)
	c.write(".beckon/hook.log", "2020-01-01T00:00:00Z report: long ago\n")
	c.run("doctor").succeeds("no trouble")
	c.start("{", binary, "hook", "claude-code").succeeds()
	if out := c.run("doctor").succeeds("hook.log", "JSON"); strings.Contains(out, "long ago") {
		t.Errorf("it quotes an old line:\n%s", out)
	}
	c.run("uninstall").succeeds()
	c.wantFiles(map[string]string{})
}

func TestDoctorAsksForCodexsTrustOnlyOnceCodexIsThere(t *testing.T) {
	c := newTeam(t).connectedComputer(t)
	c.run("setup", "--agents", "codex").succeeds()
	c.run("doctor").succeeds("Nothing to fix")
	c.write(".codex/config.toml", "")
	c.run("doctor").fails("trust")
}
