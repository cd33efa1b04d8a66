package tests

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/beckon/beckon/localstack/emulator/emulatortest"
	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/deployment"
)

var closed = stacktest.WithVariable(deployment.Owners, "root@example.com, Maya@Example.com")

// step makes one call of a sign-in, and doesn't follow its redirect.
func step(c *stacktest.Client, address string) stacktest.Response {
	c.HTTP.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	defer func() { c.HTTP.CheckRedirect = nil }()
	return c.Get(address)
}

func location(r stacktest.Response) string { return r.Want(302).Header.Get("Location") }

func wantPage(t *testing.T, r stacktest.Response, status int, text string) {
	t.Helper()
	if r.Want(status); !strings.HasPrefix(r.Header.Get("Content-Type"), "text/html") || !strings.Contains(string(r.Body), text) {
		t.Errorf("want a page that says %q, got %s", text, r.Body)
	}
}

func TestASignInBelongsToTheBrowserThatBeganIt(t *testing.T) {
	stack, _ := startTeam(t)
	browser, other := stack.Browser(), stack.Browser()
	begin := func(c *stacktest.Client) string {
		return location(step(c, location(step(c, "/auth/login?login_hint=maya@example.com&next=/w/a/inbox"))))
	}
	callback, secondTab := begin(browser), begin(browser)
	begin(other)
	wantPage(t, other.Get(callback), 401, "another browser")
	other.Get("/v1/me").Want(401)

	done := step(browser, callback)
	cookies := strings.Join(done.Header.Values("Set-Cookie"), "\n")
	if location(done) != "/w/a/inbox" || !strings.Contains(cookies, "Max-Age=2592000; HttpOnly; SameSite=Lax") {
		t.Errorf("the sign-in ended with %v", done.Header)
	}
	wantPage(t, browser.Get(callback), 401, "finished already")
	step(browser, secondTab).Want(302)
	expect(t, browser.Get("/v1/me"), "email", "maya@example.com", "workspaces.0.role", "owner")

	refused := strings.Replace(begin(other), "code=", "error=access_denied&error_description=%3Cb%3E&x=", 1)
	wantPage(t, other.Get(refused), 403, "access_denied &lt;b&gt;")
	wantPage(t, other.Get(strings.Replace(begin(other), "code=", "code=wrong", 1)), 401, "confirm this sign-in")
}

func TestSomeoneWhomNobodyAdmittedGetsNothing(t *testing.T) {
	stack, maya := startTeam(t, closed)
	maya.Post(maya.path+"/members", obj{"email": "noor@example.com"}).Want(201)
	wantPage(t, stack.Browser().Get("/auth/login?login_hint=stranger@example.com"), 403, "Nobody has invited stranger@example.com")
	for name, claims := range map[string]obj{
		"an invited address, unverified":         {"email": "noor@example.com", "email_verified": false},
		"an invited address, with no word":       {"email": "noor@example.com", "email_verified": nil},
		"a deployment's owner, unverified":       {"email": "root@example.com", "email_verified": false},
		"an owner's address, nearly":             {"email": "root@example.com\u200b"},
		"a user name that looks like an address": {"email": nil, "preferred_username": "noor@example.com"},
	} {
		if got := stack.SignInWith("stranger@example.com", claims).Get("/v1/me"); got.Status != 401 {
			t.Errorf("%s got in: %s", name, got.Body)
		}
	}
	if strings.Contains(stack.Dump(), "stranger@") {
		t.Error("a stranger's address was stored")
	}

	noor := stack.SignIn("NOOR@example.com")
	expect(t, noor.Post("/v1/workspaces", obj{"name": "Mine"}).Want(403), "code", "not_deployment_owner")
	stack.SignInWith("noor@example.com", obj{"sub": "her successor"}).Get("/v1/me").Want(401)
}

func TestEachIssuersPeopleCanJoin(t *testing.T) {
	stack, maya := startTeam(t, closed)
	for issuer, claims := range map[string]obj{
		"cognito": {"token_use": "id", "cognito:username": "7d8ca528", "email_verified": "true"},
		"okta":    {"ver": 1, "amr": []string{"pwd"}, "name": "Olu", "preferred_username": "olu", "groups": []string{"Everyone"}},
		"google":  {"azp": "beckon", "hd": "example.com", "given_name": "Gus", "auth_time": nil},
		"entra":   {"ver": "2.0", "tid": "9188040d", "preferred_username": "en@tenant.example", "email": nil, "email_verified": nil, "auth_time": nil},
	} {
		invited := maya.Post(maya.path+"/members", obj{"email": issuer + "@example.com"}).Want(201)
		browser := stack.SignInWith(issuer+"@example.com", claims)
		if issuer == "entra" {
			browser.Get("/v1/me").Want(401)
			browser.Get(preview(browser, invited).Want(200).String("sign_in_url"))
		}
		expect(t, browser.Get("/v1/me").Want(200), "workspaces.0.member_id", invited.String("id"), "workspaces.0.role", "developer")
	}
}

