package web

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/beckon/beckon/shared/lambdahttp"
)

const (
	// hashedFolder holds the files whose names change with their content.
	hashedFolder = "assets/"
	appPage      = "index.html"
)

// encodings are the twins that the build writes beside a file, best first.
var encodings = []struct{ name, suffix string }{{"br", ".br"}, {"gzip", ".gz"}}

// app serves the built bundle.
type app struct{ files fs.FS }

func (a app) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	hashed := strings.HasPrefix(name, hashedFolder)
	// An address inside the app gets the app. A missing file must not: a tab left open
	// across a deploy would be handed a page where it expects a script.
	if !hashed && path.Ext(name) == "" {
		name = appPage
	}
	content, encoding, err := a.read(name, strings.Join(r.Header.Values("Accept-Encoding"), ","))
	if err != nil {
		w.Header().Set("Cache-Control", "no-store")
		http.NotFound(w, r)
		return
	}

	header := w.Header()
	header.Set("Cache-Control", "no-cache")
	if hashed {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	if encoding != "" {
		header.Set("Content-Encoding", encoding)
	}
	header.Set("Content-Type", contentType(name))
	header.Set("Vary", "Accept-Encoding")
	header.Set("ETag", fmt.Sprintf(`"%.12x"`, sha256.Sum256(content)))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

// read returns the smallest form of a file that the client accepts.
func (a app) read(name, accepted string) (content []byte, encoding string, err error) {
	for _, e := range encodings {
		if lambdahttp.Accepts(accepted, e.name) {
			if content, err := fs.ReadFile(a.files, name+e.suffix); err == nil {
				return content, e.name, nil
			}
		}
	}
	content, err = fs.ReadFile(a.files, name)
	return content, "", err
}

func contentType(name string) string {
	extension := path.Ext(name)
	if extension == ".webmanifest" { // Go doesn't know it, and Lambda has no mime.types.
		return "application/manifest+json"
	}
	if known := mime.TypeByExtension(extension); known != "" {
		return known
	}
	return "application/octet-stream"
}
