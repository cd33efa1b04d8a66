package tests

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/ratelimit"
)

func (p *person) keyNamed(name string) (id string) {
	p.t.Helper()
	for _, key := range p.Get(p.path + "/keys").Items() {
		if key["name"] == name && key["member_id"] == p.id {
			return key["id"].(string)
		}
	}
	p.t.Fatalf("%s has no key named %q", p.email, name)
	return ""
}

func TestAKeyIsShownOnceListsItsLastUseAndDiesWhenRevoked(t *testing.T) {
	stack, maya := startTeam(t)
	dev := maya.invite("dev@example.com", "developer")
	maya.newKey("report")
	dev.key = dev.newKey("report")
	expect(t, dev.Get(dev.path+"/keys"), "items.0.member_id", dev.id, "items.0.last_used_at", nil, "items.0.secret", nil, "items.1", nil)
	if secret := dev.key[strings.LastIndex(dev.key, "_")+1:]; strings.Contains(stack.Dump()+stack.Log(), secret) {
		t.Error("the key's secret is stored")
	}
	ada := dev.startAgent(beckon.RemoteOwn)
	doorbell := ada.listen()
	if dev.Get(dev.path+"/keys").String("items.0.last_used_at") == "" {
		t.Error("the key's use isn't listed")
	}
	expect(t, dev.Post(dev.path+"/keys", obj{"name": "k", "kind": "admin"}).Want(403), "code", "owner_only")
	expect(t, maya.Post(maya.path+"/keys", obj{"name": "k", "kind": "actions", "member_id": dev.id}).Want(403), "code", "not_yours")
	dev.Post(dev.path+"/keys", obj{"name": "k", "kind": "report", "member_id": maya.id}).Want(403)

	id := dev.keyNamed("a report key")
	maya.Delete(maya.path + "/keys/" + id).Want(204)
	doorbell.AwaitClosed()
	ada.Post("/v1/ingest/report", protocol.Report{Agent: ada.who}).Want(401)

	stack.Advance(8 * day)
	maya.Delete(maya.path + "/keys/" + maya.keyNamed("a report key")).Want(204)
}

func TestAnAdminKeyStaysBelowItsOwner(t *testing.T) {
	stack, maya := startTeam(t)
	otto, admin := maya.invite("otto@example.com", "owner"), stack.Bearer(maya.newKey("admin"))
	admin.Post(maya.path+"/members", obj{"email": "mine@example.com", "role": "owner"}).Want(403)
	admin.Delete(otto.member()).Want(403)
	admin.Post(maya.path+"/keys", obj{"name": "k", "kind": "actions"}).Want(403)

	id := admin.Post(maya.path+"/members", obj{"email": "dev@example.com"}).Want(201).String("id")
	key := admin.Post(maya.path+"/keys", obj{"name": "box", "kind": "report", "member_id": id}).Want(201).String("secret")
	dev := &person{t: t, stack: stack, email: "dev@example.com", path: maya.path, key: key}
	ada := dev.startAgent(beckon.RemoteOwn)
	request := ada.ask(command("ls"))
	expect(t, ada.Post("/v1/ingest/check", obj{}), "ok", false, "checks.3.name", "sign_in", "checks.3.ok", false)
	dev.signInAgain().allow(request).Want(200)
	admin.Delete(maya.path + "/members/" + id).Want(204)
	expect(t, maya.Get(maya.path+"/audit"), "items.0.action", "member.remove", "items.0.via", "key", "items.0.key", "a admin key")

	otto.Patch(maya.member(), obj{"role": "approver"}).Want(200)
	admin.Get(maya.path + "/members").Want(403)
	admin.Post(maya.path+"/members", obj{"email": "dev@example.com"}).Want(403)
	admin.Post(maya.path+"/keys", obj{"name": "k", "kind": "report"}).Want(403)
}

func TestARunawayKeyIsRefusedAndSlowsNobodyElse(t *testing.T) {
	stack, maya := startTeam(t)
	text, agents := maya.newKey("actions"), maya.path+"/agents"
	key, _ := beckon.ParseKey(text)
	forged := key
	forged.Hash = beckon.HashSecret("a guess")
	gates, now := gatesOf(maya), stack.Now()
	gates.Now = func() time.Time { return now }
	// Two instances of a function, which share nothing but the table.
	instances := []*ratelimit.Limiter{ratelimit.New(gates), ratelimit.New(gates)}
	admitted := func(cred beckon.Credential) (n int) {
		for i := range 10_000 {
			if instances[i%2].Admit(t.Context(), cred) == nil {
				n++
			}
		}
		return n
	}

	admitted(forged)
	stack.ClearCalls()
	if n, calls := admitted(key), len(stack.Calls()); n < 3000 || n > 3400 || calls > n/100 {
		t.Errorf("%d calls were admitted, with %d AWS calls", n, calls)
	}
	now = now.Add(time.Hour)
	if n := admitted(key); n < 3000 {
		t.Errorf("an hour later, %d calls were admitted", n)
	}

	// The stack's own instance learns of the debt with its first batch. The bad limit keeps these calls off the table.
	runaway := stack.Bearer(text)
	for range 200 {
		runaway.Get(agents + "?limit=0").Want(422)
	}
	refused := runaway.Get(agents).Want(429)
	maya.script().Get(agents).Want(200)
	seconds, _ := strconv.Atoi(refused.Header.Get("Retry-After"))
	stack.Advance(time.Duration(seconds) * time.Second)
	runaway.Get(agents).Want(200)
}

func TestAPersonsBrowsersShareOneAllowance(t *testing.T) {
	stack, maya := startTeam(t)
	gates, now := gatesOf(maya), stack.Now()
	gates.Now = func() time.Time { return now }
	limiter, admitted := ratelimit.New(gates), 0
	for range 2 {
		browser := stack.Browser()
		done := step(browser, location(step(browser, location(step(browser, "/auth/login?login_hint=maya@example.com")))))
		cred := sessionOf(t, done)
		for range 4000 {
			if limiter.Admit(t.Context(), cred) == nil {
				admitted++
			}
		}
	}
	if admitted < 3000 || admitted > 3400 {
		t.Errorf("two browsers were admitted %d calls", admitted)
	}
}

func sessionOf(t *testing.T, r stacktest.Response) beckon.Credential {
	t.Helper()
	for _, line := range r.Header.Values("Set-Cookie") {
		pair, _, _ := strings.Cut(line, ";")
		if cred, err := beckon.ParseCookie(pair[strings.Index(pair, "=")+1:]); err == nil {
			return cred
		}
	}
	t.Fatalf("no session in %v", r.Header)
	return beckon.Credential{}
}