func preview(c *stacktest.Client, invited stacktest.Response) stacktest.Response {
	return c.Get(strings.Replace(invited.String("invitation.link"), "/invite/", "/v1/invitations/", 1))
}

func TestAnInvitationsLinkWorksOnceForAWeek(t *testing.T) {
	stack, maya := startTeam(t, closed)
	first := maya.Post(maya.path+"/members", obj{"email": "noor@example.com", "role": "approver"}).Want(201)
	second := maya.Post(maya.path+"/members/"+first.String("id")+"/invitation", nil).Want(200)
	late := maya.Post(maya.path+"/members", obj{"email": "late@example.com"}).Want(201)
	preview(stack.Stranger(), first).Want(404)
	shown := preview(stack.Stranger(), second).Want(200)
	expect(t, shown, "workspace", "Acme", "email", "noor@example.com", "role", "approver")
	accept := func(email string) string {
		return strings.Replace(shown.String("sign_in_url"), url.QueryEscape("noor@example.com"), email, 1)
	}

	wantPage(t, stack.Browser().Get(accept("other@example.com")), 403, "is for noor@example.com")
	noor := stack.SignInWith("noor@example.com", obj{"email_verified": nil})
	noor.Get(accept("noor@example.com"))
	expect(t, noor.Get(maya.path).Want(200), "role", "approver")
	thief := stack.SignInWith("thief@example.com", obj{"email_verified": nil})
	wantPage(t, thief.Get(accept("thief@example.com")), 404, "was used")

	stack.Advance(7 * day)
	preview(stack.Stranger(), late).Want(404)
	stack.SignIn("late@example.com").Get(maya.path).Want(200)
}

func TestAStalePersonReadsButMustReachTheIssuerToAct(t *testing.T) {
	stack, maya := startTeam(t)
	ada, script, noor := maya.startAgent("own"), maya.script(), maya.invite("noor@example.com", "developer")
	computer := maya.computerOf(ada)
	stack.Advance(7 * day)
	ada = maya.startAgent("own")
	id := ada.ask(command("ls"))

	maya.request(id).Want(200)
	for _, refused := range []stacktest.Response{
		maya.allow(id), maya.Patch(maya.path, obj{"agent_chats": false}), maya.Patch(computer, obj{"answers": true}),
		maya.Post(maya.path+"/members", obj{"email": "new@example.com"}), maya.Patch(maya.path+"/members/"+noor.id, obj{"role": "viewer"}),
		maya.Delete(maya.path + "/members/" + noor.id), maya.Post(maya.path+"/keys", obj{"name": "k", "kind": "report"}),
	} {
		expect(t, refused.Want(403), "code", "sign_in_stale", "next.action", "sign_in")
	}
	expect(t, script.allow(id).Want(403), "code", "sign_in_stale")
	maya.Patch(computer, obj{"answers": false}).Want(200)

	issuer := location(step(maya.Client, "/auth/login?login_hint=maya@example.com"))
	if !strings.Contains(issuer, "prompt=login") {
		t.Errorf("the issuer isn't asked to ask afresh: %s", issuer)
	}
	maya.Get(issuer)
	script.allow(id).Want(200)

	stack.Advance(23 * day)
	noor.Get("/v1/me").Want(401)
}

func TestAnIssuersOldSessionIsNoRecentSignIn(t *testing.T) {
	stack, maya := startTeam(t)
	maya.Client = stack.SignInWith(maya.email, obj{"auth_time": stack.Now().Add(-8 * day).Unix()})
	expect(t, maya.Patch(maya.path, obj{"agent_chats": false}).Want(403), "code", "sign_in_stale")

	browser := stack.Browser()
	callback := location(step(browser, location(step(browser, "/auth/login?login_hint=maya@example.com"))))
	if next := location(step(browser, callback)); !strings.Contains(next, "prompt=login") {
		t.Errorf("the person isn't sent back to prove who they are: %s", next)
	}
}

