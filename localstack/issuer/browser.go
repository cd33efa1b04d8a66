package issuer

import (
	_ "embed"
	"html/template"
	"net/http"
	"net/url"
	"strings"
)

const (
	linkPath      = "/_local/sign-in/"
	authorizePath = "/_local/authorize"
	// linkCookie carries a link's code through /auth/login, which knows nothing of it.
	linkCookie = "beckon_local_link"
	// resumeCookie remembers a sign-in that began without a link, with where it leads afterwards.
	resumeCookie = "beckon_local_resume"
	// Both are forgotten sooner than the api function forgets a sign-in that it began.
	cookieSeconds = 5 * 60
)

//go:embed page.html
var pageSource string

var page = template.Must(template.New("page").Parse(pageSource))

// Link returns an address that signs email in, once.
func (i *Issuer) Link(email string) string {
	return i.publicURL + linkPath + keep(&i.mu, i.links, email)
}

// Mount adds the pages that a browser visits.
func (i *Issuer) Mount(mux *http.ServeMux) {
	mux.HandleFunc("GET "+linkPath+"{code}", i.followLink)
	mux.HandleFunc("GET "+authorizePath, i.authorize)
}

// followLink doesn't spend the link, so a preview that keeps no cookies leaves it usable.
func (i *Issuer) followLink(w http.ResponseWriter, r *http.Request) {
	i.setCookie(w, linkCookie, r.PathValue("code"))
	next := "/auth/login"
	if resume, err := r.Cookie(resumeCookie); err == nil {
		next = authorizePath + "?" + resume.Value
	}
	http.Redirect(w, r, next, http.StatusFound) //nolint:gosec // Only the query comes from the cookie.
}

func (i *Issuer) authorize(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	if query.Get("client_id") != ClientID || query.Get("redirect_uri") != i.callback() ||
		query.Get("response_type") != "code" || query.Get("code_challenge_method") != "S256" {
		http.Error(w, "This is not a code-flow request with PKCE from this Beckon.", http.StatusBadRequest)
		return
	}

	var email string
	link, noLink := r.Cookie(linkCookie)
	if noLink == nil {
		email, _ = take(&i.mu, i.links, link.Value)
		i.setCookie(w, linkCookie, "")
	} else if i.open {
		email = strings.TrimSpace(query.Get("login_hint"))
	}
	if email == "" {
		query.Del("login_hint")
		i.setCookie(w, resumeCookie, query.Encode())
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'")
		w.WriteHeader(http.StatusUnauthorized)
		_ = page.Execute(w, map[string]any{"Open": i.open, "Spent": noLink == nil, "Query": query})
		return
	}

	i.setCookie(w, resumeCookie, "")
	code := keep(&i.mu, i.grants, grant{email: email, nonce: query.Get("nonce"), challenge: query.Get("code_challenge")})
	back := url.Values{"code": {code}, "state": {query.Get("state")}}
	http.Redirect(w, r, i.callback()+"?"+back.Encode(), http.StatusFound)
}

// setCookie removes the cookie if value is empty.
func (i *Issuer) setCookie(w http.ResponseWriter, name, value string) {
	cookie := &http.Cookie{ //nolint:gosec // Secure wherever there is HTTPS.
		Name: name, Value: value, Path: "/_local/", MaxAge: cookieSeconds,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(i.publicURL, "https:"),
	}
	if value == "" {
		cookie.MaxAge = -1
	}
	http.SetCookie(w, cookie)
}
