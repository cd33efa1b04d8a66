package api

import (
	_ "embed"
	"errors"
	"html"
	"net/http"
	"net/url"
	"strings"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/signin"
)

//go:embed signin_page.html
var failurePage string

// fail shows why a sign-in failed. The page is served here, and not by the app, so that its status tells a script the same.
func (d doors) fail(w http.ResponseWriter, r *http.Request, attempt signin.Attempt, err error) {
	problem := protocol.ProblemOf(err)
	// A refusal with nothing behind it is the person's business, and may name their address.
	if problem.Detail != err.Error() {
		d.log.ErrorContext(r.Context(), "a sign-in failed", "error", err)
	}
	again, button := url.Values{"next": {attempt.Next}}, "Sign in again"
	if attempt.Invitation != "" && !errors.Is(err, beckon.ErrBadInvitation) {
		again.Set("invite", attempt.Invitation)
	}
	if problem.Status == http.StatusForbidden {
		again.Set("prompt", "login")
		button = "Use another account"
	}
	servePage(w, problem.Status, failurePage, "{message}", html.EscapeString(problem.Detail), "{again}", html.EscapeString(loginPath+"?"+again.Encode()), "{button}", button)
}

// servePage sends a page that stands alone, with each placeholder replaced by its HTML.
func servePage(w http.ResponseWriter, status int, page string, replacements ...string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'")
	w.Header().Set("Referrer-Policy", "no-referrer")
	w.WriteHeader(status)
	_, _ = strings.NewReplacer(replacements...).WriteString(w, page) // The browser has gone.
}