func TestSigningOutEndsSessionsAndTheirSockets(t *testing.T) {
	stack, maya := startTeam(t)
	phone, tablet, script := maya.signInAgain(), maya.signInAgain(), maya.script()
	copied, tab, phonesTab := stack.Browser(), maya.OpenTab(maya.workspace), phone.OpenTab(maya.workspace)
	origin, _ := url.Parse(stack.URL)
	copied.HTTP.Jar.SetCookies(origin, maya.HTTP.Jar.Cookies(origin))
	copied.Get("/v1/me").Want(200)

	expect(t, maya.Post("/auth/logout", nil).Want(200), "url", "/")
	tab.AwaitClosed()
	copied.Get("/v1/me").Want(401)
	phone.Get("/v1/me").Want(200)

	tablet.Post("/auth/logout", obj{"everywhere": true}).Want(200)
	phonesTab.AwaitClosed()
	phone.Get("/v1/me").Want(401)
	script.Get(maya.path + "/agents").Want(200)
	maya.signInAgain().Get(maya.path).Want(200)
}

func TestAShortCodeGivesOneReportKeyToTheComputerThatAsked(t *testing.T) {
	stack, maya := startTeam(t)
	terminal := stack.Stranger()
	begin := func() (page string, collect func() stacktest.Response) {
		begun := terminal.Post("/v1/connect", obj{"os": "darwin"}).Want(201)
		typed := strings.ToLower(strings.ReplaceAll(begun.String("code"), "-", ""))
		return "/v1/connect/codes/" + typed, func() stacktest.Response {
			expect(t, terminal.Post("/v1/connect/collect", obj{"token": begun.String("code") + "_guess"}), "state", "expired")
			return terminal.Post("/v1/connect/collect", obj{"token": begun.String("token")}).Want(200)
		}
	}
	approve := obj{"approve": true, "workspace_id": maya.workspace}

	page, collect := begin()
	expect(t, collect(), "state", "pending", "key", nil)
	expect(t, maya.Get(page).Want(200), "os", "darwin", "address", "127.0.0.1", "same_address", true)
	stack.SignIn("otto@example.com").Post(page, approve).Want(404)
	maya.Post(page, approve).Want(204)
	maya.Post(page, obj{"approve": false}).Want(404)
	got := collect()
	expect(t, got, "state", "approved", "workspace", "Acme")
	expect(t, stack.Bearer(got.String("key")).Post("/v1/ingest/check", obj{}).Want(200), "email", maya.email, "ok", true)
	expect(t, collect(), "state", "expired", "key", nil)

	page, collect = begin()
	maya.Post(page, obj{"approve": false, "workspace_id": maya.workspace}).Want(204)
	expect(t, collect(), "state", "denied", "key", nil)

	page, collect = begin()
	stack.Advance(10 * time.Minute)
	maya.Post(page, approve).Want(404)
	expect(t, collect(), "state", "expired")

	page, _ = begin()
	guesser := stack.SignIn("guesser@example.com")
	if got := atOnce(25, func(int) stacktest.Response { return guesser.Get("/v1/connect/codes/BBBB-BBBB") }); got[404] != 10 || got[429] != 15 {
		t.Errorf("25 guesses at once were answered %v", got)
	}
	guesser.Get(page).Want(429)
	maya.Get(page).Want(200)
}

func TestOverHTTPSCookiesAreSecureAndBoundToTheHost(t *testing.T) {
	t.Parallel()
	stack := stacktest.Start(t, stacktest.WithVariable(deployment.PublicURL, "https://beckon.test"))
	cookie, err := http.ParseSetCookie(step(stack.Stranger(), "/auth/login").Want(302).Header.Get("Set-Cookie"))
	if err != nil || !strings.HasPrefix(cookie.Name, "__Host-") || !cookie.Secure || !cookie.HttpOnly || cookie.Path != "/" || cookie.Domain != "" {
		t.Errorf("got %v, %v", cookie, err)
	}
}

func TestTheClientsSecretIsReadAtSignIn(t *testing.T) {
	t.Parallel()
	arn := emulatortest.Env(t).Getenv(deployment.SecretARN)
	stacktest.Start(t, stacktest.WithVariable(deployment.OIDCSecretARN, arn)).SignIn("maya@example.com")

	broken := stacktest.Start(t, stacktest.WithVariable(deployment.OIDCSecretARN, arn+"-missing"))
	wantPage(t, broken.Browser().Get("/auth/login?login_hint=maya@example.com"), 500, "Something went wrong")
	if !strings.Contains(broken.Log(), "reading the OIDC client's secret") {
		t.Errorf("the log doesn't name the cause: %s", broken.Log())
	}
}
