// Package install lets a computer install the CLI from the deployment it will report to.
//
// The scripts quote checksums from the function's own files, so changing an
// archive in the bucket is not enough to get it installed.
package install

import (
	_ "embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"strconv"
	"strings"

	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"

	"github.com/beckon/beckon/shared/deployment"
)

var (
	//go:embed install.sh
	shellScript string
	//go:embed install.ps1
	powerShellScript string
)

const (
	// checksumsFile lists all that may be downloaded, in the format of sha256sum.
	checksumsFile = "downloads/checksums.txt"
	// voiceManifest lists the speech model's files, in a deployment that has them.
	voiceManifest = "voice.json"
	// linkSeconds need only cover the start of a download.
	linkSeconds = "300"
)

type installer struct {
	env   deployment.Env
	files fs.FS
}

// Mount adds the install scripts and the downloads to mux.
func Mount(mux *http.ServeMux, env deployment.Env, files fs.FS) {
	i := installer{env, files}
	mux.Handle("GET /install.sh", i.withChecksums(i.script(shellScript)))
	mux.Handle("GET /install.ps1", i.withChecksums(i.script(powerShellScript)))
	mux.Handle("GET /"+checksumsFile, i.withChecksums(i.script("@CHECKSUMS@\n")))
	mux.Handle("GET /downloads/{name...}", i.withChecksums(i.redirect))
	mux.Handle("GET /downloads/voice/{sha256}", i.withChecksums(i.redirectToVoice))
}

type handler func(w http.ResponseWriter, r *http.Request, checksums string) error

func (i installer) withChecksums(serve handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		checksums, err := fs.ReadFile(i.files, checksumsFile)
		if errors.Is(err, fs.ErrNotExist) {
			http.Error(w, "This Beckon was built without downloads. Run: make build", http.StatusNotFound)
			return
		}
		if err == nil {
			err = serve(w, r, string(checksums))
		}
		if err != nil {
			i.env.Log.ErrorContext(r.Context(), "serving a download", "error", err)
			http.Error(w, "The download failed. Try again.", http.StatusInternalServerError)
		}
	}
}

func (i installer) script(text string) handler {
	return func(w http.ResponseWriter, _ *http.Request, checksums string) error {
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		fill := strings.NewReplacer("@ORIGIN@", i.env.Getenv(deployment.PublicURL), "@CHECKSUMS@", strings.TrimSpace(checksums))
		_, err := io.WriteString(w, fill.Replace(text))
		return err
	}
}

func (i installer) redirect(w http.ResponseWriter, r *http.Request, checksums string) error {
	name := r.PathValue("name")
	if !listed(checksums, name) {
		http.Error(w, "There is no such download. /"+checksumsFile+" lists them.", http.StatusNotFound)
		return nil
	}
	return i.toBucket(w, r, name)
}

// redirectToVoice serves a part of the speech model. Each is named by its checksum, which the app checks.
func (i installer) redirectToVoice(w http.ResponseWriter, r *http.Request, _ string) error {
	sum := r.PathValue("sha256")
	if manifest, _ := fs.ReadFile(i.files, voiceManifest); !strings.Contains(string(manifest), `"sha256":`+strconv.Quote(sum)) {
		http.Error(w, "There is no such download. /"+voiceManifest+" lists them.", http.StatusNotFound)
		return nil
	}
	return i.toBucket(w, r, "voice/"+sum)
}

// toBucket signs a link into the private bucket, since a file may be over Lambda's 6 MB.
func (i installer) toBucket(w http.ResponseWriter, r *http.Request, name string) error {
	address := i.env.Getenv(deployment.DownloadsURL) + "/" + name + "?X-Amz-Expires=" + linkSeconds
	object, err := http.NewRequestWithContext(r.Context(), http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	credentials, err := i.env.AWS.Credentials.Retrieve(r.Context())
	if err != nil {
		return fmt.Errorf("reading the function's credentials: %w", err)
	}
	// S3 alone among the services escapes a path once.
	signer := v4.NewSigner(func(o *v4.SignerOptions) { o.DisableURIPathEscaping = true })
	link, _, err := signer.PresignHTTP(r.Context(), credentials, object, "UNSIGNED-PAYLOAD", "s3", i.env.AWS.Region, i.env.Now())
	if err != nil {
		return err
	}
	http.Redirect(w, r, link, http.StatusFound) //nolint:gosec // The name is a listed one.
	return nil
}

func listed(checksums, name string) bool {
	for line := range strings.Lines(checksums) {
		if _, file, _ := strings.Cut(strings.TrimSpace(line), "  "); file == name {
			return true
		}
	}
	return false
}
