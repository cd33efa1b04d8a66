package api

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/httpapi"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/team"
	"github.com/beckon/beckon/shared/signin"
)

const (
	loginPath = "/auth/login"
	// issuerSessionAge is how old the issuer's own session may be before the person is asked for their password.
	issuerSessionAge = 24 * time.Hour
)

var errNoAttempt = beckon.Errorf(beckon.Unauthenticated, "no_attempt",
	"This sign-in took over 30 minutes, was finished already, or began in another browser. If you have just begun it, allow cookies for this site.")

// doors are the pages that a browser passes through to sign in and out.
type doors struct {
	team       team.Service
	issuer     *signin.Client
	signOutURL string
	log        *slog.Logger
}

func (d doors) routes(r *httpapi.Router) {
	page := func(id, path, summary string, handler http.HandlerFunc, query ...string) {
		r.Mux.HandleFunc("GET "+path, handler)
		operation := &huma.Operation{
			OperationID: id, Method: http.MethodGet, Path: path, Summary: summary,
			Responses: map[string]*huma.Response{"302": {Description: "On to the next page."}, "default": {Description: "A page that says what went wrong."}},
		}
		for _, name := range query {
			operation.Parameters = append(operation.Parameters, &huma.Param{Name: name, In: "query", Schema: &huma.Schema{Type: huma.TypeString}})
		}
		r.Document(func(doc *huma.OpenAPI) { doc.AddOperation(operation) })
	}
	page("sign-in", loginPath, "Send a browser to the issuer to sign in", d.login, "next", "login_hint", "prompt", "invite")
	page("finish-sign-in", signin.CallbackPath, "Take a browser back from the issuer", d.callback, "code", "state", "error")
	httpapi.HandleRaw(r, httpapi.Route{ID: "sign-out", Method: http.MethodPost, Path: "/auth/logout", Summary: "Sign out, here or everywhere"}, d.logout)
}

// login has the issuer ask afresh whenever the browser is signed in already: otherwise signing in again would prove nothing.
func (d doors) login(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	_, signedOut := httpapi.Credential(r.Context())
	d.begin(w, r, signin.NewAttempt(query.Get("next"), query.Get("invite"), query.Get("prompt") == "login" || signedOut == nil), query.Get("login_hint"))
}

func (d doors) begin(w http.ResponseWriter, r *http.Request, attempt signin.Attempt, loginHint string) {
	address, err := d.issuer.Begin(r.Context(), attempt, loginHint)
	if err != nil {
		d.fail(w, r, attempt, err)
		return
	}
	http.SetCookie(w, d.cookie(attemptSuffix(attempt.State), attempt.Spell(), signin.AttemptLifetime))
	http.Redirect(w, r, address, http.StatusFound) //nolint:gosec // The issuer's own page.
}

// attemptSuffix gives each attempt a cookie of its own, so that two tabs can sign in at once.
func attemptSuffix(state string) string { return "-" + beckon.DeriveID(state) }

func (d doors) callback(w http.ResponseWriter, r *http.Request) {
	state := r.URL.Query().Get("state")
	spent := d.cookie(attemptSuffix(state), "", 0)
	carried, err := r.Cookie(spent.Name)
	if err != nil {
		d.fail(w, r, signin.Attempt{}, errNoAttempt)
		return
	}
	http.SetCookie(w, spent)
	attempt, ok := signin.ParseAttempt(carried.Value, state)
	if !ok {
		d.fail(w, r, signin.Attempt{}, errNoAttempt)
	} else if err := d.finish(w, r, attempt); err != nil {
		d.fail(w, r, attempt, err)
	}
}

func (d doors) finish(w http.ResponseWriter, r *http.Request, attempt signin.Attempt) error {
	ctx, query := r.Context(), r.URL.Query()
	if query.Has("error") {
		return beckon.Errorf(beckon.Refused, "issuer_refused", "Your sign-in service didn't let you in. It said: %s",
			protocol.Line(query.Get("error")+" "+query.Get("error_description"), beckon.MaxSummaryChars))
	}
	who, err := d.issuer.Finish(ctx, attempt, query.Get("code"))
	if err != nil {
		return err
	}
	if !attempt.Again && d.team.Now().Sub(who.At) > issuerSessionAge {
		d.begin(w, r, signin.NewAttempt(attempt.Next, attempt.Invitation, true), who.Email)
		return nil
	}
	old, _ := httpapi.Credential(ctx)
	session, err := d.team.SignIn(ctx, who, attempt.Invitation, old)
	if err != nil {
		return err
	}
	http.SetCookie(w, d.cookie("", session, beckon.SessionLifetime))
	http.Redirect(w, r, attempt.Next, http.StatusFound) //nolint:gosec // An attempt leads only to the app's own pages.
	return nil
}

type signedOut struct {
	Cookie *http.Cookie `header:"Set-Cookie" hidden:"true"`
	Body   protocol.SignedOut
}

func (d doors) logout(ctx context.Context, in *struct{ Body *protocol.SignOut }) (*signedOut, error) {
	everywhere := in.Body != nil && in.Body.Everywhere
	// A session that is over already needs only its cookie cleared. But it can't end the others, and mustn't seem to have.
	if err := d.team.SignOut(ctx, credential(ctx), everywhere); err != nil && (everywhere || !errors.Is(err, beckon.ErrSignedOut)) {
		return nil, err
	}
	return &signedOut{Cookie: d.cookie("", "", 0), Body: protocol.SignedOut{URL: d.signOutURL}}, nil
}

// cookie is Lax because a sign-in, and a link in a chat app, both arrive from another site. With no lifetime it deletes.
func (d doors) cookie(suffix, value string, lifetime time.Duration) *http.Cookie {
	cookie := &http.Cookie{ //nolint:gosec // Secure wherever there is HTTPS.
		Name: httpapi.CookieName(d.team.PublicURL) + suffix, Value: value, Path: "/", MaxAge: int(lifetime.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: !strings.HasPrefix(d.team.PublicURL, "http:"),
	}
	if lifetime == 0 {
		cookie.MaxAge = -1
	}
	return cookie
}
