package httpapi

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/service/access"
)

const secureCookie = "__Host-beckon"

// CookieName names the session cookie. Browsers don't keep cookies apart by port, so on plain HTTP the name does.
func CookieName(origin string) string {
	if u, err := url.Parse(origin); err == nil && u.Scheme == "http" {
		return "beckon-" + u.Port()
	}
	return secureCookie
}

type shownKey struct{}

// shown is the request's credential, or why it has none.
type shown struct {
	credential beckon.Credential
	err        error
}

var errBadOrigin = beckon.Errorf(beckon.Refused, "bad_origin", "A write with a cookie must have the app's own Origin header.")

func (r *Router) withCredential(request *http.Request) context.Context {
	var s shown
	s.credential, s.err = r.credential(request)
	return context.WithValue(request.Context(), shownKey{}, s)
}

func (r *Router) credential(request *http.Request) (beckon.Credential, error) {
	if header := request.Header.Get("Authorization"); header != "" {
		return beckon.ParseBearer(header)
	}
	cookie, err := request.Cookie(CookieName(r.origin))
	if err != nil {
		return beckon.Credential{}, beckon.ErrSignedOut
	}
	if request.Method != http.MethodGet && request.Method != http.MethodHead && !strings.EqualFold(request.Header.Get("Origin"), r.origin) {
		return beckon.Credential{}, errBadOrigin
	}
	return beckon.ParseCookie(cookie.Value)
}

// Credential returns what the request showed, not yet checked. On a route that isn't public there is no error.
func Credential(ctx context.Context) (beckon.Credential, error) {
	s, _ := ctx.Value(shownKey{}).(shown)
	return s.credential, s.err
}

// requireCredential turns a stranger away before their body is read.
func (r *Router) requireCredential(ctx huma.Context, next func(huma.Context)) {
	cred, err := Credential(ctx.Context())
	if err == nil && r.Admit != nil {
		err = r.Admit(ctx.Context(), cred)
	}
	if err != nil {
		_, w := humago.Unwrap(ctx)
		r.problem(ctx.Context(), ctx.Operation().OperationID, err).write(w)
		return
	}
	next(ctx)
}

// InWorkspace is embedded in the input of every route under /v1/workspaces/{workspace}.
type InWorkspace struct {
	Workspace string `path:"workspace"`
}

// Caller returns the request's credential, as shown to the workspace in its path.
func (in InWorkspace) Caller(ctx context.Context) access.Caller {
	cred, _ := Credential(ctx)
	return access.Caller{Credential: cred, WorkspaceID: in.Workspace}
}

// KeyCaller returns the request's key, as shown to its own workspace.
func KeyCaller(ctx context.Context) access.Caller {
	cred, _ := Credential(ctx)
	return access.Caller{Credential: cred, WorkspaceID: cred.WorkspaceID}
}
