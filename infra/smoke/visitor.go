package smoke

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// Email is who a run signs in as, when it has no keys.
const Email = "smoke@example.com"

func (r *run) loadApp(ctx context.Context) error {
	page, _, err := r.get(ctx, "/")
	if err == nil && !bytes.Contains(page, []byte("Beckon")) {
		return errors.New("the page at / is not Beckon's")
	}
	return err
}

func (r *run) reachSignIn(ctx context.Context) error {
	// An issuer may show its form with a 401. Cognito shows a fault in its client at /error.
	page, end, err := r.get(ctx, "/auth/login", http.StatusUnauthorized)
	if err == nil && (end.Path == "/error" || strings.HasPrefix(end.String(), r.URL+"/auth/")) {
		return fmt.Errorf("sign-in stopped at %s%s: %s", end.Host, end.Path, words(page))
	}
	return err
}

// download takes the first archive that the installers know, by way of the bucket.
func (r *run) download(ctx context.Context) error {
	checksums, _, err := r.get(ctx, "/downloads/checksums.txt")
	if err != nil {
		return err
	}
	first, _, _ := strings.Cut(string(checksums), "\n")
	sum, name, _ := strings.Cut(first, "  ")
	archive, _, err := r.get(ctx, "/downloads/"+name)
	if err == nil && fmt.Sprintf("%x", sha256.Sum256(archive)) != sum {
		return fmt.Errorf("%s doesn't match its checksum", name)
	}
	return err
}

func (r *run) getKeys(ctx context.Context) error {
	if r.ReportKey == "" && r.ActionsKey == "" {
		if err := r.makeKeys(ctx); err != nil {
			return fmt.Errorf("set BECKON_KEY to a report key and BECKON_ACTIONS_KEY to an actions key; signing in without them: %w", err)
		}
	}
	key, err := beckon.ParseKey(r.ActionsKey)
	if err != nil {
		return fmt.Errorf("BECKON_ACTIONS_KEY: %w", err)
	}
	if _, err := beckon.ParseKey(r.ReportKey); err != nil {
		return fmt.Errorf("BECKON_KEY: %w", err)
	}
	r.workspace = "/v1/workspaces/" + key.WorkspaceID
	return r.call(ctx, r.ActionsKey, http.MethodGet, r.workspace+"/agents", nil, nil)
}

func (r *run) makeKeys(ctx context.Context) error {
	if _, _, err := r.get(ctx, "/auth/login?login_hint="+Email, http.StatusUnauthorized); err != nil {
		return err
	}
	var workspace protocol.Workspace
	if err := r.call(ctx, "", http.MethodPost, "/v1/workspaces", protocol.NewWorkspace{Name: "Smoke test"}, &workspace); err != nil {
		return err
	}
	path := "/v1/workspaces/" + workspace.ID
	var report, actions protocol.Key
	err := errors.Join(
		r.call(ctx, "", http.MethodPatch, path, protocol.WorkspaceChange{AgentChats: new(true)}, nil),
		r.call(ctx, "", http.MethodPost, path+"/keys", protocol.NewKey{Name: "smoke", Kind: beckon.ReportKey}, &report),
		r.call(ctx, "", http.MethodPost, path+"/keys", protocol.NewKey{Name: "smoke", Kind: beckon.ActionsKey}, &actions),
	)
	r.ReportKey, r.ActionsKey = report.Secret, actions.Secret
	return err
}
