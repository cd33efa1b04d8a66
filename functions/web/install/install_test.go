package install_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"

	"github.com/beckon/beckon/functions/web/install"
	"github.com/beckon/beckon/shared/deployment"
)

// site is a deployment and its bucket, and a fresh computer that installs from it.
type site struct {
	url, home, files, bucket string
}

func newSite(t *testing.T) *site {
	s := &site{home: filepath.Join(t.TempDir(), "Zoë [work] O'Neil"), files: t.TempDir(), bucket: t.TempDir()}
	mux := http.NewServeMux()
	app, bucket := httptest.NewServer(mux), httptest.NewServer(http.FileServerFS(os.DirFS(s.bucket)))
	t.Cleanup(app.Close)
	t.Cleanup(bucket.Close)
	s.url = app.URL
	install.Mount(mux, env(map[string]string{deployment.PublicURL: app.URL, deployment.DownloadsURL: bucket.URL}), os.DirFS(s.files))
	return s
}

func env(variables map[string]string) deployment.Env {
	return deployment.Env{
		AWS:    aws.Config{Region: "eu-west-1", Credentials: credentials.NewStaticCredentialsProvider("test", "test", "session")},
		Getenv: func(name string) string { return variables[name] },
		Now:    func() time.Time { return time.Date(2027, time.January, 2, 3, 4, 5, 0, time.UTC) },
		Log:    slog.New(slog.DiscardHandler),
	}
}

func write(t *testing.T, path string, content []byte) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, content, 0o600)); err != nil {
		t.Fatal(err)
	}
}

func (s *site) publish(t *testing.T, name string, archive []byte) {
	write(t, filepath.Join(s.bucket, name), archive)
	write(t, filepath.Join(s.files, "downloads/checksums.txt"), fmt.Appendf(nil, "%064d  other.zip\n%x  %s\n", 0, sha256.Sum256(archive), name))
}

func (s *site) run(t *testing.T, variables []string, command ...string) (string, error) {
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Env = append([]string{"HOME=" + s.home, "PATH=" + os.Getenv("PATH")}, variables...)
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func (s *site) read(path string) string {
	content, _ := os.ReadFile(filepath.Join(s.home, path))
	return string(content)
}

// checkInstaller runs an installer through a first install, an upgrade, a changed archive and a missing one.
func checkInstaller(t *testing.T, s *site, name, program string, pack func(content string) []byte, install func() (string, error)) {
	for _, version := range []string{"first", "second"} {
		s.publish(t, name, pack(version))
		if output, err := install(); err != nil || s.read(program) != version || !strings.Contains(output, " setup") {
			t.Fatalf("installing the %s version: %v\n%s", version, err, output)
		}
	}
	if got := s.read(".beckon/server"); got != s.url+"\n" {
		t.Errorf("the address left for setup is %q", got)
	}

	write(t, filepath.Join(s.bucket, name), pack("changed"))
	if output, err := install(); err == nil || !strings.Contains(output, "checksum is wrong") || s.read(program) != "second" {
		t.Errorf("an archive that was changed in the bucket: %v\n%s", err, output)
	}
	s.publish(t, "beckon_plan9_386.tar.gz", nil)
	if output, err := install(); err == nil || !strings.Contains(output, "has no build") {
		t.Errorf("a platform with no archive: %v\n%s", err, output)
	}
}

func TestTheShellInstallerInstallsOnlyWhatMatchesItsChecksum(t *testing.T) {
	s := newSite(t)
	pack := func(content string) []byte {
		var out bytes.Buffer
		compressed := gzip.NewWriter(&out)
		archive := tar.NewWriter(compressed)
		if err := errors.Join(archive.AddFS(fstest.MapFS{"beckon": {Data: []byte(content), Mode: 0o755}}), archive.Close(), compressed.Close()); err != nil {
			t.Fatal(err)
		}
		return out.Bytes()
	}
	checkInstaller(t, s, "beckon_"+runtime.GOOS+"_"+runtime.GOARCH+".tar.gz", ".local/bin/beckon", pack, func() (string, error) {
		return s.run(t, nil, "sh", "-c", "curl -fsSL "+s.url+"/install.sh | sh")
	})
	if left, _ := os.ReadDir(filepath.Join(s.home, ".local/bin")); len(left) != 1 {
		t.Errorf("the installer left %v", left)
	}
}

func TestOnlyListedFilesAreSignedFor(t *testing.T) {
	mux := http.NewServeMux()
	files := fstest.MapFS{"downloads/checksums.txt": {Data: []byte("00  beckon_linux_amd64.tar.gz\n")}}
	install.Mount(mux, env(map[string]string{deployment.DownloadsURL: "https://bucket.s3.eu-west-1.amazonaws.com"}), files)
	get := func(path string) *httptest.ResponseRecorder {
		w := httptest.NewRecorder()
		mux.ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil))
		return w
	}
	for _, path := range []string{"/downloads/", "/downloads/other", "/downloads/beckon_linux_amd64.tar.gz%3Facl"} {
		if w := get(path); w.Code != http.StatusNotFound {
			t.Errorf("%s gave %d", path, w.Code)
		}
	}
	// The signature is the one that botocore's S3 signer gives for the same request.
	const want = "X-Amz-Signature=3350f6593f38eca12ba0b2564cbe2f7478eff4470f79db3f78b8ef687e1db1a4"
	w := get("/downloads/beckon_linux_amd64.tar.gz")
	if link := w.Header().Get("Location"); w.Code != http.StatusFound || !strings.HasSuffix(link, want) {

		t.Errorf("got %d to %s: %s", w.Code, link, w.Body)
	}
}
